import { type Lexeme, lexemes } from '../syntax/lexemes.js';
import { type Program, textOf } from '../syntax/program.js';
import { distance } from '../syntax/tokens.js';
import type { Node } from '../syntax/tree.js';
import { type Edit, piece } from './edit.js';

const PRECEDENCE = new Map(
  [
    ['=', '+=', '-=', '*=', '/=', '%=', 'lambda'],
    ['?', 'if'],
    ['||', 'or'],
    ['&&', 'and'],
    ['not'],
    ['|', '^', '&'],
    ['==', '!=', '<', '<=', '>', '>=', 'in', 'not in', 'is', 'is not'],
    ['<<', '>>'],
    ['+', '-'],
    ['*', '/', '//', '%'],
    ['**'],
  ].flatMap((operators, level) => operators.map((operator) => [operator, level] as const)),
);
const TIGHTEST = 99;
const level = (operator: string): number => PRECEDENCE.get(operator) ?? TIGHTEST;

/** The precedence of the operator, outside any brackets, that binds least. */
function loosest(tokens: readonly Lexeme[]): number {
  let [depth, lowest, afterValue] = [0, TIGHTEST, false];
  for (const { text } of tokens) {
    if ('([{'.includes(text)) depth++;
    else if (')]}'.includes(text)) depth--;
    else if (depth === 0 && (afterValue || text === 'not' || text === 'lambda')) lowest = Math.min(lowest, level(text));
    afterValue = !PRECEDENCE.has(text);
  }
  return lowest;
}

/** The lowest precedence that can stand beside an operator without brackets. */
function neededBeside(program: Program, operator: string, onLeft: boolean): number {
  // gcc warns of && within ||, and many courses make warnings errors.
  if (operator === '||' && program.grammar.looseNumbers) return level('||') + 0.5;
  const chains = onLeft || level(operator) <= level('and');
  return level(operator) + (chains ? 0 : 1);
}

function bracketed(text: string, precedence: number, needed: number): string {
  const mixed = needed === level('||') + 0.5;
  return (mixed ? precedence === level('&&') || precedence < level('||') : precedence < needed) ? `(${text})` : text;
}

/** `left operator right`, with brackets where either side needs them. */
export function joined(program: Program, left: string, operator: string, right: string): string {
  const side = (text: string, onLeft: boolean): string =>
    bracketed(text, loosest(lexemes(program.grammar, text)), neededBeside(program, operator, onLeft));
  return `${side(left, true)} ${operator} ${side(right, false)}`;
}

/** Text that can take a prefix or a suffix such as `!` or `.size()`. */
export function tight(program: Program, text: string): string {
  return bracketed(text, loosest(lexemes(program.grammar, text)), TIGHTEST);
}

export function negated(program: Program, text: string): string {
  return program.grammar.words.not + (program.grammar.braces ? tight(program, text) : text);
}

function neededAt(program: Program, node: Node): number {
  const { parent } = node;
  if (!parent || node.field === 'operator' || node.field === 'operators') return 0;
  if (program.grammar.binaries.includes(parent.type)) {
    return neededBeside(program, parent.children[1]?.text ?? '', parent.children[0] === node);
  }
  if (parent.type === 'not_operator') return level('not');
  const operand = /unary|update|cast|pointer/.test(parent.type);
  const receiver = parent.children[0] === node && ['.', '[', '->'].includes(parent.children[1]?.text ?? '');
  return operand || receiver ? TIGHTEST : 0;
}

/** Replaces a node, adding brackets if its place needs them, and keeping the author's text at either end. */
export function replaceNode(program: Program, node: Node, text: string): Edit | null {
  const needed = node.children.length === 0 && PRECEDENCE.has(node.text) ? 0 : neededAt(program, node);
  const fitted = needed === 0 ? text : bracketed(text, loosest(lexemes(program.grammar, text)), needed);
  return replaceRange(program, node, fitted);
}

export function replaceRange(program: Program, range: Pick<Node, 'start' | 'end'>, text: string): Edit | null {
  const old = textOf(program, range);
  const [before, after] = [lexemes(program.grammar, old), lexemes(program.grammar, text)];
  const cost = distance(
    before.map((token) => token.text),
    after.map((token) => token.text),
  );
  if (cost === 0) return null;
  const spaced = keepEnds(old, before, text, after);
  const { source } = program;
  // `return(x)` must not become `returnx`.
  const lead = /\w/.test(source.charAt(range.start - 1)) && /^\w/.test(spaced) ? ' ' : '';
  const trail = /\w/.test(source.charAt(range.end)) && /\w$/.test(spaced) ? ' ' : '';
  return { pieces: [piece(range.start, range.end, lead + spaced + trail)], cost };
}

function keepEnds(old: string, before: Lexeme[], text: string, after: Lexeme[]): string {
  if (text.includes('\n')) return text;
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head]?.text === after[head]?.text) head++;
  while (head + tail < most && before.at(-1 - tail)?.text === after.at(-1 - tail)?.text) tail++;
  const endOf = (token: Lexeme | undefined): number => (token ? token.start + token.text.length : 0);
  const tailStart = (tokens: Lexeme[], whole: string): number => tokens[tokens.length - tail]?.start ?? whole.length;
  const middle = text.slice(endOf(after[head - 1]), tailStart(after, text));
  return old.slice(0, endOf(before[head - 1])) + middle + old.slice(tailStart(before, old));
}
