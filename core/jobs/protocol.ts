import type { MessagePort } from 'node:worker_threads';
import type { Attempt, Problem } from '../course/problem.js';
import type { Grade } from '../grading/grade.js';
import type { SearchOptions } from '../repair/repair.js';

export interface AnalyseJob {
  /** Names the problem and its index. A worker that lacks them asks through the port. */
  contentHash: string;
  code: string;
  options: SearchOptions;
  /** The folder of trained models. */
  models: string;
  /** Whether more jobs will follow, so that a sandbox is worth starting ahead of them. */
  keepSpare: boolean;
  port: MessagePort;
}

export interface GradeJob {
  problem: Problem;
  code: string;
}

export interface IndexJob {
  problem: Problem;
  history: Attempt[];
}

/** The answer to `missing`. The index travels as JSON, so that only the worker spends time parsing it. */
export interface Content {
  problem: Problem;
  index: string;
}

export type WorkerMessage =
  | { kind: 'started' }
  | { kind: 'missing' }
  | { kind: 'graded'; grade: Grade }
  | { kind: 'modelFault'; message: string };

/** An error's class does not survive the way between threads, so the one that matters travels as a value. */
export type Outcome<T> = { value: T } | { sandboxFault: string };
