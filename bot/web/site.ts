import type { Context } from 'hono';
import type { Defaults, Reply } from '../../core/common/index.js';
import type { Drafts, StoredProblem } from '../../core/course/index.js';
import type { Channels, Reports, Searches } from '../../core/reports/index.js';
import type { Desk, Installation, Store } from '../../core/tutor/index.js';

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
  drafts: Drafts;
  /** Readies a course for students, after its problems have changed. */
  warm: (store: Store) => Promise<void>;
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
