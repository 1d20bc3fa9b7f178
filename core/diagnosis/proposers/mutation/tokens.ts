import {
  ancestor,
  calledName,
  child,
  contains,
  definitionsOf,
  type Edit,
  forParts,
  interchangeable,
  type Node,
  type Program,
  type Range,
  type Routine,
  replaceNode,
  replaceRange,
  type Statement,
  statementAt,
  together,
  typeOf,
  typeOfVariable,
  type Variable,
  workOf,
} from '../../../program/index.js';
import type { Suggestions } from '../proposer.js';
import type { Scope } from './scope.js';

/** Changes one token into another of its kind: in one place, and wherever the same slip is repeated. */
export function mutateTokens(scope: Scope): void {
  const { program, routine, suggest } = scope;
  const tokens = program.tokens.slice(workOf(routine).first, routine.body.last);
  for (const token of suggest.eachOf(tokens)) {
    const twins = tokens.filter((other) => other.text === token.text && other.parent?.type === token.parent?.type);
    const statement = statementAt(program, token);
    const neighbours = twins.filter((other) => statement && contains(statement.condition ?? statement, other));
    for (const [text, weight] of alternatives(scope, token)) {
      suggest.edit(weight, () => replaceToken(program, token, text));
      for (const group of program.variableAt.has(token) ? [] : [twins, neighbours]) {
        if (group.length > 1 && group[0] === token)
          suggest.edit(weight / 2, () => replaceAll(program, group, () => text));
      }
    }
  }
  renameVariables(scope);
}

/** Constants and the initial values of globals lie outside every routine. */
export function mutateGlobals(program: Program, suggest: Suggestions): void {
  for (const { binding, routine } of program.grammar.typed ? program.variables : []) {
    const value = routine ? null : binding?.value;
    if (!value || !/^-?\d+$/.test(value.text)) continue;
    const number = Number(value.text);
    const nearby = number > 9 ? [number + 1, number - 1, number * 10] : [number === 0 ? 1 : 0];
    for (const other of nearby) suggest.edit(0.01, () => replaceRange(program, value, String(other)));
  }
}

function replaceToken(program: Program, token: Node, text: string): Edit | null {
  const { parent } = token;
  const regroups = program.grammar.braces && /^(&&|\|\|)$/.test(text) && parent;
  if (!regroups) return replaceNode(program, token, text);
  // Keeps the grouping, with the brackets that compilers ask for between && and ||.
  const side = (node: Node): string => {
    const code = program.source.slice(node.start, node.end);
    return node.children[1]?.text === token.text && node.type === parent.type ? `(${code})` : code;
  };
  const [left, , right] = parent.children as [Node, Node, Node];
  const between = program.source.slice(left.end, right.start).replace(token.text, text);
  return replaceNode(program, parent, side(left) + between + side(right));
}

function replaceAll(program: Program, tokens: Node[], text: (token: Node) => string): Edit | null {
  return together(tokens.map((token) => replaceRange(program, token, text(token))));
}

function alternatives(scope: Scope, token: Node): [text: string, weight: number][] {
  const { program } = scope;
  const { grammar } = program;
  const variable = program.variableAt.get(token);
  if (variable) {
    if (grammar.typed ? variable.binding?.name === token : token.text === 'self') return [];
    const others = rivals(scope, variable, token.start);
    const counter = loopCounter(program, token);
    return others.map(({ name }) => [name, name === counter ? 2 : (variable.binding ? 0.5 : 2) / (others.length + 1)]);
  }
  if (grammar.numbers.includes(token.type)) return numberAlternatives(program, token);
  if (
    /declarator$|^(type_arguments|template_argument_list|pointer_expression|unary_expression)$/.test(
      token.parent?.type ?? '',
    )
  )
    return [];
  if (token.text === '=' && ancestor(token, ({ type }) => type === 'parenthesized_expression')) return [['==', 0.5]];

  const near = (other: string): boolean => other[0] === token.text[0] || other.length === token.text.length;
  const confused = grammar.confusables
    .filter((group) => group.includes(token.text))
    .flatMap((group) => group.map((other): [string, number] => [other, (near(other) ? 1.5 : 0.8) / group.length]));
  // Multiplying by one would pass, and teach nothing.
  if (/^[-+]$/.test(token.text) && program.tokens[token.last]?.text === '1')
    return confused.filter(([other]) => /^[-+]$/.test(other));
  const called = token.parent && grammar.calls.includes(token.parent.type) && calledName(token.parent) === token;
  const library =
    !called ||
    grammar.builtins.includes(token.text) ||
    (grammar.typed && !program.routines.some(({ name }) => name === token.text));
  const routines = library ? [] : program.routines.filter((each) => couldServe(program, each, token));
  return [...confused, ...routines.map(({ name }): [string, number] => [name || token.text, 0.15])];
}

