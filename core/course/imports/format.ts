/** What every format's reader is given, and gives back. */
import type { Language } from '../../../sandboxes/sandbox.js';
import type { FormatId } from '../../common/index.js';
import type { Listing } from '../../problem/index.js';
import type { Selection } from '../read-course.js';
import type { ProblemSource } from '../read-problem.js';
import type { Author } from '../rows.js';
import type { Tree } from './tree.js';

export interface ImportOptions extends Selection {
  /** Pairs of what the files call a problem, and its id. */
  map?: readonly (readonly [string, string])[];
  /** Of a Kattis problem that has solutions in several. */
  language?: Language;
  /** A file, or for an assignment a folder, to take as the solution of the one problem that is read. */
  reference?: string;
  /** Taken in place of the one that the files look like. */
  format?: FormatId;
}

export interface Context {
  options: ImportOptions;
  /** The course's problems so far. */
  known: readonly Listing[];
  /** The one of them that the files mean by a name. */
  problemNamed(name: string): Listing | undefined;
  /** Any of these stops the import. */
  faults: string[];
  /** Notes what was made of a file, for a dry run. */
  read(place: string, as: string): void;
  skip(place: string, reason: string): void;
}

export interface Submission extends Author {
  place: string;
  /** As the files call it. Null where they do not say. */
  problem: string | null;
  code: string;
  order: number | null;
}

/** One of a source's problems. It is read only if it is chosen, so that the others' faults do not count. */
export interface Offer {
  id: string;
  aliases: string[];
  /** Nothing if it was skipped or has faults. */
  read(): { problem: ProblemSource; programs: string[] } | undefined;
}

interface Named {
  /** Stored with history, so it never changes. */
  id: FormatId;
  name: string;
  recognises(tree: Tree): boolean;
}

export type Format = Named &
  ({ offers(tree: Tree, context: Context): Offer[] } | { submissions(tree: Tree, context: Context): Submission[] });

/** Thrown for a sound problem that Rung cannot tutor. The problem is skipped, with this as the reason. */
export class Unsupported extends Error {
  constructor(
    readonly place: string,
    reason: string,
  ) {
    super(reason);
  }
}

/** What a problem has unless its format says otherwise. */
export const PROBLEM_DEFAULTS = {
  aliases: [],
  statement: '',
  compare: 'lines',
  forbid: [],
  flags: [],
  prelude: '',
  cpuMs: null,
} satisfies Partial<ProblemSource>;
