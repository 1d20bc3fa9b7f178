import type { Language } from '../../sandboxes/sandbox.js';
import type { Level } from '../common/index.js';
import { abridgedGrade, type Grade, withLessOutput } from '../problem/index.js';
import type { Explanation } from './explaining/explanation.js';
import type { Shortlist } from './ranking/learned/shortlist.js';
import type { Repair } from './search/repair.js';
import type { Example } from './showing/example.js';
import type { Symptom } from './showing/symptom.js';
import type { Trace } from './tracing/trace.js';

/** A line of the student's text, and the function that holds it. */
export interface Place {
  line: number;
  within: string | null;
}

/** What was seen to happen. */
export type Evidence =
  /** A run went wrong on this line, which need not be the one to change. `test` counts from 1, and is set only for a public one. */
  | { kind: 'crash'; line: number; test: number | null }
  /** The compiler warned of it, the text shows it, or the program was compared with correct ones. */
  | { kind: 'warning' | 'fact' | 'difference' }
  /** A change here was run. */
  | { kind: 'step' };

/** One thing that is wrong with a program. */
export interface Finding {
  place: Place;
  /** The name of the mistake, as in `hints/causes`, or of the rule behind the edit that mends it. */
  cause: string | null;
  /** Fills the blanks in the cause's wording. Only the student's own code and line numbers: never a test's values. */
  names?: Record<string, string>;
  evidence: Evidence | null;
}

/** All that Rung knows about one submission, and all that the ladder words. Plain data, stored as it is. */
export interface Diagnosis {
  grade: Grade;
  /** Of a submission of several files, the one that every line here is in, and that a step or fix is the text of. */
  file?: string;
  /** The bug to work on first. Null when nothing points to a place. A program that passes by luck has one. */
  finding: Finding | null;
  /** Null when the program passes, is in another language, or has no checked step. */
  repair: Repair | null;
  /** Where the failing test that is shown first goes wrong, if its run does not say and another source does. */
  faultLine?: number;
  /** What the failures have in common, such as a prompt in the output. */
  symptom?: Symptom;
  /** A made-up input that shows the bug. */
  example?: Example;
  /** The student's own values, on that input or else on the failing public test. */
  trace?: Trace;
  /** Why the step is needed. */
  explanation?: Explanation;
  /** The highest rung that has something further to reveal. */
  confidence: Level;
  /** Set when the program does not compile and is plainly written in this other language. */
  writtenIn: Language | null;
  seconds: number;
  /** Set when the search was given up unstarted, or the wall clock cut it off before a fix. Another may find more. */
  effort?: 'skipped' | 'timed-out';
  /** Only for a search that asked for it. */
  shortlist?: Shortlist | undefined;
}

/** For a program of which no more is known than how the tests went. */
export function undiagnosed(grade: Grade, seconds: number): Diagnosis {
  return { grade, finding: null, repair: null, confidence: 'tests', writtenIn: null, seconds };
}

/** Small enough to store, although an endless loop prints megabytes. */
export function abridged(diagnosis: Diagnosis): Diagnosis {
  const { grade, example } = diagnosis;
  return {
    ...diagnosis,
    grade: abridgedGrade(grade),
    ...(example && { example: withLessOutput(example) }),
  };
}

/** Whether undefined behaviour can let a wrong program pass, so that a pass is worth a diagnosis too. */
export function mayPassByLuck(language: Language): boolean {
  return language === 'c' || language === 'cpp';
}
