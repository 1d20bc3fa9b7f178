/** How much a student has to take in to follow an input. */
import { type Input, stdinOf } from '../../../sandboxes/sandbox.js';
import { DATA_LITERAL } from '../../program/index.js';
import { describeInput, statementsOf } from '../describe-input.js';

const DATUM = /-?\d+(?:\.\d+)?|[\p{L}\p{M}]+|[^\s\p{L}\p{M}\d]/gu;
const LITERAL = new RegExp(String.raw`${DATA_LITERAL}|(?<![\w.])-?\d+(?:\.\d+)?|\b(?:[Tt]rue|[Ff]alse)\b`, 'gs');
/** As much as can be followed by hand. */
const SMALL = { items: 14, chars: 32 };
/** Nothing is gained by shrinking an input further. */
const TINY = { items: 4, chars: 5, number: 99 };
/** It must be shown whole, on a phone. */
const SHOWN = { lines: 12, chars: 200 };
/** With a set-up or files, most of whose text is names. */
const SHOWN_IN_PARTS = { lines: 10, chars: 300 };
/** As much of a test's files as a reply shows. */
export const FILES = { count: 2, lines: 6, chars: 120 };
/** A zero hides most arithmetic, so it counts as this number, and stays only where it matters. */
const ZERO_WEIGHT = 4.5;

/** An input's numbers, words and marks, without the names and brackets of a call. */
export function dataOf(input: Input): string[] {
  const { args = [], files = [] } = input;
  const literals = (statementsOf(input).match(LITERAL) ?? []).map((literal) =>
    literal.replace(/^(["'])(.*)\1$/s, '$2'),
  );
  const values = args.filter((arg) => !files.some(({ name }) => name === arg));
  return [...literals, ...values, ...files.map(({ text }) => text), stdinOf(input)].join(' ').match(DATUM) ?? [];
}

function fits(input: Input, most: { items: number; chars: number }): boolean {
  const data = dataOf(input).map((datum) => datum.replace(/^(true|false)$/i, '1'));
  return data.length <= most.items && data.join('').length <= most.chars;
}

export const isSmall = (input: Input): boolean => fits(input, SMALL);

export function isTiny(input: Input): boolean {
  return fits(input, TINY) && !dataOf(input).some((datum) => Math.abs(Number(datum)) > TINY.number);
}

function isWithin(text: string, most: { lines: number; chars: number }): boolean {
  return text.length <= most.chars && text.trimEnd().split('\n').length <= most.lines;
}

export function isShowable(input: Input): boolean {
  const text = describeInput(input);
  const most = text === input.text ? SHOWN : SHOWN_IN_PARTS;
  const files = input.files ?? [];
  const hasShortFiles = files.length <= FILES.count && files.every((file) => isWithin(file.text, FILES));
  return isWithin(text, most) && hasShortFiles;
}

function weightOf(datum: string): number {
  if (!/^-?\d/.test(datum)) return [...datum].reduce((sum, letter) => sum + (letter.charCodeAt(0) % 32), 0);
  const isRound = /^-?\d0+$/.test(datum);
  return (Math.abs(Number(datum)) || ZERO_WEIGHT) / (isRound ? 2 : 1);
}

/** The length of its text, and as a fraction that breaks ties, how large its numbers and how late its letters are. */
export function sizeOf(input: Input): number {
  const weight = dataOf(input).reduce((sum, datum) => sum + weightOf(datum), 0);
  return describeInput(input).trimEnd().length + weight / (weight + 1);
}
