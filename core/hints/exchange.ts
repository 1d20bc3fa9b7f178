/** What passes between a way in and the tutor. All but `Delivery` is plain data, so that it can wait in the queue. */

import type { Level, Reply } from '../common/index.js';
import { MAX_CODE_BYTES, MAX_ZIP_BYTES, type Mask, type SubmittedFiles } from '../problem/index.js';
import type { StudentCommand } from './commands.js';

/** Who asks, and where. Both are opaque names, the same as those that `rung ask` and `rung level` take. */
export interface Asker {
  student: string;
  /** The channel whose rules apply: a thread's parent, and `dm` for a direct message. */
  channel: string;
  displayName?: string | undefined;
  channelName?: string | undefined;
}

/** A file that the way in can fetch. `size` is what the platform says it is. */
export interface Upload {
  name: string;
  size: number;
  url: string;
  /** The further files that came with it, pictures aside. */
  rest?: Upload[] | undefined;
  /** Its media type, if the platform gives one. */
  type?: string | null | undefined;
}

export function isPicture({ name, type }: Pick<Upload, 'name' | 'type'>): boolean {
  return type?.startsWith('image/') || /\.(png|jpe?g|gif|webp|heic|bmp)$/i.test(name);
}

export function maxBytesOf({ name }: Pick<Upload, 'name'>): number {
  return /\.zip$/i.test(name) ? MAX_ZIP_BYTES : MAX_CODE_BYTES;
}

/** A file could not be fetched. The message is for the student. */
export class UploadError extends Error {}

export const STUDENT_ACTIONS = ['more', 'trace', 'helpful', 'unhelpful', 'ta', 'retry', 'erase'] as const;
export type StudentAction = (typeof STUDENT_ACTIONS)[number];

export const CALL_ACTIONS = ['claim', 'look', 'answer', 'done', 'release', 'takeover'] as const;
export type CallAction = (typeof CALL_ACTIONS)[number];

/** It holds the id of a stored row and nothing else, so it works after a restart, and its owner can be checked. */
export interface Button {
  /** A student's names the request that it answered, `reply` a message from the staff, and one for staff a ticket. */
  action: StudentAction | 'reply' | CallAction;
  id: number;
  label: string;
}

export type Request =
  /**
   * A problem id, code and a question, any of them alone, or a command in words. `public` if classmates can read it.
   * `replyTo` is the request whose message or answer it replies to, and `toStaff` the staff's message that it replies to.
   */
  | {
      kind: 'message';
      text: string;
      upload?: Upload | undefined;
      public?: boolean;
      replyTo?: number | undefined;
      toStaff?: number | undefined;
    }
  /** With both `code` and `upload`, the files are read. `problem` may be empty. */
  | {
      kind: 'form';
      problem: string;
      code?: string | undefined;
      upload?: Upload | undefined;
      question?: string | undefined;
    }
  | { kind: 'command'; name: StudentCommand; problem?: string | undefined }
  /** From the form under a message of the staff's, which `id` names. */
  | { kind: 'reply'; id: number; text: string }
  | { kind: 'button'; action: StudentAction; id: number };

/** What is shown to someone. */
export interface Message {
  reply: Reply;
  buttons: Button[];
  file?: { name: string; text: string };
}

/** Whole in itself: it replaces whatever `preview` showed. */
export interface Answer extends Message {
  /** The problem and the code that were read; both null when no submission could be made of the message. */
  problem: string | null;
  code: string | null;
  /** Where the submission has several. `code` is then the text of the main one. */
  files?: SubmittedFiles;
  mask: Mask | null;
  /** The highest rung that the reply shows, or null if it shows none. */
  level: Level | null;
}

/** How an answer reaches the student, and nobody else. */
export interface Delivery {
  /** The test results ahead of the search, then word that the hint has to wait. Each ends before the next, or `deliver`, begins. */
  preview?: (reply: Reply) => Promise<void> | void;
  /** A hint is spent only if this succeeds. */
  deliver: (answer: Answer) => Promise<void> | void;
  /** May stop one byte past `maxBytesOf`. Throws `UploadError`. */
  download?: (upload: Upload) => Promise<Uint8Array>;
}
