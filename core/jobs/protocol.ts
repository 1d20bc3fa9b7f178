/** What passes between the main thread and those that grade and search. */
import type { MessagePort } from 'node:worker_threads';
import type { Attempt, Problem } from '../problem/index.js';
import type { Graded, SearchJob } from './machine.js';

export interface ThreadSettings {
  /** Whether more jobs will follow, so that a sandbox is worth starting ahead of them. */
  keepSpare: boolean;
}

export interface SearchTask extends Omit<SearchJob, 'content' | 'onModelFault'> {
  port: MessagePort;
}

export interface IndexJob {
  problem: Problem;
  history: Attempt[];
}

/** `missing` is answered with the job's `Content`. A search is timed from each `searching` until the next `asking`. */
export type SearcherMessage =
  | { kind: 'missing' }
  | { kind: 'modelFault'; message: string }
  | { kind: 'searching'; graded: Graded; budgetSeconds: number }
  | { kind: 'asking' };

/** An error's class does not survive the way between threads, so the one that matters travels as a value. */
export type ThreadResult<T> = { value: T } | { sandboxFault: string };
