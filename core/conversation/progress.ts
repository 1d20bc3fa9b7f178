import type { Language } from '../../sandboxes/sandbox.js';
import { countPassed, passesAll } from '../grading/mask.js';
import { essence } from '../paste/lexemes.js';
import type { Analysis } from '../repair/repair.js';
import type { Move } from './policy.js';

export interface Analysed {
  code: string;
  analysis: Analysis;
}

/** What a new submission is, beside the one before it. */
export function moveBetween(before: Analysed | undefined, after: Analysed, language: Language): Move {
  if (!before) return 'start';
  const [was, now] = [before.analysis, after.analysis];
  const program = essence(after.code, language);
  if (program === essence(before.code, language) && was.grade.mask === now.grade.mask) return 'again';

  const progressed =
    passesAll(was.grade.mask) ||
    countPassed(now.grade.mask) > countPassed(was.grade.mask) ||
    (was.grade.mask === null && now.grade.mask !== null) ||
    // A step can be right and still turn no test.
    (was.repair !== null && program === essence(was.repair.step.code, language)) ||
    (now.repair?.stepsLeft ?? Number.POSITIVE_INFINITY) < (was.repair?.stepsLeft ?? 0);
  return progressed ? 'start' : 'edit';
}
