import type { Language } from '../sandboxes/sandbox.js';
import type { CapSetting, Scope } from './conversation/cap.js';
import type { Asker, Delivery, Form } from './conversation/exchange.js';
import type { Reply } from './hints/reply.js';

export { CAP_SETTINGS, type CapSetting, type Scope } from './conversation/cap.js';
export type { Answer, Asker, Delivery, Form } from './conversation/exchange.js';
export { InputError } from './input-error.js';
export { MAX_CODE_BYTES } from './paste/file.js';

export interface TutorOptions {
  /** The folder that holds the database. */
  data: string;
  /** How long a student who has not edited their code waits between the upper rungs. */
  waitSeconds?: number;
  /** The share of the reference's tokens that one student may be shown as code. */
  revealShare?: number;
  /** Wall time for one search. */
  budgetSeconds?: number;
  /** Called with each fault of Rung's own, after which the student is told that it was not their mistake. */
  onFault?: (error: unknown) => void;
}

export interface ProblemSummary {
  id: string;
  title: string;
  language: Language;
}

/** All that a way in may ask of Rung. Bad input and faults are answered through `deliver`, and do not reject. */
export interface Tutor {
  /** A chat message: a problem id and code, either alone, or `more`. */
  ask(asker: Asker, message: string, delivery: Delivery): Promise<void>;
  /** A filled-in form. */
  submit(asker: Asker, form: Form, delivery: Delivery): Promise<void>;
  /** The next rung of a conversation, given as `Answer.more`. Anyone but its owner is refused. */
  more(asker: Asker, conversation: number, delivery: Delivery): Promise<void>;
  /** Sets or removes a cap, and says what now holds. The caller checks that `by` is staff. Throws `InputError`. */
  setCap(setting: CapSetting, scope: Scope, by: string): Reply;
  /** The problems whose id, alias or title holds `typed`, best first; all of them by default. */
  problems(typed?: string): ProblemSummary[];
  /** A problem's title and statement, or the nearest ids if there is no such problem. */
  statement(problem: string): Reply;
  /** Waits for the requests in hand, then stops the workers and closes the database. */
  close(): Promise<void>;
}

export function openTutor(_options: TutorOptions): Tutor {
  throw new Error('Not built yet.');
}
