/** Where only tests with no failing check are left, screening can rule edits out, and grading alone can find the one. */
import { improves } from '../../problem/index.js';
import { routineAt } from '../../program/index.js';
import { codeOf } from '../files/context.js';
import { type Candidate, candidateOf, runOn, total } from './candidate.js';
import { firstGainingMend } from './check-mends.js';
import type { Exploration } from './exploration.js';
import { type Confirmed, offerOf, versionsOf } from './offer.js';
import type { Proposal } from './proposal-queue.js';
import type { Verifier } from './verifier.js';

/** Edits that are built, and of those the likeliest that are run on every check, in a language of ordinary pace. */
const LISTED = 300;
const SCREENED = 120;
/** Tokens: about a line. */
const MAX_COST = 16;
/** Bounds the work, however far off the deadline is. */
const MAX_GRADINGS = 40;
/** How much likelier an edit is in a function that a failing test names, and if it mends extra tests. */
const FAVOUR = { named: 4, mendsExtras: 8 };

/** The edits that break no check, the likeliest first. */
async function harmlessEdits({ task, program }: Verifier, root: Exploration): Promise<Candidate[]> {
  const failing = task.calibration.doubts.unseen.flatMap((test) => task.problem.tests[test] ?? []);
  const named = new Set(failing.map(codeOf).join('\n').split(/\W+/));
  const likelihoodOf = ({ weight, pieces }: Proposal): number =>
    weight * (pieces.some(({ start }) => named.has(routineAt(program, start)?.name || ' ')) ? FAVOUR.named : 1);
  await root.propose();
  await root.widen(LISTED * task.effort.scale, MAX_COST + 1);
  const likeliest = root.usable
    .toSorted((a, b) => likelihoodOf(b) - likelihoodOf(a))
    .slice(0, SCREENED * task.effort.scale)
    .map((edit) => candidateOf([edit]));
  const { checks, extras } = task;
  const ran = await runOn(root.screener, likeliest, checks);
  const harmless = ran.filter((candidate) => total(candidate, checks) === checks.length);
  const own = total(root.original, extras);
  if (own < extras.length) await runOn(root.screener, harmless, extras);
  const promiseOf = (candidate: Candidate): number =>
    likelihoodOf(candidate.edits[0] as Proposal) * (total(candidate, extras) > own ? FAVOUR.mendsExtras : 1);
  return harmless.sort((a, b) => promiseOf(b) - promiseOf(a));
}

/** One natural edit that the framework sees to pass a further test and break none. */
export async function stepByGrading(verifier: Verifier): Promise<Confirmed | null> {
  const { task, root, appraiser, grade: before } = verifier;
  if (!root || !task.failsUnseenOnly(root.original.credits)) return null;
  // State that one test leaves for the next shows in no check, and a blind edit may gain a test by accident.
  const mend = await firstGainingMend(task, verifier.program, before);
  if (mend) return mend;
  for (const candidate of (await harmlessEdits(verifier, root)).slice(0, MAX_GRADINGS)) {
    if (task.outOfTime) break;
    const [offer] = versionsOf(task, appraiser, offerOf(task, root, candidate));
    if (!offer || offer.flaws.length > 0 || offer.foreign || !task.mayShow(offer.code)) continue;
    const { mask } = await task.verdictsOn(offer.code);
    if (mask !== null && improves(before.mask, mask)) return { ...offer, mask };
  }
  return null;
}
