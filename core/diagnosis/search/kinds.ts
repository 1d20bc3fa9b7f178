/** Names for pieces of code that say what they are without saying what they hold. */
import {
  ancestor,
  calledName,
  contains,
  type Node,
  type Program,
  type Statement,
  statementAt,
} from '../../program/index.js';
import { readsInput } from '../evidence/facts/effects.js';

export function kindOfLines(program: Program, tokens: Node[]): string {
  const [first] = tokens;
  if (!first) return 'line';
  const branch = tokens.slice(0, 2).findIndex(({ text }) => text === 'else' || text === 'elif');
  if (branch >= 0)
    return tokens[branch]?.text === 'elif' || tokens[branch + 1]?.text === 'if'
      ? 'branch with its own test'
      : 'else branch';
  if (/^(#|import$|from$)/.test(first.text))
    return program.grammar.typed && first.text.startsWith('#') ? 'preprocessor line' : 'import';
  if (tokens.length === 1 && /^[{}]$/.test(first.text)) return first.text === '{' ? 'opening brace' : 'closing brace';
  const begun = program.statements.filter((statement) => tokens.includes(program.tokens[statement.first] as Node));
  const outermost = begun.filter(
    (statement) => !begun.some((other) => other !== statement && contains(other, statement)),
  );
  // A declaration only serves the statements that come with it.
  const leading = outermost.find(({ kind }) => kind !== 'declaration') ?? outermost[0];
  if (!leading)
    return tokens.some(({ parent }) => parent?.type === 'function_declarator') ? 'function declaration' : 'line';
  const others = outermost.length - 1;
  const more = others === 0 ? '' : others === 1 ? ' and one other statement' : ` and ${others} other statements`;
  return kindOfStatement(program, leading) + more;
}

function kindOfJump(node: Node, keyword: string | undefined): string {
  if (keyword === 'goto') return 'jump';
  if (keyword === 'raise' || keyword === 'throw') return 'statement that throws an exception';
  const left = ancestor(node, ({ type }) =>
    /^(switch|for|enhanced_for|while|do)_(statement|expression|range_loop)$/.test(type),
  );
  return keyword === 'break' && left?.type.startsWith('switch')
    ? 'statement that ends the case'
    : 'statement that leaves or restarts the loop';
}

function kindOfStatement({ grammar, tokens }: Program, statement: Statement): string {
  const words = tokens.slice(statement.first, statement.last).map(({ text }) => text);
  const inner = statement.node.children[0]?.type ?? '';
  if (statement.kind === 'return') return 'return statement';
  if (statement.kind === 'if') return 'if statement';
  if (statement.kind === 'loop') return 'loop';
  if (statement.kind === 'declaration') return 'variable declaration';
  if (statement.kind === 'jump') return kindOfJump(statement.node, words[0]);
  if (readsInput(statement.node)) return 'statement that reads input';
  if (grammar.assignments.includes(inner) || inner === 'update_expression') return 'statement that sets a variable';
  if (words.some((word) => grammar.printers.includes(word))) return 'print statement';
  return grammar.calls.includes(inner) ? 'function call' : 'statement';
}

const PUNCTUATION: Record<string, string> = {
  ';': 'semicolon',
  ':': 'colon',
  ',': 'comma',
  '(': 'bracket',
  ')': 'bracket',
  '[': 'bracket',
  ']': 'bracket',
  '{': 'brace',
  '}': 'brace',
};

/** Tokens that are added to or taken from a line, the rest of which stays. Null if they are no thing by themselves. */
export function kindOfAddition(program: Program, tokens: Node[]): string | null {
  const { and, or, not } = program.grammar.words;
  const words = tokens.map(({ text }) => text);
  const [first = ''] = words;
  // The comma that makes a tuple is the whole idea, so naming it would give the step away.
  if (words.includes(',') && tokens.some(({ parent }) => parent?.type === 'tuple')) return null;
  if (words.every((word) => word in PUNCTUATION))
    return words.length > 1 && PUNCTUATION[first] === 'bracket' ? 'pair of brackets' : (PUNCTUATION[first] as string);
  if (program.statements.some((statement) => statement.first === tokens[0]?.first && statement.kind === 'if'))
    return 'if test';
  if (words.includes(and) || words.includes(or)) return 'extra test in the condition';
  if (first === 'else') return 'keyword';
  if (first === not.trim()) return 'negation';
  if (first === '=') return /declarator/.test(tokens[0]?.parent?.type ?? '') ? 'starting value' : 'assignment';
  if (words.at(-1) === '=' || words[1] === '=') return 'assignment';
  if (tokens.every(({ parent }) => /pointer|reference/.test(parent?.type ?? ''))) return 'pointer or reference mark';
  if (words.includes('<<') && program.grammar.streams) return 'piece of output';
  if (tokens.every((token) => /cast_expression|type_descriptor/.test(token.parent?.type ?? '')))
    return 'conversion of type';
  if (words.some((word) => /^([-+*%]|\/\/?)$/.test(word))) return null;
  if (words.includes('['))
    return tokens.some(({ parent }) => /subscript|array_access/.test(parent?.type ?? ''))
      ? 'position in square brackets'
      : null;
  if (words.includes('(') && /\w/.test(words[words.indexOf('(') - 1] ?? '')) return 'function call';
  if (words.includes(',')) return 'value';
  return tokens.length === 1 ? kindOfNode(program, tokens[0] as Node) : null;
}

const OPERATORS: [RegExp, string][] = [
  [/^([<>]=?|[=!]=|in|not in|is|is not)$/, 'comparison operator'],
  [/^(&&|\|\||and|or)$/, 'logical operator'],
  [/^([-+*%]|\/\/?|\*\*)$/, 'arithmetic operator'],
  [/^([-+*/%]?=|\+\+|--)$/, 'operator'],
  [/^(true|false|none|null)$/i, 'value'],
  [/^(if|elif|while|break|continue|return|new)$/, 'keyword'],
];

export function kindOfNode(program: Program, node: Node): string {
  const { grammar } = program;
  const statement = statementAt(program, node);
  const operator = OPERATORS.find(([pattern]) => pattern.test(node.text));
  if (operator) return operator[1];
  if (program.variableAt.has(node)) return program.variableAt.get(node)?.binding ? 'variable' : 'name';
  if (grammar.numbers.includes(node.type)) return 'number';
  if (node.type === 'preproc_arg') return 'value';
  if (grammar.strings.includes(node.type)) return 'text in quotes';
  if (grammar.characters.includes(node.type)) return 'character in quotes';
  if (/_type$|^type_/.test(node.type)) return 'type';
  const call = [node.parent, node.parent?.parent].find((each) => each && grammar.calls.includes(each.type));
  if (call && calledName(call) === node) return 'name of the function that is called';
  if (/^(field|attribute)$/.test(node.field ?? '')) return 'name after the dot or arrow';
  if (node.children.length === 0) return PUNCTUATION[node.text] ?? 'name';
  if (!statement || node.type === grammar.block) return 'code';
  if (statement.condition && contains(statement.condition, node)) return 'condition';
  if (node.first === statement.first) return kindOfStatement(program, statement);
  if (statement.kind === 'loop') return 'loop header';
  if (statement.kind === 'return') return 'returned value';
  if (/declarator/.test(node.type)) return 'variable declaration';
  if (/argument/.test(node.type)) return 'list of arguments';
  return grammar.binaries.includes(node.type) ? 'calculation' : 'expression';
}

/** The part of a statement in which tokens are added or taken away, for those that have no name of their own. */
export function kindOfPart(program: Program, token: Node): string {
  const statement = statementAt(program, token);
  const item = ancestor(token, ({ type }) => program.grammar.subscripts.includes(type));
  if (item && !contains(item.children[0] as Node, token)) return 'position in square brackets';
  if (statement?.kind === 'loop') return 'loop header';
  if (statement?.kind === 'if') return 'condition';
  return ancestor(token, ({ type }) => program.grammar.binaries.includes(type)) ? 'calculation' : 'value';
}
