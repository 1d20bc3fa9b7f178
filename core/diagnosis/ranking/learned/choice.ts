/** What the ranker's chances mean for a hint: which change to give, and how far up the ladder it may go. */
import type { Contender } from './shortlist.js';

/** How much likelier than the rules' choice a fix must be to take its place. */
const MARGIN = 0.05;
/** Where nothing is likelier than not, the rules' choice misleads less often than the ranker's. */
const CONVINCING = 0.5;
/** Below both, a change is more likely to mislead than to help, and only its whereabouts are told. */
const DOUBTED = { change: 0.2, place: 0.3 };

export interface Rated extends Contender {
  /** That the student's own mend would make this change, and that it would be in one of the statements changed. */
  chance: number;
  placeChance: number;
}

export const isDoubted = ({ chance, placeChance, vouched }: Rated): boolean =>
  !vouched && chance < DOUBTED.change && placeChance < DOUBTED.place;

/**
 * Those that are to be preferred to the rules' choice, the best first. Only fixes can be: a step with none behind it,
 * which the rules have turned down, too often helps by luck.
 */
export function challengers(rated: readonly Rated[]): Rated[] {
  const shown = rated.find(({ ruled }) => ruled === 'code');
  const bar = Math.max(CONVINCING, (shown?.chance ?? 0) + MARGIN);
  return rated
    .filter(({ ruled, solves, chance }) => !ruled && solves && chance > bar)
    .sort((a, b) => b.chance - a.chance);
}

/** The change that would be shown as code, if every one could be confirmed. */
export function shownOf(rated: readonly Rated[]): Rated | undefined {
  const chosen = challengers(rated)[0] ?? rated.find(({ ruled }) => ruled === 'code');
  return chosen && !isDoubted(chosen) ? chosen : undefined;
}
