import {
  beforeElse,
  type Definition,
  definitionsOf,
  fieldsOf,
  forParts,
  indented,
  isVisible,
  type Node,
  type Program,
  printTokens,
  type Range,
  type Role,
  type Routine,
  spelling,
  styleOf,
  terminated,
  testHeader,
  typeOfVariable,
  type Variable,
  withBlock,
} from '../../../program/index.js';
import { qualified } from '../../compile/languages/cpp.js';
import type { Context } from '../proposer.js';
import type { Peer } from './library.js';
import { isConstant, type Mapping } from './mapping.js';
import { namesOnlyIn } from './own-names.js';
import type { Sketch } from './sketch.js';

/** Stands for a name that has no meaning in the student's program. */
const UNKNOWN = '\uFFFE';

const OPENS_STD = /\busing\s+namespace\s+std\b/;

const BUILT_IN_TYPE =
  /^(unsigned|signed|int|long|short|char|byte|double|float|bool|boolean|const|String|StringBuilder|Integer|Character)$/;

/** Writes a peer's code in the student's names and layout. No name or comment of the peer's survives. */
export class Translation {
  private readonly names: Mapping;
  private readonly words = new Map<Node, string>();
  private readonly student: Program;

  constructor(
    private readonly context: Pick<Context, 'program' | 'problem' | 'newVariables'>,
    readonly peer: Peer,
    readonly mapping: Mapping,
  ) {
    this.names = new Map(mapping);
    this.student = context.program;
  }

  word = (token: Node): string => {
    let word = this.words.get(token);
    if (word === undefined) {
      word = this.translate(token);
      this.words.set(token, word);
    }
    return word;
  };

  tokens({ first, last }: Pick<Range, 'first' | 'last'>): string[] {
    return this.peer.program.tokens.slice(first, last).map(this.word);
  }

  /** The student's names that the code uses. */
  namesIn({ first, last }: Pick<Range, 'first' | 'last'>): string[] {
    const { tokens, variableAt } = this.peer.program;
    const inside = (variable: Variable): boolean => {
      const declared = variable.binding?.name.first ?? -1;
      return this.student.grammar.typed && first <= declared && declared < last;
    };
    return tokens.slice(first, last).flatMap((token) => {
      const variable = variableAt.get(token);
      return variable && !isConstant(variable) && !inside(variable) && this.names.has(token.text)
        ? [this.word(token)]
        : [];
    });
  }

  /** Null if the code needs a function that the student lacks. */
  expression(node: Pick<Range, 'first' | 'last'>): string | null {
    return known(this.line(node));
  }

  /** Statements as they would be written at a position of the student's text. */
  statements(sketches: readonly Sketch[], position: number): string | null {
    const declaredLater = ({ definition }: Sketch): boolean => {
      const name = definition && this.mapping.get(definition.name.text);
      return Boolean(name) && !this.exists(name as string, position);
    };
    const lone = sketches.length === 1 && sketches.every(declaredLater);
    return lone ? null : known(this.block(sketches, position));
  }

  /** A loop's header, without the colon or brace that opens its body. */
  loopHeader(sketch: Sketch, position: number): string | null {
    return known(this.header(sketch, position));
  }

  private line({ first, last }: Pick<Range, 'first' | 'last'>): string {
    return printTokens(this.student.grammar, this.peer.program.tokens.slice(first, last), this.word);
  }

  private block(sketches: readonly Sketch[], position: number): string {
    return sketches.map((sketch) => this.statement(sketch, position)).join('\n');
  }

  private statement(sketch: Sketch, position: number): string {
    const { student } = this;
    const [body = [], otherwise] = sketch.bodies;
    if (sketch.definition) return terminated(student, this.definition(sketch.definition, position));
    if (sketch.bodies.length === 0) return terminated(student, this.line(sketch.node));
    if (sketch.kind === 'other') return this.irregular(sketch, position);
    if (sketch.node.type === 'do_statement' && sketch.condition) {
      return `${withBlock(student, 'do', this.block(body, position))} while (${this.line(sketch.condition)});`;
    }
    const first = withBlock(student, this.header(sketch, position), this.block(body, position));
    if (!otherwise) return first;
    const rest = this.block(otherwise, position);
    const chained = otherwise.length === 1 && otherwise[0]?.kind === 'if';
    const link = student.grammar.braces ? 'else ' : 'el';
    return (
      first +
      (first.endsWith('}') ? beforeElse(student) : '\n') +
      (chained ? link + rest : withBlock(student, 'else', rest))
    );
  }

