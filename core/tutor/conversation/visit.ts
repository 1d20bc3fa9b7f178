import type { Defaults, Reply, SearchOptions } from '../../common/index.js';
import {
  type Answer,
  type Answerer,
  type Delivery,
  type Explainer,
  type Message,
  type Ruling,
  ruling,
} from '../../hints/index.js';
import type { Analyst } from '../../jobs/index.js';
import { type Post, type Store, type StoredRequest, selectSettings } from '../../store/index.js';
import type { Sharing } from '../privacy/notice.js';
import type { Turn } from './waiting.js';

/** What every request is served with. */
export interface Services {
  analyst: Analyst;
  defaults: Defaults;
  search: SearchOptions;
  explainer: Explainer | undefined;
  answerer: Answerer | undefined;
  sharing: Sharing;
  now: () => number;
  onFault: (error: unknown) => void;
}

/** Takes a call to a course's staff. There is no post if it is only listed on the web pages. */
export type StaffChannel = (message: Message, key: string) => Promise<Post | null>;

/** One request by one student. */
export interface Visit extends Services, Pick<Delivery, 'download'> {
  store: Store;
  request: Pick<StoredRequest, 'id' | 'submissionId' | 'acceptedAt'>;
  studentId: number;
  channel: string;
  turn: Turn;
  staffChannel: StaffChannel | undefined;
  /** Shows a reply until the answer comes. It is written when its turn comes, and nothing is shown for null. */
  preview(write: () => Reply | null, onShown?: (reply: Reply) => void): void;
  /** Waits for the previews that are on their way. */
  settle(): Promise<unknown>;
}

/** An answer, and what to record once it has been delivered. */
export interface PendingAnswer {
  answer: Answer;
  /** Given the text as it was finally shown. */
  spend?: (shown: string) => void;
  /** The student's words, for the log. */
  question?: string | undefined;
  /** Keeps it out of the log, where it would bring back what has been erased. */
  unlogged?: true;
}

/** An answer that holds no hint. */
export function notice(reply: Reply, rest: Partial<Answer> = {}): PendingAnswer {
  return { answer: { problem: null, code: null, mask: null, level: null, buttons: [], reply, ...rest } };
}

/** Read afresh each time, so that a rule made a moment ago counts. */
export function rulesFor({ store, defaults, channel, studentId, now }: Visit, problemId: number | null): Ruling {
  return ruling(selectSettings(store), defaults, { channel, problemId, studentId }, now());
}
