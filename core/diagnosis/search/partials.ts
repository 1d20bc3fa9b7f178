/** A step with no fix behind it has to show by itself that it is on the road to a right program. */
import { editBetween } from './hunks.js';
import { type Appraised, byPrice } from './offer.js';
import type { Screener } from './screener.js';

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

/** Those that look natural and help on other inputs too, the best first. */
export async function soundPartials(screener: Screener, offers: readonly Appraised[]): Promise<Appraised[]> {
  const { task, program } = screener;
  const natural = offers.filter(({ oddness, foreign }) => oddness <= MAX_ODDNESS && !foreign).sort(byPrice);
  if (natural.length === 0) return [];
  const edits = natural.map(({ code }) => [editBetween(program.source, code)]);
  const results = await screener.screen([[], ...edits], task.extrasAdvise ? task.checks : task.everyTest);
  const [own, ...others] = results.map((runs) => runs?.map((run, test) => task.credit(test, run) === 1));
  return natural
    .flatMap((offer, i) => {
      const passed = others[i];
      // What passes the whole suite and is no fix does harm on other inputs.
      if (task.extrasAdvise && passed?.every(Boolean) && task.calibration.doubts.unseen.length === 0) return [];
      const share = own && passed ? convincingShare(offer, own, passed, task.checks.length) : null;
      return share === null ? [] : { ...offer, oddness: offer.oddness - WORTH_OF_ALL * share };
    })
    .sort(byPrice);
}
