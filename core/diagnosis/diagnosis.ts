import type { Language } from '../../sandboxes/sandbox.js';
import type { Level } from '../common/index.js';
import type { Grade } from '../problem/index.js';
import type { Repair } from './search/repair.js';

/** A line of the student's text, and the function that holds it. */
export interface Place {
  line: number;
  within: string | null;
}

/** What was seen to happen. `test` is a place in the mask, from 1, and `gains` are the tests that a step turns. */
export type Evidence = { kind: 'crash'; test: number } | { kind: 'step'; gains: number[] };

/** What one source of evidence holds to be wrong. */
export interface Finding {
  place: Place;
  /** The name of the mistake, or of the rule behind the edit that mends it. */
  cause: string | null;
  evidence: Evidence | null;
}

/** All that Rung knows about one submission, and all that the ladder words. Plain data, stored as it is. */
export interface Analysis {
  grade: Grade;
  /** The bug to work on first. Null when the program passes or nothing points to a place. */
  finding: Finding | null;
  /** Null when the program passes, is in another language, or has no checked step. */
  repair: Repair | null;
  /** The highest rung that has something further to reveal. */
  confidence: Level;
  /** Set when the program does not compile and is plainly written in this other language. */
  writtenIn: Language | null;
  seconds: number;
  /** Set when load cut the search short or left it out. A full search may find more, so this is not one to keep. */
  effort?: 'shortened' | 'skipped';
}

/** For a program of which no more is known than how the tests went. */
export function undiagnosed(grade: Grade, seconds: number): Analysis {
  return { grade, finding: null, repair: null, confidence: 'tests', writtenIn: null, seconds };
}
