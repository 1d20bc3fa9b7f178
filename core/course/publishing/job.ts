/** What the service asks of the process that checks or publishes a draft, and what it gets back. */
import type { Place } from '../../store/index.js';
import type { CheckReport } from '../check.js';
import type { ImportOptions } from '../imports/format.js';
import type { Choices } from '../plan.js';
import type { Edit } from './edit.js';
import type { Upload } from './uploads.js';

export interface UploadContent {
  kind: 'upload';
  file: Upload;
  reference?: Upload | undefined;
  options: Omit<ImportOptions, 'reference'>;
  choices: Choices;
}

export type Content = UploadContent | { kind: 'edit'; edit: Edit };

/** The `versionOf` the stored problem under each id, or null where there is none. */
export type Versions = [id: string, version: string | null][];

/** A text of a stored problem that would change. */
export interface Difference {
  what: string;
  /** Both are absent if it is too long to show. */
  before?: string;
  after?: string;
}

export interface ReviewedProblem {
  id: string;
  title: string;
  language: string;
  /** `history` is a stored problem that gets only past attempts. */
  change: 'added' | 'updated' | 'unchanged' | 'history';
  /** Null if they are unit tests that could not be run. */
  tests: { all: number; public: number } | null;
  history: { attempts: number; students: number; gained: number; lost: number; absent: number };
  differences: Difference[];
  /** What else publishing it would do, a sentence each. */
  effects: string[];
  report?: CheckReport | undefined;
  /** It has an error, and its format lets the others go on without it. */
  isLeftOut: boolean;
}

/** A problem that comes under the id of a stored one, and looks like another. */
export interface Question {
  id: string;
  incoming: string;
  stored: string;
}

/** The dry run, and the findings of the checks. */
export interface Review {
  readAs: string;
  read: string[];
  skipped: string[];
  /** What publishing would do to staff's notes and wordings. */
  notes: string[];
  problems: ReviewedProblem[];
  questions: Question[];
  /** Students whose work is left out, because they have been erased. */
  forgotten: number;
  versions: Versions;
}

export interface Published {
  problems: { id: string; change: 'added' | 'updated' | 'unchanged' }[];
  /** The ids of those that it went on without. */
  leftOut: string[];
  /** Whether some history is yet to be graded. */
  hasPending: boolean;
  /** What the import said besides, as of a course folder's notes. */
  remarks: string[];
}

/** A total of 0 stands for work of unknown length. */
export interface Stage {
  name: string;
  done: number;
  total: number;
}

/** An instructor's word to publish what an earlier job reviewed. */
export interface Order {
  review: Review;
  by: string;
  at: number;
  /** Whether new problems begin closed. */
  keepsClosed: boolean;
}

/** With an order it publishes, and otherwise it checks. */
export interface Job {
  place: Place;
  content: Content;
  order?: Order;
}

/** A `refusal` is for the instructor to mend. A `fault` is Rung's own. Only a later `result` replaces a `result`. */
export type Message = { stage: Stage } | { result: Review | Published } | { refusal: string } | { fault: string };
