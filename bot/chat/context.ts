import { InputError, type Reply, say } from '../../core/common/index.js';
import type { Reports } from '../../core/reports/index.js';
import { type Server, type Store, storeOfServer, type Tutor } from '../../core/tutor/index.js';
import { FAULT, notLinked } from './wording.js';

/** What a bot on any platform is given. */
export interface ChatContext {
  tutor: Tutor;
  /** Makes reports off the thread that acknowledges events. */
  reports: Pick<Reports, 'run'>;
  /** What links to the web pages begin with, if they are served. */
  webUrl?: string | undefined;
}

export interface ChatBot {
  /** What the operator is told once it has logged in. */
  greeting: string;
  isConnected(): boolean;
  /** Resolves, with the reason, if the platform ends the connection for good. Other breaks mend themselves. */
  lost: Promise<InputError>;
  /** For when the queue has been drained. Ends the events in hand, then logs out. */
  stop(): Promise<void>;
}

export function requireStore({ tutor }: ChatContext, server: Server): Store {
  const store = storeOfServer(tutor.installation, server, tutor.now());
  if (!store) throw new InputError(notLinked(server));
  return store;
}

/** What to tell someone whose event could not be handled. A fault of Rung's own is also reported. */
export function apologyFor({ tutor }: ChatContext, error: unknown): Reply {
  if (error instanceof InputError) return say(error.message);
  tutor.onFault(error);
  return say(FAULT);
}
