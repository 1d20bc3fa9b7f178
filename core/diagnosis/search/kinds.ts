/** Names for pieces of code that say what they are without saying what they hold. */
import { calledName, contains, type Node, type Program, type Statement, statementAt } from '../../program/index.js';
import { readsInput } from '../evidence/facts/effects.js';

export function kindOfLines(program: Program, tokens: Node[]): string {
  const [first] = tokens;
  if (!first) return 'line';
  if (tokens.some(({ text }, i) => i < 2 && (text === 'else' || text === 'elif'))) return 'else branch';
  if (/^(#|import$|from$)/.test(first.text))
    return program.grammar.typed && first.text.startsWith('#') ? 'preprocessor line' : 'import';
  if (tokens.length === 1 && first.text === '}') return 'closing brace';
  const begun = program.statements.filter((statement) => tokens.includes(program.tokens[statement.first] as Node));
  const outermost = begun.filter(
    (statement) => !begun.some((other) => other !== statement && contains(other, statement)),
  );
  if (outermost.length > 1) return 'group of statements';
  return outermost[0] ? kindOfStatement(program, outermost[0]) : 'line';
}

function kindOfStatement({ grammar, tokens }: Program, statement: Statement): string {
  const words = tokens.slice(statement.first, statement.last).map(({ text }) => text);
  const inner = statement.node.children[0]?.type ?? '';
  if (statement.kind === 'return') return 'return statement';
  if (statement.kind === 'if') return 'if statement';
  if (statement.kind === 'loop') return 'loop';
  if (statement.kind === 'declaration') return 'variable declaration';
  if (statement.kind === 'jump') return 'statement that leaves or restarts the loop';
  if (grammar.assignments.includes(inner) || inner === 'update_expression') return 'statement that sets a variable';
  if (words.some((word) => word !== 'input' && grammar.printers.includes(word))) return 'print statement';
  if (readsInput(statement.node)) return 'statement that reads input';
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

/** Tokens that are added to or taken from a line, the rest of which stays. */
export function kindOfAddition(program: Program, tokens: Node[]): string {
  const { and, or, not } = program.grammar.words;
  const words = tokens.map(({ text }) => text);
  const [first = ''] = words;
  if (words.every((word) => word in PUNCTUATION))
    return words.length > 1 && PUNCTUATION[first] === 'bracket' ? 'pair of brackets' : (PUNCTUATION[first] as string);
  if (program.statements.some((statement) => statement.first === tokens[0]?.first && statement.kind === 'if'))
    return 'if test';
  if (words.includes(and) || words.includes(or)) return 'extra test in the condition';
  if (first === 'else') return 'keyword';
  if (first === not.trim()) return 'negation';
  if (first === '=') return 'starting value';
  if (words.at(-1) === '=' || words[1] === '=') return 'assignment';
  if (tokens.every(({ parent }) => /pointer|reference/.test(parent?.type ?? ''))) return 'pointer or reference mark';
  if (words.includes('<<') && program.grammar.streams) return 'piece of output';
  if (tokens.every((token) => /cast_expression|type_descriptor/.test(token.parent?.type ?? '')))
    return 'conversion of type';
  if (words.some((word) => /^[-+*/%]$/.test(word))) return 'piece of arithmetic';
  if (words.includes('[')) return 'pair of square brackets';
  if (words.includes('(') && /\w/.test(words[words.indexOf('(') - 1] ?? '')) return 'function call';
  if (words.includes(',')) return 'value';
  return tokens.length === 1 ? kindOfNode(program, tokens[0] as Node) : 'piece of the expression';
}

const OPERATORS: [RegExp, string][] = [
  [/^([<>]=?|[=!]=|in|not in|is|is not)$/, 'comparison operator'],
  [/^(&&|\|\||and|or)$/, 'logical operator'],
  [/^([-+*%]|\/\/?|\*\*)$/, 'arithmetic operator'],
  [/^([-+*/%]?=|\+\+|--)$/, 'operator'],
  [/^(true|false)$/i, 'value'],
  [/^(if|elif|while|break|continue|return)$/, 'keyword'],
];

export function kindOfNode(program: Program, node: Node): string {
  const { grammar } = program;
  const statement = statementAt(program, node);
  const operator = OPERATORS.find(([pattern]) => pattern.test(node.text));
  if (operator) return operator[1];
  if (program.variableAt.has(node)) return 'variable';
  if (grammar.numbers.includes(node.type)) return 'number';
  if (grammar.strings.includes(node.type)) return 'text in quotes';
  if (grammar.characters.includes(node.type)) return 'character in quotes';
  if (/_type$|^type_/.test(node.type)) return 'type';
  const call = [node.parent, node.parent?.parent].find((each) => each && grammar.calls.includes(each.type));
  if (call && calledName(call) === node) return 'name of the function that is called';
  if (node.children.length === 0) return PUNCTUATION[node.text] ?? 'name';
  if (!statement || node.type === grammar.block) return 'group of statements';
  if (statement.condition && contains(statement.condition, node)) return 'condition';
  if (node.first === statement.first) return kindOfStatement(program, statement);
  if (statement.kind === 'loop') return 'loop header';
  if (statement.kind === 'return') return 'returned value';
  return /argument/.test(node.type) ? 'list of arguments' : 'expression';
}
