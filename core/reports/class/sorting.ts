/** Which groups a request belongs to, and what each is called. */
import { describeMistake, isHinted, isNamedMistake, isVagueMistake, type Wordings } from '../../hints/index.js';
import { type Problem, passesAll, testLabel } from '../../problem/index.js';
import type { Attempt, Suite } from '../../store/index.js';
import { failedToday } from '../review/failed-tests.js';

/**
 * - `mistake`: programs with one named mistake
 * - `unnamed`: programs that got a checked hint, though the mistake has no name
 * - `unhelped`: programs that got no checked hint
 * - `unhelpful`: hints on one mistake that were rated so
 * - `question`: words that were not understood
 */
export const GROUP_KINDS = ['mistake', 'unnamed', 'unhelped', 'unhelpful', 'question'] as const;
export type GroupKind = (typeof GROUP_KINDS)[number];

/** What a group's requests share within their problem. */
export interface Heading {
  kind: GroupKind;
  /** As `mistakeOf` gives it. */
  mistake: string | null;
  /** The first test that they fail, by its place among today's from 1. */
  test: number | null;
}

/** Tells a group from the others of its problem, and may go in an address. */
export const keyOf = ({ kind, mistake, test }: Heading): string => `${kind}:${test ?? mistake ?? ''}`;

/** Finds the first of today's tests that a program failed, whichever tests it was run on. */
export function firstFailure(problem: Problem, suites: Map<number, Suite>): (attempt: Attempt) => number | null {
  const failed = failedToday(problem, suites);
  return (attempt) => (failed(attempt)[0] ?? -1) + 1 || null;
}

/** A program with a named mistake and no hint is in two groups. One with no name is known by how it fails. */
export function headingsOf(attempt: Attempt, failed: (attempt: Attempt) => number | null): Heading[] {
  const { mask, mistake, outcome } = attempt;
  if (passesAll(mask)) return [];
  const isNamed = mistake !== null && isNamedMistake(mistake);
  if (isNamed && outcome !== 'none') return [{ kind: 'mistake', mistake, test: null }];
  const kind = outcome === null || isHinted(outcome) ? 'unnamed' : 'unhelped';
  const test = mistake === null || isVagueMistake(mistake) ? failed(attempt) : null;
  const own: Heading = { kind, mistake: test === null ? mistake : null, test };
  return isNamed ? [{ ...own, kind: 'mistake' }, own] : [own];
}

const OPENINGS = {
  unnamed: 'Hinted, with no name for the mistake',
  unhelped: 'No checked hint',
  unhelpful: 'Hints rated unhelpful',
  question: 'Questions that Rung did not understand',
};

export function summaryOf({ kind, mistake, test }: Heading, { tests }: Problem, wordings: Wordings): string {
  const name = mistake === null ? null : describeMistake(mistake, wordings);
  if (kind === 'mistake') return name ?? '';
  const failing = test === null ? undefined : tests[test - 1];
  const detail = failing && test ? `test ${testLabel(failing, test)} is the first that fails` : name;
  return detail ? `${OPENINGS[kind]}: ${detail.charAt(0).toLowerCase()}${detail.slice(1)}` : OPENINGS[kind];
}
