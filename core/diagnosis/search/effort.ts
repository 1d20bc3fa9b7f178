import type { SearchOptions } from '../../common/index.js';
import type { Grammar } from '../../program/index.js';

/** How much of each kind of work a language can afford. */
export interface Effort {
  /** Multiplies the candidates of each stage. */
  scale: number;
  /** Multiplies the budget. */
  patience: number;
  /** Tests that a new candidate is first run on. */
  probes: number;
  /** Candidates of one round that gain on those tests, and go on to be scored on all the active ones. */
  promising: number;
  /** Runs spent at one time on the remaining tests, for the cheapest candidates that pass the active ones. */
  finalRuns: number;
  /** Whether coverage, and a first look at the few likeliest edits, are worth the compilation that each costs. */
  compilesFreely: boolean;
}

export function effortFor({ pace }: Grammar): Effort {
  return pace < 1
    ? {
        scale: pace,
        patience: 2,
        probes: 2,
        promising: 20,
        finalRuns: 300,
        compilesFreely: false,
      }
    : {
        scale: pace,
        patience: 1,
        probes: 8,
        promising: 160,
        finalRuns: 2400,
        compilesFreely: true,
      };
}

/** What the search's own work costs, in the unit of `Work`. The sandbox charges for what it runs. */
export const OWN_PRICES = {
  /** Listing an edit, writing it out, and preparing a candidate. */
  suggestion: 0.01,
  edit: 0.04,
  candidate: 0.05,
  /** For each token: parsing a program, and appraising a change to it. */
  parsing: 0.003,
  appraising: 0.015,
  /** For each pair of tokens of two functions that are aligned. */
  aligning: 0.0004,
  /** A network's reading of one token, each place in its beam, and one step of a decoder. */
  reading: 0.2,
  beam: 1,
  decoding: 10,
};

export function budgetOf({ budgetSeconds }: SearchOptions, grammar: Grammar): number {
  return 1000 * budgetSeconds * effortFor(grammar).patience;
}

/** The wall time in which a budget's work is done even on a slow and crowded machine. After it, the clock counts too. */
export function expectedMs(budget: number): number {
  return 5 * budget + 5000;
}
