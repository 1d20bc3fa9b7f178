/** A step with no fix behind it has to show by itself that it is on the road to a right program. */
import type { Run } from '../../../sandboxes/sandbox.js';
import { spread, tradesInputs } from './candidate.js';
import { editBetween } from './hunks.js';
import { type Appraised, byPrice } from './offer.js';
import { NOT_RUN, type Screener } from './screener.js';
import type { RepairTask } from './task.js';

/** Tokens. Anything odder gains its test by luck more often than not. */
const MAX_ODDNESS = 2;
/** Inputs that a step must mend for each that it breaks. Some passed only because two bugs cancelled. */
const MENDED_PER_BROKEN = 4;
/** Where this many extra inputs fail, a change that mends next to none of them is a special case for one test. */
const MANY_FAILING = 10;
const MIN_MENDED = 2;
/** Tokens that a step may be dearer by if it mends every failing input. */
const WORTH_OF_ALL = 12;
/** A slip as common as this needs no more if its mend passes every test, and so has broken no other input. */
const FINISHING_WEIGHT = 0.1;
/** Tokens. A change as likely as this is what the nearest correct programs all have, however few inputs it mends. */
const PLAINLY_RIGHT = -3;
/** Where extra tests only advise: how many of them a step is run on, and how many steps are. */
const ADVISING_EXTRAS = 60;
const MAX_ADVISED = 5;
/** The least likely slip whose mend may be a step by its aim alone. */
const AIMED_WEIGHT = 0.05;
/** The less common the slip, the more of the failing inputs its mend has to put right. */
const CONVINCING = [
  { weight: 1, share: 0.2 },
  { weight: 0.3, share: 0.4 },
  { weight: 0.05, share: 0.7 },
];

/** The share of the failing inputs that a step mends, or null if it is no progress. Both lists say which inputs pass. */
export function progress(before: readonly boolean[], after: readonly boolean[], official: number): number | null {
  const count = (was: boolean, is: boolean, from = 0): number =>
    before.filter((passed, test) => test >= from && passed === was && after[test] === is).length;
  const [mended, broken] = [count(false, true), count(true, false)];
  const mendedExtras = count(false, true, official);
  const isSpecialCase = mendedExtras < MIN_MENDED && mendedExtras + count(false, false, official) >= MANY_FAILING;
  // A student stops once every test passes, so then nothing that was right may have gone wrong.
  const allowed = after.slice(0, official).every(Boolean) ? 0 : mended / MENDED_PER_BROKEN;
  return mended === 0 || broken > allowed || isSpecialCase ? null : mended / (mended + count(false, false));
}

/** Null for a step that may well help by luck. Its line is then as likely to be right as wrong, and is not told. */
function convincingShare(
  { oddness, weight = 0 }: Appraised,
  before: readonly boolean[],
  after: readonly boolean[],
  official: number,
): number | null {
  const share = progress(before, after, official);
  if (oddness <= PLAINLY_RIGHT && before.every((passed, test) => !passed || after[test])) return share ?? 0;
  const finishes = after.slice(0, official).every(Boolean) && weight >= FINISHING_WEIGHT;
  const convinces = share !== null && CONVINCING.some((least) => share >= least.share && weight >= least.weight);
  return finishes || convinces ? share : null;
}

/**
 * With two bugs, the mend of one may turn few of a suite's failing tests. It then shows itself by its aim: it puts
 * right at least half of the answers that it changes, and breaks none.
 */
function isWellAimed(task: RepairTask, { weight = 0 }: Appraised, own: readonly Run[], runs: readonly Run[]): boolean {
  const changed = task.checks.filter(
    (test) => runs[test]?.output !== own[test]?.output || runs[test]?.ending !== own[test]?.ending,
  );
  const passing = (some: readonly Run[]): number =>
    changed.filter((test) => task.credit(test, some[test] as Run) === 1).length;
  return weight >= AIMED_WEIGHT && changed.length > 0 && passing(own) === 0 && 2 * passing(runs) >= changed.length;
}

/** Each one's credits on the extra tests, with holes where it has not run. */
async function creditsOnExtras(screener: Screener, offers: readonly Appraised[]): Promise<number[][]> {
  const { task, program } = screener;
  const tests = spread(task.extras, ADVISING_EXTRAS);
  const edits = offers.map(({ code }) => [editBetween(program.source, code)]);
  const results = tests.length > 0 ? await screener.screen(edits, tests) : [];
  return offers.map((_, i) => {
    const credits: number[] = [];
    results[i]?.forEach((run, j) => {
      credits[tests[j] as number] = task.credit(tests[j] as number, run);
    });
    return credits;
  });
}

/** Those that look natural and help on other inputs too, the best first. */
export async function soundPartials(screener: Screener, offers: readonly Appraised[]): Promise<Appraised[]> {
  const { task, program } = screener;
  const natural = offers.filter(({ oddness, foreign }) => oddness <= MAX_ODDNESS && !foreign).sort(byPrice);
  if (natural.length === 0) return [];
  const edits = natural.map(({ code }) => [editBetween(program.source, code)]);
  const tests = task.extrasAdvise ? task.checks : task.everyTest;
  const [own, ...others] = task.calibration.isWasteful
    ? [tests.map(() => NOT_RUN), ...(await screener.screen(edits, tests))]
    : await screener.screen([[], ...edits], tests);
  const passesIn = (runs: Run[]): boolean[] => runs.map((run, test) => task.credit(test, run) === 1);
  const helpful = natural
    .flatMap((offer, i) => {
      const runs = others[i];
      if (!own || !runs) return [];
      // What passes the whole suite and is no fix does harm on other inputs.
      if (task.extrasAdvise && passesIn(runs).every(Boolean) && task.calibration.doubts.unseen.length === 0) return [];
      const share = convincingShare(offer, passesIn(own), passesIn(runs), task.checks.length);
      if (share === null && !(task.extrasAdvise && isWellAimed(task, offer, own, runs))) return [];
      return { offer: { ...offer, oddness: offer.oddness - WORTH_OF_ALL * (share ?? 0) }, convinces: share !== null };
    })
    .sort((a, b) => byPrice(a.offer, b.offer));
  const best = helpful.map(({ offer }) => offer);
  if (!task.extrasAdvise) return best;
  const extras = await creditsOnExtras(screener, best.slice(0, MAX_ADVISED));
  const { extrasPassed } = task.calibration;
  return extras.flatMap((credits, i) => {
    const spoils = credits.some((credit, test) => credit < 1 && extrasPassed.has(test));
    return (helpful[i]?.convinces ? tradesInputs(task, credits) : spoils) ? [] : (best[i] as Appraised);
  });
}
