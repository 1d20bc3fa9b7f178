/**
 * A step that turns no test, but gets more of the output right before the first mistake. With neither a fix nor a test
 * to vouch for it, it must be small and natural, and do good on several inputs and harm on none.
 */
import type { Run } from '../../../sandboxes/sandbox.js';
import { grade, passes, type Test } from '../../problem/index.js';
import { drawsNewWarning } from '../evidence/native/warnings.js';
import { type Candidate, spread } from './candidate.js';
import { rightWords } from './credit.js';
import type { Exploration } from './exploration.js';
import { type Appraised, type Confirmed, offerOf, priceOf, versionsOf } from './offer.js';
import type { RepairTask } from './task.js';
import type { Verifier } from './verifier.js';

/** Tokens: about a line, and hardly odd at all. */
const MAX = { cost: 16, oddness: 2 };
/** Candidates that are run again, in a language of ordinary pace, and the extra tests that they are run on. */
const SHORTLIST = 12;
const EXTRA_TESTS = 30;
/** This comes after the search. */
const TIME_MS = 700;
const MAX_CONFIRMATIONS = 2;
const MIN_INPUTS = 3;
/** Of the failing inputs, the share that a step must help; more where the program has little that it could spoil. */
const MIN_SHARE = { opposed: 0.2, unopposed: 0.7 };

/** How far a run gets before its first mistake. */
function reach({ problem }: RepairTask, test: Test, run: Run): number {
  return passes(test, run, problem) ? Number.POSITIVE_INFINITY : rightWords(run.output, test.expected);
}

/** The share of the failing inputs that a change helps, or 0 if it does harm or may well be chance. */
function progressOf(task: RepairTask, tests: readonly number[], own: readonly Run[], edited: readonly Run[]): number {
  const reaches = (runs: readonly Run[]) =>
    runs.map((run, i) => reach(task, task.tests[tests[i] as number] as Test, run));
  const [before, after] = [reaches(own), reaches(edited)];
  const gains = before.flatMap((words, i) => (words === after[i] ? [] : (after[i] as number) - words));
  const stops = own.some(({ ending }, i) => ending === 'finished' && edited[i]?.ending !== ending);
  if (stops || gains.length < MIN_INPUTS || gains.some((gain) => gain < 0)) return 0;
  const share = gains.length / before.filter(Number.isFinite).length;
  const isOpposed = before.filter((words) => words > 0).length >= tests.length / 2;
  return share >= MIN_SHARE[isOpposed ? 'opposed' : 'unopposed'] ? share : 0;
}

/** Single edits that help the failure which the student is shown. */
function shortlistOf({ found, original, screener }: Exploration, shown: number): Candidate[] {
  const promise = ({ score, cost }: Candidate): number => (score - original.score) / (cost + MAX.cost);
  return found
    .filter(({ edits, cost }) => edits.length === 1 && cost <= MAX.cost)
    .filter(({ credits }) => (credits[shown] ?? 0) > (original.credits[shown] ?? 0))
    .sort((a, b) => promise(b) - promise(a))
    .slice(0, SHORTLIST * screener.task.effort.scale);
}

async function offersOf({ task, appraiser }: Verifier, root: Exploration, shown: number): Promise<Appraised[]> {
  const shortlist = shortlistOf(root, shown);
  if (shortlist.length === 0) return [];
  const tests = [...task.official, ...spread(task.extras, EXTRA_TESTS)];
  const candidates = [[], ...shortlist.map(({ edits }) => edits)];
  const [own, ...edited] = await root.screener.screen(candidates, tests, task.work.spent + TIME_MS);
  return shortlist
    .flatMap((candidate, i) => {
      const share = own ? progressOf(task, tests, own, edited[i] ?? own) : 0;
      const [offer] = share > 0 ? versionsOf(task, appraiser, offerOf(task, root, candidate)) : [];
      return offer ? { offer, merit: share / (priceOf(offer) + MAX.cost) } : [];
    })
    .filter(({ offer }) => !offer.ruledOut && !offer.foreign && offer.oddness <= MAX.oddness)
    .sort((a, b) => b.merit - a.merit)
    .flatMap(({ offer }) => (task.mayShow(offer.code) ? offer : []));
}

/** Confirmed with the real toolchain, on the failing test that the student is shown. */
export async function nearerStep(verifier: Verifier): Promise<Appraised<Confirmed & { nearer: true }> | null> {
  const { task, root } = verifier;
  const { mask, failure } = verifier.grade;
  // A value is right or wrong as a whole, and a validator may accept other outputs than the expected one.
  if (!root || !failure || failure.test.input.kind === 'call' || task.problem.validator) return null;
  const { test, run, number } = failure;
  // Almost any print gets further than none.
  if (run.output.trim() === '') return null;
  for (const offer of (await offersOf(verifier, root, number - 1)).slice(0, MAX_CONFIRMATIONS)) {
    const after = await grade(task.sandbox, task.problem, offer.code);
    if (after.mask !== mask || after.skipped || after.failure?.number !== number) continue;
    if (reach(task, test, after.failure.run) <= reach(task, test, run)) continue;
    if (!(await drawsNewWarning(task, offer.code, [test.input]))) return { ...offer, mask, nearer: true };
  }
  return null;
}
