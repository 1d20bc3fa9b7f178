/** The ways in which past students went from one mask to a better one. */

import { differing, improves, passesAll } from '../grading/mask.js';
import type { Mask } from '../problem.js';
import type { PastEdit } from './edits.js';

export interface Transition {
  from: Mask;
  to: Mask;
  students: number;
}

/** The commonest are kept, so that a request takes no longer however much history there is. */
const MAX_TRANSITIONS = 500;
/** Many masks are met only once. So a past one counts for another, by this factor for each test on which they differ. */
const LIKENESS = 0.2;

export function transitionsIn(edits: readonly PastEdit[]): Transition[] {
  const found = new Map<string, { from: Mask; to: Mask; students: Set<string> }>();
  for (const { student, before, after } of edits) {
    if (!improves(before.mask, after.mask)) continue;
    const key = `${before.mask} ${after.mask}`;
    const students = (found.get(key)?.students ?? new Set<string>()).add(student);
    found.set(key, { from: before.mask, to: after.mask, students });
  }
  return [...found.values()]
    .map(({ from, to, students }) => ({ from, to, students: students.size }))
    .sort((a, b) => b.students - a.students)
    .slice(0, MAX_TRANSITIONS);
}

/** The mask after gaining the tests that the transition gained. */
function carried(mask: Mask, { from, to }: Transition): Mask {
  return [...mask].map((mark, test) => (from[test] === to[test] ? mark : '1')).join('');
}

/** About how many students have made this move. */
export function precedentFor(transitions: readonly Transition[], from: Mask, to: Mask): number {
  return transitions.reduce(
    (sum, past) => sum + past.students * LIKENESS ** (differing(from, past.from) + differing(to, carried(from, past))),
    0,
  );
}

/** The masks that students in this position most often reached next, likeliest first. Passing everything comes last. */
export function wantedMasks(transitions: readonly Transition[], mask: Mask): Mask[] {
  const weights = new Map<Mask, number>();
  for (const past of transitions) {
    const next = carried(mask, past);
    if (next === mask || passesAll(next)) continue;
    weights.set(next, (weights.get(next) ?? 0) + past.students * LIKENESS ** differing(mask, past.from));
  }
  return [...[...weights].sort((a, b) => b[1] - a[1]).map(([next]) => next), '1'.repeat(mask.length)];
}
