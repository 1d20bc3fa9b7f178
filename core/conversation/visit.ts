import type { Reply } from '../hints/reply.js';
import type { Analyst } from '../jobs/analyst.js';
import type { SearchOptions } from '../repair/repair.js';
import type { Defaults } from '../rules/defaults.js';
import { ruling } from '../rules/ruling.js';
import { selectSettings } from '../store/settings.js';
import type { Store } from '../store/store.js';
import type { Answer, Delivery } from './exchange.js';

/** What every request is served with. */
export interface Services {
  store: Store;
  analyst: Analyst;
  rules: Defaults;
  search: SearchOptions;
  now: () => number;
  onFault: (error: unknown) => void;
}

/** One request by one student. */
export interface Visit extends Services {
  studentId: number;
  channel: string;
  onMask: Delivery['onMask'];
}

/** An answer, and what to record once it has been delivered. */
export interface Outcome {
  answer: Answer;
  spend?: () => void;
}

/** An answer that holds no hint. */
export function notice(reply: Reply, read: Partial<Pick<Answer, 'problem' | 'code'>> = {}): Outcome {
  return { answer: { problem: null, code: null, mask: null, level: null, more: null, reply, ...read } };
}

export function capFor({ store, rules, channel, studentId, now }: Visit, problemId: number) {
  return ruling(selectSettings(store), rules, { channel, problemId, studentId }, now()).cap.value;
}
