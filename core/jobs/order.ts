/**
 * Which student's search goes next when there is more work than cores. In order of arrival, everyone would soon be
 * late. So those who can still be answered in good time go first, the cheapest ahead, and the rest as room appears.
 */
import type { Language } from '../../sandboxes/sandbox.js';
import type { Problem, SubmittedFiles } from '../problem/index.js';

/** A search that starts by then mostly ends within half a minute of the request. */
const IN_TIME_SECONDS = 24;
/** Once the oldest has waited this long, it gets one start in so many, however many others are in time. */
const OVERDUE = { seconds: 300, oneIn: 4 };

/** Only their ratios matter. */
const COSTS: Record<Language, number> = { python: 1, java: 1, c: 1.5, cpp: 3 };
/** Each so many characters of a program add as much again, and so does a test framework. */
const CHARS_PER_COST = 2000;

export function expectedCost({ language, suites }: Problem, files: SubmittedFiles): number {
  const chars = files.reduce((sum, { text }) => sum + text.length, 0);
  return COSTS[language] * (1 + Math.floor(chars / CHARS_PER_COST) + (suites ? 1 : 0));
}

export interface Queued {
  /** When the student began to wait, by `performance.now`. */
  since: number;
  cost: number;
}

/** `starts` counts the searches that have been chosen so far. */
export function chooseNext<Job extends Queued>(waiting: readonly Job[], starts: number): Job | undefined {
  const now = performance.now();
  const waited = ({ since }: Job) => (now - since) / 1000;
  const byAge = waiting.toSorted((a, b) => a.since - b.since);
  const [oldest] = byAge;
  if (oldest && waited(oldest) > OVERDUE.seconds && starts % OVERDUE.oneIn === 0) return oldest;
  return byAge.filter((job) => waited(job) < IN_TIME_SECONDS).sort((a, b) => a.cost - b.cost)[0] ?? oldest;
}
