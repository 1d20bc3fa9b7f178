/** What the scheduler may ask of a machine, whether it is this one or a `rung worker` elsewhere. */
import type { Language } from '../../sandboxes/sandbox.js';
import type { SearchOptions } from '../common/index.js';
import type { Diagnosis } from '../diagnosis/index.js';
import type { Attempt, Grade, Problem, SubmittedFiles } from '../problem/index.js';

export interface Graded {
  grade: Grade;
  seconds: number;
}

export interface GradeJob {
  problem: Problem;
  files: SubmittedFiles;
}

/** What a search knows of its problem. The index travels as JSON, so that only the searcher spends time parsing it. */
export interface Content {
  problem: Problem;
  index: string;
  /** Only for a search that leaves a student out. */
  history?: Attempt[];
}

export interface SearchJob {
  /** Names the content. */
  contentHash: string;
  /** Called only if the searcher does not hold it. */
  content: () => Promise<Content>;
  files: SubmittedFiles;
  options: SearchOptions;
  /** Without it, the searcher runs the tests too. */
  graded: Graded | undefined;
  /** The folder of trained models. */
  models: string;
  onModelFault: (message: string) => void;
}

export interface Machine {
  /** Searches at once. */
  readonly threads: number;
  readonly languages: readonly Language[];
  grade(job: GradeJob): Promise<Graded>;
  search(job: SearchJob): Promise<Diagnosis>;
}

/** Gradings at once. They are more than the cores, so that a few endless loops do not hold up every other mask. */
export function gradingSlots({ threads }: Pick<Machine, 'threads'>): number {
  return 2 * threads;
}

/** Gradings at once, counting those that have run for so long that they no longer keep another from starting. */
export function mostGradings(machine: Pick<Machine, 'threads'>): number {
  return 2 * gradingSlots(machine);
}

/** One more than `threads`, for a student who finds them all taken by work that is slow and is no student's. */
export function searchSlots({ threads }: Pick<Machine, 'threads'>): number {
  return threads + 1;
}

/** A job that outlives its budget by this much is stuck. Slow tests on a busy host fit, and so does a language model. */
const GRACE_SECONDS = 300;

export function stuckAfterSeconds(options?: SearchOptions): number {
  return 12 * (options?.budgetSeconds ?? 0) + GRACE_SECONDS;
}
