import type { Grammar } from '../../program/index.js';

/** How much of each kind of work a language can afford. */
export interface Effort {
  /** Multiplies the candidates of each stage. */
  scale: number;
  /** Multiplies the time budget. */
  patience: number;
  /** Tests that a new candidate is first run on. */
  probes: number;
  /** Candidates of one round that gain on those tests, and go on to be scored on all the active ones. */
  promising: number;
  /** Runs spent at one time on the remaining tests, for the cheapest candidates that pass the active ones. */
  finalRuns: number;
  /** Whether coverage is worth the compilation that it costs. */
  coverage: boolean;
}

export function effortFor({ pace }: Grammar): Effort {
  return pace < 1
    ? { scale: pace, patience: 2, probes: 2, promising: 20, finalRuns: 300, coverage: false }
    : { scale: pace, patience: 1, probes: 8, promising: 160, finalRuns: 2400, coverage: true };
}
