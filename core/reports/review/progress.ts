/** What came of the hints, from each student's run of submissions to a problem. Pure. */

import { LEVELS, type Level } from '../../common/index.js';
import { passesAll } from '../../problem/index.js';
import type { Graded } from '../../store/index.js';
import type { Comparer } from './comparison.js';

/** How the next submission did: it passed more tests, as many or fewer, or has not come. */
export const SEQUELS = ['better', 'same', 'worse', 'none'] as const;
export type Sequel = (typeof SEQUELS)[number];

/** A student's failing submissions to a problem that they have not solved, from the first that did as well as any. */
export interface Rut {
  since: number;
  submissions: number;
  /** The highest rung shown for any of them. */
  height: number;
  best: Graded;
  last: Graded;
}

/** Where a student stands on a problem after a submission. They are in a rut unless they have solved it. */
interface Standing {
  last: Graded;
  rut?: Rut;
  solution?: Graded;
}

export interface Progress {
  students: number;
  submissions: number;
  failing: number;
  /** The failing submissions for which no checked hint was found, by problem: how many, and the latest. */
  unhinted: Map<number, { count: number; submissionId: number }>;
  /** By the highest rung shown for a failing submission. */
  sequels: Record<Level, Record<Sequel, number>>;
  /** How often a student beat their best, by the highest rung that it took. */
  unstuck: Record<Level, number>;
  /** Those not yet left, in the order in which the students took the problems up. */
  ruts: Rut[];
}

export function recordOf<Key extends string, T>(keys: readonly Key[], make: (key: Key) => T): Record<Key, T> {
  return Object.fromEntries(keys.map((key) => [key, make(key)])) as Record<Key, T>;
}

const sequelOf = (gain: number): Sequel => (gain > 0 ? 'better' : gain < 0 ? 'worse' : 'same');

/** The rut that a student is in after a failing submission, which gained this much on their best. */
function deepen(rut: Rut | undefined, last: Graded, gain = 0): Rut {
  const height = last.height ?? -1;
  if (!rut || gain > 0) return { since: last.submittedAt, submissions: 1, height, best: last, last };
  // Of two that are as good, the later was run on the newer tests.
  const best = gain < 0 ? rut.best : last;
  return { since: rut.since, submissions: rut.submissions + 1, height: Math.max(rut.height, height), best, last };
}

/** Trying other ideas after solving a problem is not being stuck, until it has a test that the solution never met. */
function advance(before: Standing | undefined, last: Graded, gain: number | undefined, comparer: Comparer): Standing {
  if (passesAll(last.mask)) return { last, solution: last };
  if (before?.solution && comparer.covers(before.solution, last)) return { last, solution: before.solution };
  return { last, rut: deepen(before?.rut, last, gain) };
}

/**
 * Each thread is one student's submissions to one problem, oldest first. Those before `from` are not counted, but later ones are
 * measured against them.
 */
export function followProgress(threads: Iterable<readonly Graded[]>, from: number, comparer: Comparer): Progress {
  const sequels = recordOf(LEVELS, () => recordOf(SEQUELS, () => 0));
  const unstuck = recordOf(LEVELS, () => 0);
  const counts = { submissions: 0, failing: 0 };
  const unhinted: Progress['unhinted'] = new Map();
  const students = new Set<number>();
  const open: { firstId: number; rut: Rut }[] = [];

  function countSequel(last: Graded, next: Graded | undefined): void {
    const level = LEVELS[last.height ?? -1];
    if (!level || passesAll(last.mask)) return;
    const gain = next && comparer.gain(last, next);
    if (!next) sequels[level].none++;
    else if (gain !== undefined) sequels[level][sequelOf(gain)]++;
  }

  function countSubmission({ id, studentId, problemId, mask, outcome }: Graded): void {
    counts.submissions++;
    students.add(studentId);
    if (!passesAll(mask)) counts.failing++;
    if (outcome !== 'none' && outcome !== 'place') return;
    const { count, submissionId } = unhinted.get(problemId) ?? { count: 0, submissionId: id };
    unhinted.set(problemId, { count: count + 1, submissionId: Math.max(submissionId, id) });
  }

  function follow(before: Standing | undefined, submission: Graded): Standing {
    const gain = before?.rut && comparer.gain(before.rut.best, submission);
    if (submission.submittedAt >= from) {
      countSubmission(submission);
      if (before) countSequel(before.last, submission);
      const level = before?.rut && LEVELS[before.rut.height];
      if (level && (gain ?? 0) > 0) unstuck[level]++;
    }
    return advance(before, submission, gain, comparer);
  }

  for (const thread of threads) {
    const [first, standing] = [thread[0], thread.reduce<Standing | undefined>(follow, undefined)];
    if (!first || !standing) continue;
    if (standing.last.submittedAt >= from) countSequel(standing.last, undefined);
    if (standing.rut) open.push({ firstId: first.id, rut: standing.rut });
  }
  const ruts = open.sort((a, b) => a.firstId - b.firstId).map(({ rut }) => rut);
  return { ...counts, students: students.size, unhinted, sequels, unstuck, ruts };
}
