import type { Mask } from '../course/problem.js';
import type { Level } from '../hints/level.js';
import type { Reply } from '../hints/reply.js';

/** Who asks, and where. Both are opaque names, the same as those that `rung ask` and `rung level` take. */
export interface Asker {
  student: string;
  /** The channel whose cap applies: a thread's parent, and `dm` for a direct message. */
  channel: string;
}

/** What a student handed in through a form. With both `code` and `file`, the file is read. */
export interface Form {
  /** A problem's id or alias, as typed. May be empty. */
  problem: string;
  code?: string | undefined;
  /** Anything longer than `MAX_CODE_BYTES` is refused, so an adapter may stop reading one byte past that. */
  file?: Uint8Array | undefined;
}

export interface Answer {
  /** The problem and the code that were read; both null when no submission could be made of the message. */
  problem: string | null;
  code: string | null;
  mask: Mask | null;
  /** The highest rung that the reply shows, or null if it shows none. */
  level: Level | null;
  /** Whole in itself: it replaces whatever `onMask` showed. */
  reply: Reply;
  /** What a "More help" button passes to `Tutor.more`. Null when there should be no such button. */
  more: number | null;
}

/** How an answer reaches the student. */
export interface Delivery {
  /** The test results, ahead of the search. Not called for every request. Ends before `deliver` begins. */
  onMask?: (reply: Reply) => Promise<void> | void;
  /** Called once. A hint is spent only if this succeeds; if it throws, the request rejects with that error. */
  deliver: (answer: Answer) => Promise<void> | void;
}