  private header({ node, kind, condition, asWhile, origin }: Sketch, position: number): string {
    const test = condition ? this.line(condition) : '';
    if (kind === 'if') return testHeader(this.student, 'if', test);
    if (asWhile || /^(while|do)_/.test(node.type)) return testHeader(this.student, 'while', test);
    if (node.type !== 'for_statement' || !this.student.grammar.braces) {
      const bodyFirst = origin?.bodies[0]?.first ?? node.last;
      return this.line({ first: node.first, last: bodyFirst - (this.student.grammar.braces ? 0 : 1) });
    }
    const { start, update } = forParts(node);
    const part = (each: Node): string => {
      const definitions = definitionsOf(this.peer.program, each);
      return definitions.map((one) => this.definition(one, position)).join(', ') || this.line(each);
    };
    return `for (${start.map(part).join(', ')}; ${test}; ${update.map(part).join(', ')})`;
  }

  /** A `switch`, `try` or inner function: its own tokens, with each body in place. */
  private irregular({ node, origin, bodies }: Sketch, position: number): string {
    const { student } = this;
    const lines: string[] = [];
    let first = node.first;
    origin?.bodies.forEach((body, i) => {
      const inside = this.block(bodies[i] ?? [], position);
      const header = this.line({ first, last: body.first - (student.grammar.braces ? 0 : 1) });
      const listed = `${header}${indented(`\n${inside}`, styleOf(student).unit)}`;
      lines.push(body.form === 'list' ? listed : withBlock(student, header, inside));
      first = body.last;
    });
    return [...lines, this.line({ first, last: node.last })].filter(Boolean).join('\n');
  }

  private definition({ name, value, declares }: Definition, position: number): string {
    const word = this.word(name);
    const variable = this.peer.program.variableAt.get(name) as Variable;
    const target = declares && !this.exists(word, position) ? this.typeFor(variable).replace('$', word) : word;
    return `${target} = ${this.line(value)}`;
  }