/** Whether Java could call this method in the place of the one that the token names. */
function couldServe(program: Program, routine: Routine, { text }: Node): boolean {
  const parameterCount = ({ node }: Routine) => child(node, 'parameters')?.children.length;
  const isAlike = (called: Routine): boolean =>
    called.name === text &&
    called.returnType === routine.returnType &&
    parameterCount(called) === parameterCount(routine);
  return program.language !== 'java' || program.routines.some(isAlike);
}

/** For the first variable of a `for` header's test or update, the variable that the header starts. */
function loopCounter(program: Program, token: Node): string | undefined {
  const part = token.parent;
  if (part?.parent?.type !== 'for_statement' || part.children.find((each) => program.variableAt.has(each)) !== token)
    return undefined;
  return forParts(part.parent).start.flatMap((each) => definitionsOf(program, each))[0]?.name.text;
}

function numberAlternatives(program: Program, { text, parent }: Node): [string, number][] {
  const { grammar } = program;
  if (!/^\d+$/.test(text)) return [];
  const value = Number(text);
  const options: [number | string, number][] = [
    [value + 1, 0.5],
    [value - 1, 0.5],
    [0, 0.2],
    [1, 0.2],
    [value + 2, 0.08],
    [value - 2, 0.08],
    [`${text}.0`, grammar.looseNumbers && value > 1 ? 0.05 : 0.005],
  ];
  const besideCharacter =
    grammar.binaries.includes(parent?.type ?? '') && parent?.children.some((each) => typeOf(program, each) === 'char');
  if (besideCharacter && value < 10) options.push([`'${text}'`, 0.15]);
  // `i + 0` is no way to write `i`: dropping the operand is another edit's job.
  const neutral =
    parent?.children[0]?.text === '-' ? 0 : { '+': 0, '-': 0, '*': 1, '/': 1 }[parent?.children[1]?.text ?? ''];
  return options.filter(([other]) => other !== neutral).map(([other, weight]) => [String(other), weight]);
}

function rivals(scope: Scope, variable: Variable, position: number): Variable[] {
  const { program } = scope;
  const type = typeOfVariable(program, variable);
  return scope
    .variablesAt(position)
    .filter((other) => other.name !== variable.name && interchangeable(program, type, typeOfVariable(program, other)));
}

/** Whether the range is a loop that goes as far as an array is long, and never looks at that array. */
function boundsOnly(range: Range | Statement, { type, uses }: Variable): boolean {
  const condition = 'kind' in range && range.kind === 'loop' && type.includes('[') ? range.condition : null;
  const inside = condition ? uses.filter((use) => contains(range, use)) : [];
  return inside.length > 0 && inside.every((use) => contains(condition as Node, use));
}

/** The wrong variable throughout a statement or a routine, or two variables the wrong way round. */
function renameVariables(scope: Scope): void {
  const { program, routine, suggest } = scope;
  const statements = program.statements.filter((statement) => contains(routine.body, statement));
  const ranges: Range[] = [routine.body, ...statements, ...statements.flatMap(({ condition }) => condition ?? [])];
  for (const range of suggest.eachOf(ranges)) {
    const usesIn = ({ uses }: Variable): Node[] => uses.filter((use) => contains(range, use));
    for (const variable of program.variables) {
      const uses = usesIn(variable);
      const declaredHere = program.grammar.typed && uses.includes(variable.binding?.name as Node);
      if (!uses[0] || declaredHere) continue;
      for (const other of rivals(scope, variable, uses[0].start)) {
        if (boundsOnly(range, other)) suggest.edit(0.5, () => replaceAll(program, uses, () => other.name));
        if (uses.length > 4 && variable.binding) continue;
        const both = [...uses, ...usesIn(other)];
        if (uses.length > 1)
          suggest.edit(variable.binding ? 0.03 : 1, () => replaceAll(program, uses, () => other.name));
        if (both.length === uses.length || both.length > 6 || other.name < variable.name) continue;
        suggest.edit(0.04, () =>
          replaceAll(program, both, ({ text }) => (text === other.name ? variable.name : other.name)),
        );
      }
    }
  }
}
