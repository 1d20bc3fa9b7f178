/** What came of the hints, from each student's run of submissions to a problem. Pure. */
import { countPassed, passesAll } from '../grading/mask.js';
import { LEVELS, type Level } from '../hints/level.js';
import type { Graded } from '../store/activity.js';

/** How the next submission did: it passed more tests, as many or fewer, or has not come. */
export const SEQUELS = ['better', 'same', 'worse', 'none'] as const;
export type Sequel = (typeof SEQUELS)[number];

/** A student's failing submissions to a problem, from the first that did as well as any of them. */
export interface Rut {
  since: number;
  submissions: number;
  /** The tests that the best of them passes, and the highest rung shown for any. */
  best: number;
  height: number;
  last: Graded;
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
  /** Those not yet left. */
  ruts: Rut[];
}

export function recordOf<Key extends string, T>(keys: readonly Key[], make: () => T): Record<Key, T> {
  return Object.fromEntries(keys.map((key) => [key, make()])) as Record<Key, T>;
}

/** A program that compiles is further on than one that does not, even if it passes nothing. */
const scoreOf = ({ mask }: Graded): number => (mask === null ? -1 : countPassed(mask));

function sequelOf(before: Graded, after: Graded): Sequel {
  const gain = scoreOf(after) - scoreOf(before);
  if (gain > 0 || passesAll(after.mask)) return 'better';
  return gain === 0 ? 'same' : 'worse';
}

/** The rut that a student is in after a failing submission. */
function deepen(rut: Rut | undefined, last: Graded): Rut {
  const height = last.height ?? -1;
  if (!rut || scoreOf(last) > rut.best)
    return { since: last.submittedAt, submissions: 1, best: scoreOf(last), height, last };
  return { ...rut, submissions: rut.submissions + 1, height: Math.max(rut.height, height), last };
}

/** `submissions` come oldest first. */
export function followProgress(submissions: Iterable<Graded>, isUnhinted: (id: number) => boolean): Progress {
  const sequels = recordOf(LEVELS, () => recordOf(SEQUELS, () => 0));
  const unstuck = recordOf(LEVELS, () => 0);
  const counts = { submissions: 0, failing: 0 };
  const unhinted: Progress['unhinted'] = new Map();
  const students = new Set<number>();
  const ruts = new Map<string, Rut>();

  function countSequel({ height }: Graded, sequel: Sequel): void {
    const level = LEVELS[height ?? -1];
    if (level) sequels[level][sequel]++;
  }

  for (const submission of submissions) {
    const { id, studentId, problemId, mask, height } = submission;
    const key = `${studentId} ${problemId}`;
    const rut = ruts.get(key);
    counts.submissions++;
    students.add(studentId);
    if (rut) {
      countSequel(rut.last, sequelOf(rut.last, submission));
      const level = LEVELS[rut.height];
      if (level && (passesAll(mask) || scoreOf(submission) > rut.best)) unstuck[level]++;
    }
    if (passesAll(mask)) {
      ruts.delete(key);
      continue;
    }
    ruts.set(key, deepen(rut, submission));
    counts.failing++;
    // Any rung above the lowest came from a checked step.
    if (!height && isUnhinted(id)) {
      unhinted.set(problemId, { count: (unhinted.get(problemId)?.count ?? 0) + 1, submissionId: id });
    }
  }
  for (const { last } of ruts.values()) countSequel(last, 'none');
  return { ...counts, students: students.size, unhinted, sequels, unstuck, ruts: [...ruts.values()] };
}
