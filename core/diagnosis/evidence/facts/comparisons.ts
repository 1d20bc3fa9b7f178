/** Works out conditions that compare one thing with constants, for every value that could make a difference. */
import { clausesOf, type Node, type Program, spelling, withoutBrackets } from '../../../program/index.js';
import { isAlike, isPure } from './effects.js';

export interface Comparison {
  subject: Node;
  /** As if the subject stood on the left. */
  operator: string;
  constant: Node;
  value: number;
}

const HOLDS: Record<string, (a: number, b: number) => boolean> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
};

/** NaN for what is no constant. Text is given a number of its own, which serves to tell equal from unequal. */
function numberFor({ grammar }: Program, node: Node, operator: string): number {
  const text = spelling(node).replace('- ', '-');
  if (/^-?(0|[1-9]\d*)(\.\d+)?$/.test(text)) return Number(text);
  if (grammar.characters.includes(node.type) && text.length === 3) return text.charCodeAt(1);
  const isText = !grammar.typed && /^["']/.test(node.text) && /^[=!]=$/.test(operator);
  return isText
    ? [...text.slice(1, -1)].reduce((sum, each) => (sum * 131 + each.charCodeAt(0)) % 2 ** 40, 7)
    : Number.NaN;
}

const comparisons = new WeakMap<Node, Comparison | null>();

/** Remembered, because each test of a chain is asked about for every sample of every later one. */
export function comparisonOf(program: Program, test: Node): Comparison | null {
  if (!comparisons.has(test)) comparisons.set(test, readComparison(program, test));
  return comparisons.get(test) ?? null;
}

function readComparison(program: Program, test: Node): Comparison | null {
  const [left, sign, right, more] = withoutBrackets(test).children;
  if (!left || !sign || !right || more || !Object.hasOwn(HOLDS, sign.text)) return null;
  const isMirrored = Number.isNaN(numberFor(program, right, sign.text));
  const [subject, constant] = isMirrored ? [right, left] : [left, right];
  const operator = isMirrored ? sign.text.replace(/[<>]/, (mark) => (mark === '<' ? '>' : '<')) : sign.text;
  const value = numberFor(program, constant, operator);
  return Number.isNaN(value) || !isPure(program, subject) ? null : { subject, operator, constant, value };
}

/** Each constant that the subject is compared with, and a value in each gap around them. */
export function samplesFor(program: Program, subject: Node, conditions: Node[]): number[] {
  const constants = conditions
    .flatMap((condition) => clausesOf(program, condition))
    .flatMap((clause) => comparisonOf(program, clause) ?? [])
    .flatMap((comparison) => (isAlike(comparison.subject, subject) ? comparison.value : []));
  const sorted = [...new Set(constants)].sort((a, b) => a - b);
  return [(sorted[0] ?? 0) - 1, ...sorted.flatMap((value, i) => [value, (value + (sorted[i + 1] ?? value + 2)) / 2])];
}

/** Undefined if it depends on something else too. */
export function truthOf(program: Program, condition: Node, subject: Node, value: number): boolean | undefined {
  const [left, operator, right] = withoutBrackets(condition).children;
  const { and, or } = program.grammar.words;
  if (left && right && (operator?.text === and || operator?.text === or)) {
    const decisive = operator.text === or;
    const sides = [left, right].map((side) => truthOf(program, side, subject, value));
    return sides.includes(decisive) ? decisive : sides.includes(undefined) ? undefined : !decisive;
  }
  const comparison = comparisonOf(program, condition);
  return comparison && isAlike(comparison.subject, subject)
    ? HOLDS[comparison.operator]?.(value, comparison.value)
    : undefined;
}
