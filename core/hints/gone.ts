import { type Reply, say } from '../common/index.js';
import { allCauses, type Diagnosis } from '../diagnosis/index.js';
import { gained, passesAll } from '../problem/index.js';
import { mistakeOf } from './causes/catalogue.js';
import type { Annotated } from './notes/show.js';

/** Every test passes, or at least each one that the step was seen to turn, and the same mistake is not found again. */
function hasGone(before: Diagnosis, after: Diagnosis): boolean {
  const [was, mended, is] = [before.grade.mask, before.repair?.step.mask, after.grade.mask];
  if (was === null || is === null) return false;
  if (passesAll(is)) return after.finding === null;
  const turned = mended ? gained(was, mended) : [];
  const isStillFound = mistakeOf(after)?.cause === mistakeOf(before)?.cause;
  return turned.length > 0 && turned.every((test) => gained(was, is).includes(test)) && !isStillFound;
}

/** One line on what the bug of an earlier submission was. Empty unless the later one shows that it has gone. */
export function whatItWas(before: Diagnosis, after: Annotated): Reply {
  const { finding, repair } = before;
  const cause = mistakeOf(before)?.cause ?? '';
  const name = after.wordings?.[cause]?.name ?? allCauses()[cause]?.name;
  // A comparison names only where a run goes wrong, and a function that is not written yet is no bug.
  const isBug = finding?.evidence?.kind !== 'difference' && finding?.cause !== 'not-started' && !repair?.step.doubtful;
  if (!name || !isBug || !hasGone(before, after)) return [];
  return say(`That bug is gone. What it was: ${name.charAt(0).toLowerCase()}${name.slice(1)}.`);
}
