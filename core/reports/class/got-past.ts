/** Whether a student has left a mistake behind. */
import { isNamedMistake, isSameMistake } from '../../hints/index.js';
import { countPassed, passesAll } from '../../problem/index.js';
import type { Attempt } from '../../store/index.js';
import type { Comparer } from '../review/comparison.js';

const nameOf = ({ mistake }: Attempt): string | null => (mistake !== null && isNamedMistake(mistake) ? mistake : null);

/**
 * Judges a student's submission by their later ones among `attempts`, which are of one problem and come oldest first.
 * They got past it if one of those passes, or if the latest is rid of the mistake and is no worse. Where either has no
 * named mistake, nothing shows that it is gone, so the latest must pass more tests.
 */
export function judgeBy(attempts: readonly Attempt[], comparer: Comparer): (stuck: Attempt) => boolean {
  const [latest, lastPass] = [new Map<number, Attempt>(), new Map<number, number>()];
  for (const attempt of attempts) {
    latest.set(attempt.studentId, attempt);
    if (passesAll(attempt.mask)) lastPass.set(attempt.studentId, attempt.id);
  }

  /** The comparer reads both programs, which is needed only where the tests have changed. */
  function gain(before: Attempt, after: Attempt): number | undefined {
    const isPlain = before.suiteId !== null && before.suiteId === after.suiteId && before.mask && after.mask;
    return isPlain ? countPassed(after.mask) - countPassed(before.mask) : comparer.gain(before, after);
  }

  return (stuck) => {
    if ((lastPass.get(stuck.studentId) ?? 0) > stuck.id) return true;
    const last = latest.get(stuck.studentId);
    if (!last || last.id <= stuck.id) return false;
    const [was, is] = [nameOf(stuck), nameOf(last)];
    if (was && is && isSameMistake(was, is)) return false;
    return (gain(stuck, last) ?? -1) >= (was && is ? 0 : 1);
  };
}
