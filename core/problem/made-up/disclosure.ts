/** Made-up inputs descend from the tests, so one may still hold what a hidden test does. */
import type { Input } from '../../../sandboxes/sandbox.js';
import { DATA_LITERAL } from '../../program/index.js';
import { describeInput, statementsOf } from '../describe-input.js';
import { MAX_INPUT_LENGTH } from '../extra-tests/candidates.js';
import { checksOf } from '../extra-tests/read-checks.js';
import { withoutBlanks } from '../grading/failure-kind.js';
import type { Problem } from '../problem.js';
import { dataOf } from './size.js';

/** Characters. A shorter word or number is in some hidden test by chance, and tells nothing of it. */
const MIN_SECRET_CHARS = 3;
/** A longer word or number is known by any piece of this length. */
const PIECE_CHARS = 4;
/** So many values in a row are a passage of a test, however common each is. */
const PASSAGE_ITEMS = 5;
/** Having this share of a test's values, in any order, is having the test. */
const MOST = { share: 0.75, items: 3 };

const STRINGS = new RegExp(DATA_LITERAL, 'gs');
const KEYWORD = /^(true|false|none|null)$/;

function windows(items: readonly string[], width: number, separator: string): string[] {
  const count = Math.max(0, items.length - width + 1);
  return Array.from({ length: count }, (_, start) => items.slice(start, start + width).join(separator));
}

function valuesOf(input: Input): string[] {
  return dataOf(input).map((datum) => (/^-?\d+\.\d+$/.test(datum) ? String(Number(datum)) : datum.toLowerCase()));
}

/** All by which some values could be recognised. */
function marksOf(values: readonly string[]): string[] {
  const words = values.map((value) => value.replace(/^-/, '')).filter(({ length }) => length >= MIN_SECRET_CHARS);
  const pieces = words.flatMap((word) => windows([...word], Math.min(word.length, PIECE_CHARS), ''));
  return [...pieces, ...windows(values, PASSAGE_ITEMS, ' ')];
}

/** The names in a call or a snippet. One may stand for a hidden test's data. */
function namesIn(input: Input): string[] {
  return (
    statementsOf(input)
      .toLowerCase()
      .match(/\p{L}{3,}/gu) ?? []
  );
}

/** What it does, whatever its data. Null for a plain input, which has only its data to keep secret. */
function procedureOf(input: Input): string | null {
  const { setup, helpers, raises } = input.kind === 'call' ? input : {};
  const { files, written, seed } = input;
  if (!setup && !helpers?.length && !raises && !files && !written && seed === undefined) return null;
  const names = statementsOf(input)
    .replace(STRINGS, '')
    .match(/\b(?!(true|false)\b)[a-z_]\w*/gi);
  return JSON.stringify([names, helpers, raises, files?.map(({ name }) => name), written, seed]);
}

/** A variation on a test often moves a number by one. */
function withNeighbours(values: readonly string[]): string[] {
  const numbers = values.filter((value) => /^-?\d{3,15}$/.test(value)).map(Number);
  return [...marksOf(values), ...numbers.flatMap((number) => marksOf([String(number - 1), String(number + 1)]))];
}

function holdsMostOf(values: readonly string[], test: readonly string[]): boolean {
  const left = [...values];
  const shared = test.filter((value) => left.includes(value) && left.splice(left.indexOf(value), 1)).length;
  return shared >= Math.max(MOST.items, MOST.share * test.length);
}

/** The same whatever the spacing, the kind of brackets and quotes, and the way in which a number is written. */
function outlineOf(input: Input): string {
  const whole = describeInput(input);
  const text = input.kind === 'stdin' ? whole : whole.replace(/[()[\]{}"',;]/g, '');
  return withoutBlanks(text.replace(/\d+\.\d+/g, (number) => String(Number(number))));
}

/**
 * Gives a test of whether an input is a hidden test, holds most of one, or has a word, a number, a passage or a set-up that
 * is only in hidden tests. What the student wrote excuses nothing here, since it would let them ask after any word.
 */
export function disclosureCheck({ title, statement, reference, tests }: Problem): (input: Input) => boolean {
  const inputs = (shown: boolean): Input[] =>
    tests.flatMap((test) => (test.public === shown ? checksOf(test).map(({ input }) => input) : []));
  // Nothing is derived from a longer test, and it has most short numbers by chance.
  const isRead = (input: Input): boolean => withoutBlanks(describeInput(input)).length <= MAX_INPUT_LENGTH;
  const hidden = inputs(false).filter(isRead);
  const prose = [title, statement, reference].map((text): Input => ({ kind: 'stdin', text }));
  const open = new Set([...prose, ...inputs(true).filter(isRead)].map(valuesOf).flatMap(withNeighbours));
  const values = hidden.map(valuesOf);
  const secret = new Set(
    values.flatMap(withNeighbours).filter((mark) => !open.has(mark) && !/^10+$/.test(mark) && !KEYWORD.test(mark)),
  );
  const told = [title, statement, reference, ...inputs(true).filter(isRead).map(describeInput)].join(' ').toLowerCase();
  const secretNames = new Set(hidden.flatMap(namesIn).filter((name) => !told.includes(name) && !KEYWORD.test(name)));
  const procedures = new Set([null, ...inputs(true).map(procedureOf)]);
  const outlines = new Set(hidden.map(outlineOf));

  return (input) => {
    const own = valuesOf(input);
    return (
      !procedures.has(procedureOf(input)) ||
      outlines.has(outlineOf(input)) ||
      namesIn(input).some((name) => secretNames.has(name)) ||
      marksOf(own).some((mark) => secret.has(mark)) ||
      values.some((test) => holdsMostOf(own, test))
    );
  };
}
