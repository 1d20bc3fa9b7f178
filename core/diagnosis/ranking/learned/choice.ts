/** What the ranker's chances mean for a hint: which change to give, and how far up the ladder it may go. */
import type { Contender } from './shortlist.js';

/**
 * How much likelier than the rules' choice a change must be to take its place. Many authors' mends are only one of
 * several sound ones, so a fix is not lightly given up for a step that has none behind it.
 */
const MARGIN = { alike: 0.05, lesser: 0.17 };
/** What a fix and a step need where the rules would show no code. */
const CONVINCING = { fix: 0.3, step: 0.45 };
/** Below both, a change is more likely to mislead than to help, and only its whereabouts are told. */
const DOUBTED = { change: 0.2, place: 0.3 };

export interface Rated extends Contender {
  /** That the student's own mend would make this change, and that it would be in one of the statements changed. */
  chance: number;
  placeChance: number;
}

export const isDoubted = ({ chance, placeChance, vouched }: Rated): boolean =>
  !vouched && chance < DOUBTED.change && placeChance < DOUBTED.place;

function barFor({ solves }: Rated, ruled: Rated | undefined): number {
  if (ruled?.ruled !== 'code') return CONVINCING[solves ? 'fix' : 'step'];
  return ruled.chance + (ruled.solves && !solves ? MARGIN.lesser : MARGIN.alike);
}

/** Those that are to be preferred to the rules' choice, the best first. */
export function challengers(rated: readonly Rated[]): Rated[] {
  const ruled = rated.find((each) => each.ruled);
  const lead = (each: Rated): number => each.chance - barFor(each, ruled);
  return rated.filter((each) => !each.ruled && !isDoubted(each) && lead(each) > 0).sort((a, b) => lead(b) - lead(a));
}

/** The change that would be shown as code, if every one could be confirmed. */
export function shownOf(rated: readonly Rated[]): Rated | undefined {
  const chosen = challengers(rated)[0] ?? rated.find(({ ruled }) => ruled === 'code');
  return chosen && !isDoubted(chosen) ? chosen : undefined;
}
