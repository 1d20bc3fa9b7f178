/** How a student's search gives way under load. */
import type { SearchOptions } from '../common/index.js';
import type { Pressure } from './scheduler.js';

/** Most fixes that are found at all are found by then. */
export const FLOOR_SECONDS = 2;
/** A hint that comes later than this is seldom still wanted. */
const LEAST_WAIT_SECONDS = 20;
/** An operator who allows long searches has accepted longer waits. */
const WAIT_IN_BUDGETS = 3;
/** A smaller cut saves little, and would keep the result from being cached. */
const LEAST_CUT = 0.1;

/** A search that has not started by then is skipped. */
export function maxWaitSeconds({ budgetSeconds }: SearchOptions): number {
  return Math.max(LEAST_WAIT_SECONDS, WAIT_IN_BUDGETS * budgetSeconds);
}

/** The options of a shortened search, or null if it may have all that it asks for. */
export function shorten(options: SearchOptions, { waitedSeconds, waiting, threads }: Pressure): SearchOptions | null {
  const share = Math.min(threads / (threads + waiting), 1 - waitedSeconds / maxWaitSeconds(options));
  if (share > 1 - LEAST_CUT) return null;
  const budgetSeconds = Math.max(Math.min(FLOOR_SECONDS, options.budgetSeconds), share * options.budgetSeconds);
  // A language model may take a minute, whatever the budget.
  return { ...options, budgetSeconds, proposers: options.proposers.filter((name: string) => name !== 'llm') };
}
