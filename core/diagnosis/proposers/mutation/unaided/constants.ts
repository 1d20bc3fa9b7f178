/** Numbers that are not the ones that the task needs. */

import { distance } from 'fastest-levenshtein';
import type { Problem } from '../../../../problem/index.js';
import {
  descendants,
  joined,
  type Node,
  type Program,
  replaceNode,
  replaceRange,
  textOf,
  together,
} from '../../../../program/index.js';
import { referencesOf } from '../../../files/context.js';
import type { Context, Suggestions } from '../../proposer.js';
import { literalOf, missesOf } from './misses.js';

/** Of the task's numbers, those nearest to one that it lacks. */
const NEAREST = 3;

const numberIn = (text: string): number => Number(text.replace(/[_']|[uUlLfF]+$/g, ''));

/** A macro's value is one token, whatever it holds. */
function numbersIn({ tokens, grammar }: Program): Node[] {
  return tokens.filter(
    ({ type, text }) => (grammar.numbers.includes(type) || type === 'preproc_arg') && Number.isFinite(numberIn(text)),
  );
}

/** A digit too many is as small a slip as a value that is a little off. */
function gapBetween(a: number, b: number): number {
  return Math.min(distance(String(a), String(b)), 1 + 4 * Math.abs(Math.log((a + 1) / (b + 1))));
}

/** The numbers of the statement, of the reference, and of either that the program lacks. */
function numbersFor(problem: Problem, program: Program) {
  const stated = (problem.statement.replace(/(?<=\d),(?=\d{3})/g, '').match(/\d+(\.\d+)?/g) ?? []).map(Number);
  const used = referencesOf(problem)
    .flatMap(numbersIn)
    .map(({ text }) => Math.abs(numberIn(text)));
  const own = numbersIn(program);
  const values = own.map(({ text }) => numberIn(text));
  const lacking = [...new Set([...used, ...stated])].filter((value) => value > 2 && !values.includes(value));
  return { stated, used, own, lacking };
}

/** Whether it has a number that the task does not, one slip away from one that it lacks. Sizes are the author's to choose. */
export function hasStrangeNumber(problem: Problem, program: Program): boolean {
  const { used, own, lacking } = numbersFor(problem, program);
  return own.some(({ text, first }) => {
    const isSize = /MAX|SIZE|LEN|CAP|^\[/i.test(
      program.tokens
        .slice(Math.max(0, first - 2), first)
        .map((token) => token.text)
        .join(''),
    );
    const value = numberIn(text);
    return (
      !isSize &&
      value > 1 &&
      !used.includes(value) &&
      lacking.some((other) => used.includes(other) && gapBetween(value, other) <= 1)
    );
  });
}

function strangeNumbers({ program, problem }: Context, suggest: Suggestions): void {
  const { stated, used, own, lacking } = numbersFor(problem, program);
  for (const token of own) {
    const value = numberIn(token.text);
    const twins = own.filter(({ text }) => text === token.text);
    const isKnown = used.includes(value) || stated.includes(value);
    // A statement is full of numbers that are only examples, and none of them is better than one that the reference has.
    const rivals = used.includes(value) ? lacking.filter((other) => used.includes(other)) : lacking;
    const nearest = rivals.toSorted((a, b) => gapBetween(value, a) - gapBetween(value, b)).slice(0, NEAREST);
    for (const other of value > 1 ? nearest : []) {
      const weight =
        ((isKnown ? 0.15 : 0.8) * (used.includes(other) ? 1 : 0.5)) / Math.max(1, gapBetween(value, other));
      const text = String(other) + (/[uUlL]+$/.exec(token.text)?.[0] ?? '');
      suggest.edit(weight, () => replaceRange(program, token, text));
      if (twins.length > 1 && twins[0] === token)
        suggest.edit(weight, () => together(twins.map((twin) => replaceRange(program, twin, text))));
    }
  }
}

/** A number that the reference adds or takes away, and that the program has nowhere. */
function missingTerms({ program, problem }: Context, suggest: Suggestions): void {
  const isSum = (node: Node | null): boolean =>
    program.grammar.binaries.includes(node?.type ?? '') && /^[-+]$/.test(node?.children[1]?.text ?? '');
  const { lacking } = numbersFor(problem, program);
  const terms = referencesOf(problem)
    .flatMap(numbersIn)
    .filter(({ text, parent }) => lacking.includes(numberIn(text)) && isSum(parent));
  const sums = descendants(program.root).filter((node) => isSum(node) && !isSum(node.parent));
  for (const sum of suggest.eachOf(sums)) {
    for (const { text, parent, field } of terms) {
      const sign = field === 'right' ? (parent?.children[1]?.text ?? '+') : '+';
      suggest.edit(0.4 / terms.length, () =>
        replaceNode(program, sum, joined(program, textOf(program, sum), sign, text)),
      );
    }
  }
}

/** A number that is out by just as much as a failing call's result, if that makes it one of the task's own. */
function solvedNumbers(context: Context, suggest: Suggestions): void {
  const { program, problem } = context;
  const { stated, used, own } = numbersFor(problem, program);
  const gaps = missesOf(context).map(({ test, run }) =>
    test.public ? Number(test.expected) - Number(run.output || Number.NaN) : 0,
  );
  const smallest = [...new Set(gaps.filter((gap) => gap && Number.isInteger(gap)))].sort(
    (a, b) => Math.abs(a) - Math.abs(b),
  );
  for (const gap of smallest.slice(0, 2)) {
    const fitting = own.filter(({ text }) => /^\d+$/.test(text) && [...stated, ...used].includes(Number(text) + gap));
    for (const token of fitting)
      suggest.edit(0.8 / Math.sqrt(fitting.length), () =>
        replaceRange(program, token, String(Number(token.text) + gap)),
      );
  }
}

/** `text[:20] + "..."`, which is longer than the 20 that were meant. */
function roomForEndings({ program }: Context, suggest: Suggestions): void {
  for (const token of numbersIn(program)) {
    const [close, plus, ending] = program.tokens.slice(token.last, token.last + 3);
    const isCut = /^[:,]$/.test(program.tokens[token.first - 1]?.text ?? '') && /^[\])]$/.test(close?.text ?? '');
    if (!isCut || plus?.text !== '+' || !ending || !program.grammar.strings.includes(ending.type)) continue;
    const room = Number(token.text) - literalOf(ending).inside.length;
    if (room > 0) suggest.edit(1, () => replaceRange(program, token, String(room)));
  }
}

export function mutateConstants(context: Context, suggest: Suggestions): void {
  strangeNumbers(context, suggest);
  missingTerms(context, suggest.under('wrong-expression'));
  solvedNumbers(context, suggest);
  roomForEndings(context, suggest);
}
