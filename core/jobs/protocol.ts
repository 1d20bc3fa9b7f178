/** What passes between the main thread and those that grade and search. */
import type { Use } from '../../sandboxes/toolchain.js';
import type { Attempt, Problem } from '../problem/index.js';
import type { Content, Graded, SearchJob } from './machine.js';

export interface ThreadSettings {
  /** Whether more jobs will follow, so that a sandbox is worth starting ahead of them. */
  keepSpare: boolean;
}

export interface ThreadData extends ThreadSettings {
  use: Use;
}

export type SearchTask = Omit<SearchJob, 'content' | 'onModelFault'>;

export interface IndexJob {
  problem: Problem;
  history: Attempt[];
}

/** What a search may call on the main thread. It is timed from each `searching` until the next `asking`. */
export interface SearchHost {
  content(): Promise<Content>;
  onModelFault(message: string): void;
  searching(graded: Graded, budgetSeconds: number): void;
  asking(): void;
}
