import type { Context } from 'hono';
import type { Reply } from '../../core/hints/reply.js';
import type { Channels } from '../../core/review/channels.js';
import type { Reports } from '../../core/review/reports.js';
import type { Searches } from '../../core/review/searches.js';
import type { Defaults } from '../../core/rules/defaults.js';
import type { Desk } from '../../core/staff/desk.js';
import type { StoredProblem } from '../../core/store/problems.js';
import type { Installation, Store } from '../../core/store/store.js';

/** Shown at the top of every page. While `progress` is set, pages keep themselves up to date. */
export interface Banner {
  text: string;
  progress?: { done: number; total: number };
}

/** What all requests share. */
export interface Site {
  installation: Installation;
  defaults: Defaults;
  reports: Reports;
  searches: Searches;
  /** What each member of staff's last change did, kept from the change until the page that follows it. */
  confirmations: Map<string, Reply>;
  /** The host that the server listens on, and the address that browsers use if that differs. */
  host: string;
  publicUrl: string | undefined;
  banner: (() => Banner) | undefined;
  onFault: (error: unknown) => void;
  now: () => number;
}

export interface Env {
  Variables: {
    site: Site;
    /** These three are set under a course's path. `base` is that path, and `zone` the course's time zone. */
    store: Store;
    base: string;
    zone: string;
    /** These two are set once the session is checked. */
    desk: Desk;
    channels: Channels;
    /** These two are set under a problem's path, which is `path`. */
    stored: StoredProblem;
    path: string;
  };
}

export type Visit = Context<Env>;