  /** A variable's type, unless the peer defined it or it depends on a name that the student lacks. */
  private typeFor({ type }: Variable): string {
    const { source, variables, tokens } = this.peer.program;
    const plain = this.constants(type.replace(/^enum \w*( \{.*\})?/, 'int')).replace(/^(const|final) /, '');
    const isOwn = (word: string): boolean =>
      variables.some(({ name }) => name === word) ||
      tokens.some((token) => token.text === word && token.type === 'type_identifier' && token.field === 'declarator') ||
      new RegExp(`(struct|class|enum|record) ${word}\\b|(typedef.*|\\}) ?\\b${word} ?;|define ${word}\\b`).test(source);
    const standIn = this.student.grammar.withoutHeader?.(plain) ?? plain;
    if (standIn !== plain) return standIn;
    // Its import or header would be missing, and one broken declaration costs every candidate a second compilation.
    const isUnknown = (word: string): boolean =>
      !BUILT_IN_TYPE.test(word) && !this.student.tokens.some(({ text }) => text === word);
    if (this.context.problem.suites && (plain.match(/[A-Za-z_]\w*/g) ?? []).some(isUnknown)) return UNKNOWN;
    return (plain.match(/[A-Za-z_]\w*/g) ?? []).some(isOwn) ||
      /\[\]|\{|^(var|auto) /.test(plain.replace(/^\w+(\[\])+ /, ''))
      ? UNKNOWN
      : this.inScope(plain);
  }

  /** The library's names as the student has to write them. */
  private inScope(code: string): string {
    return OPENS_STD.test(this.peer.program.source) && !OPENS_STD.test(this.student.source) ? qualified(code) : code;
  }

  private exists(name: string, position: number): boolean {
    if (this.context.newVariables.has(name)) return true;
    return this.student.variables.some((variable) => variable.name === name && isVisible(variable, position));
  }

  private translate(token: Node): string {
    const { program } = this.peer;
    const variable = program.variableAt.get(token);
    if (variable) return isConstant(variable) ? this.constant(variable) : this.nameFor(variable);
    const routine = token.type === 'identifier' ? program.routines.find(({ name }) => name === token.text) : undefined;
    if (routine) return this.counterpart(routine);
    if (this.isPeersOwn(token)) return this.fieldFor(token);
    if (token.type === 'true' || token.type === 'false') return this.student.grammar.words[token.type];
    const isBare = /^(type_)?identifier$/.test(token.type) && program.tokens[token.first - 1]?.text !== '::';
    if (!/^[fF]["']/.test(token.text)) return isBare ? this.inScope(token.text) : token.text;
    const inHole = (name: string): string => {
      const named = program.variables.find((each) => each.name === name);
      return named ? this.nameFor(named) : name;
    };
    return token.text.replace(/\{[^{}:]*/g, (hole) => hole.replace(/(?<!\.)\b[A-Za-z_]\w*/g, inHole));
  }

  /** A member, macro or type that only the reference has, where the tests leave such names to each author. */
  private isPeersOwn({ text, type }: Node): boolean {
    return type.endsWith('identifier') && namesOnlyIn(this.context.problem, this.student).has(text);
  }

  /** The student's field that starts with the same value, or else the only one that the peer lacks. */
  private fieldFor({ text }: Node): string {
    const theirs = fieldsOf(this.peer.program);
    const field = theirs.find(({ name }) => name === text);
    const spare = fieldsOf(this.student).filter(({ name }) => !theirs.some((other) => other.name === name));
    const alike = spare.find(({ value, type }) => type === field?.type && value?.type === field.value?.type);
    return (field && (alike ?? (spare.length === 1 ? spare[0] : undefined))?.name) ?? UNKNOWN;
  }

  private nameFor(variable: Variable): string {
    let name = this.names.get(variable.name);
    if (name) return name;
    if (!variable.binding && this.context.problem.settings.prelude.includes(variable.name)) return variable.name;
    if (!variable.routine && this.context.problem.suites)
      return /^[A-Z]/.test(variable.name) && variable.binding?.value?.text ? variable.binding.value.text : UNKNOWN;
    const inHeader = /^(enhanced_for_statement|for_range_loop)$/.test(variable.binding?.name.parent?.type ?? '');
    const type = inHeader ? null : this.typeFor(variable);
    if (type?.includes(UNKNOWN)) return UNKNOWN;
    name = this.context.newVariables.name(roleOf(this.peer.program, variable), type, new Set(this.names.values()));
    this.names.set(variable.name, name);
    return name;
  }

  /** The student's own constant of the same value, or else the value itself. */
  private constant(variable: Variable): string {
    const value = this.valueOf(variable);
    const same = (own: Variable): boolean => isConstant(own) && own.binding?.value?.text === value;
    return this.student.variables.find(same)?.name ?? value;
  }

  private valueOf({ binding }: Variable, depth = 0): string {
    if (!binding || depth > 4) return UNKNOWN;
    const siblings = binding.name.parent?.parent?.children.filter(({ type }) => type === 'enumerator') ?? [];
    const text = binding.value ? spelling(binding.value) : String(siblings.indexOf(binding.name.parent as Node));
    return this.constants(text.replace(this.student.grammar.comment, '').trim(), depth + 1);
  }

  private constants(text: string, depth = 0): string {
    return text.replace(/\b[A-Za-z_]\w*/g, (word) => {
      const named = this.peer.program.variables.find((each) => each.name === word && isConstant(each));
      return named ? this.valueOf(named, depth) : word;
    });
  }

  private counterpart(routine: Routine): string {
    const { student } = this;
    const theirs = this.peer.program;
    if (student.routines.some(({ name }) => name === routine.name)) return routine.name;
    const arity = (program: Program, of: Routine): number =>
      program.variables.filter((variable) => variable.routine === of && variable.binding?.parameter).length;
    const alike = student.routines.filter(
      (own) =>
        own.name &&
        !theirs.routines.some(({ name }) => name === own.name) &&
        arity(student, own) === arity(theirs, routine),
    );
    return (alike.find((own) => own.returnType === routine.returnType) ?? alike[0])?.name ?? UNKNOWN;
  }
}

function known(text: string): string | null {
  return text.includes(UNKNOWN) ? null : text;
}

function roleOf(program: Program, variable: Variable): Role {
  const type = typeOfVariable(program, variable);
  const start = variable.binding?.value?.type ?? '';
  const loop = variable.uses.map(({ parent }) => (parent?.type.includes('for') ? parent : parent?.parent));
  if (type === 'boolean' || start === 'true' || start === 'false') return 'flag';
  if (/^(String|string|char\[\])$/.test(type)) return 'text';
  if (type.endsWith('[]') || start === 'list' || start === 'tuple') return 'collection';
  if (type === 'char') return 'character';
  const header = loop.find((node) => node?.type.includes('for'));
  if (!header) return 'value';
  const counts = program.grammar.typed
    ? header.type === 'for_statement'
    : program.tokens[header.first + 3]?.text === 'range';
  return counts ? 'counter' : 'element';
}
