/** How long what students send is kept, and the purge that holds to it. */

import { setImmediate } from 'node:timers/promises';
import { counted, InputError, type Reply } from '../../common/index.js';
import { DAY_MS, named } from '../../hints/index.js';
import {
  bytesInUse,
  countSubmissionsBefore,
  emptyLog,
  expireBlanks,
  expireDrafts,
  expireNames,
  expireRequests,
  expireStudents,
  expireSubmissions,
  hasRequestSince,
  type Installation,
  isRewriteDue,
  rewriteDatabase,
  type Store,
  scheduleRewrite,
  selectCourses,
  selectSettings,
  transaction,
  withoutWaiting,
} from '../../store/index.js';
import { type Desk, record, requireInstructor } from '../staff/desk.js';
import { confirm } from '../staff/rules.js';
import { orDefault } from '../staff/values.js';

/** A term, with its exams and appeals. */
const DEFAULT_RETENTION_DAYS = 180;
/** Ten years. There is no "for ever": the platforms' terms ask for a period. */
const MAX_RETENTION_DAYS = 3650;
/** The time over which the rate limit counts. */
export const RATE_WINDOW_MS = 3_600_000;
const DAYS_IN: Record<string, number> = { d: 1, w: 7, m: 30, y: 365 };
/** Rows deleted between two turns of the thread that acknowledges chat. Each may take a dozen others with it. */
const BATCH_ROWS = 50;
/** Nothing is acknowledged while the file is rewritten, so that waits for a lull, and is left to `rung forget` past a size. */
const REWRITE = { afterQuietMs: 15 * 60_000, maxBytes: 256 * 2 ** 20 };

export function retentionDays(store: Store): number {
  return named(selectSettings(store), 'retention')[0]?.value ?? DEFAULT_RETENTION_DAYS;
}

/** How long an idle student's account id and budget are kept. A short retention must not make a holiday refill it. */
export function budgetDays(store: Store): number {
  return Math.max(retentionDays(store), DEFAULT_RETENTION_DAYS);
}

function readDays(typed: string): number {
  const [, count, unit = 'd'] = /^(\d+)\s*(d(?:ays?)?|w(?:eeks?)?|mo(?:nths?)?|y(?:ears?)?)?$/i.exec(typed) ?? [];
  const days = Number(count) * (DAYS_IN[unit.charAt(0).toLowerCase()] ?? 1);
  if (1 <= days && days <= MAX_RETENTION_DAYS) return days;
  throw new InputError(`Give a time from 1 to ${MAX_RETENTION_DAYS} days, such as 90, 12 weeks or 1 year.`);
}

export function setRetention(desk: Desk, typed: string): Reply {
  requireInstructor(desk);
  const days = orDefault(typed, readDays);
  const inForce = days ?? DEFAULT_RETENTION_DAYS;
  const older = countSubmissionsBefore(desk.store, desk.now() - inForce * DAY_MS);
  return confirm(
    desk,
    () => record(desk, 'retention', days),
    `What students send, and the hints on it, are deleted after ${counted(inForce, 'day')}.`,
    older === 0 ? '' : ` The service's next hourly purge will delete ${counted(older, 'older submission')} for good.`,
  );
}

export interface Purged {
  submissions: number;
  requests: number;
  drafts: number;
  students: number;
}

type Expire = typeof expireSubmissions;

async function purgeCourse(store: Store, now: number, purged: Purged): Promise<void> {
  function expireBatch(expire: Expire, before: number): number {
    const count = expire(store, before, BATCH_ROWS);
    // Something expires every hour, and one rewrite a day serves for all of it.
    if (count > 0) scheduleRewrite(store, now + DAY_MS);
    return count;
  }

  async function inBatches(expire: Expire, before: number): Promise<number> {
    for (let total = 0; ; ) {
      await setImmediate();
      // The service may have stopped in the meantime.
      const count = store.db.open ? transaction(store, () => expireBatch(expire, before)) : 0;
      total += count;
      if (count < BATCH_ROWS) return total;
    }
  }

  if (!store.db.open) return;
  const expired = now - retentionDays(store) * DAY_MS;
  const departed = now - budgetDays(store) * DAY_MS;
  await inBatches(expireBlanks, now - RATE_WINDOW_MS);
  purged.submissions += await inBatches(expireSubmissions, expired);
  purged.requests += await inBatches(expireRequests, expired);
  purged.drafts += await inBatches(expireDrafts, expired);
  await inBatches(expireNames, expired);
  purged.students += await inBatches(expireStudents, departed);
}

function scrub(installation: Installation, now: number): void {
  const rewrites =
    isRewriteDue(installation, now) &&
    !hasRequestSince(installation, now - REWRITE.afterQuietMs) &&
    bytesInUse(installation) <= REWRITE.maxBytes;
  withoutWaiting(installation, () => {
    if (rewrites) rewriteDatabase(installation);
    // After a rewrite too, since one that fails leaves a long log.
    emptyLog(installation);
  });
}

/** For every course, each by its own retention period. Imported history is the instructor's, and is not touched. */
export async function purgeExpired(installation: Installation, now: number): Promise<Purged> {
  const purged = { submissions: 0, requests: 0, drafts: 0, students: 0 };
  for (const store of selectCourses(installation)) await purgeCourse(store, now, purged);
  if (installation.db.open) scrub(installation, now);
  return purged;
}
