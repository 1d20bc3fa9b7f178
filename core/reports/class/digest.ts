/** When a course's daily digest is due, and what is in it. */
import { DAY_MS, named, occurrencesAround, showClock, zoneOf } from '../../hints/index.js';
import {
  type Announcement,
  countTickets,
  type Store,
  selectAnnouncements,
  selectSettings,
  selectTickets,
} from '../../store/index.js';
import type { Reports } from '../review/reports.js';
import type { ClassReport } from './report.js';

/** The most that one digest covers, after the service has been down. */
const LONGEST_MS = 7 * DAY_MS;

export interface Digest {
  announcement: Announcement;
  /** Since the digest before. */
  report: ClassReport;
  waiting: { calls: number; since: number } | null;
}

/** Each date has one at most. Of several that were missed, only the latest is made, and it covers them all. */
export async function dueDigest(store: Store, reports: Pick<Reports, 'run'>, now: number): Promise<Digest | undefined> {
  const settings = selectSettings(store);
  const [setting] = named(settings, 'digest');
  if (!setting) return undefined;
  const zone = zoneOf(settings) ?? 'UTC';
  const due = occurrencesAround(setting.value, zone, now).findLast(({ time }) => time <= now);
  const sent = selectAnnouncements(store, 'digest');
  const last = sent.find(({ sentAt }) => sentAt <= now)?.sentAt;
  if (!due || due.time <= Math.max(setting.changedAt, last ?? 0)) return undefined;
  if (sent.some(({ subject }) => subject === due.date)) return undefined;

  const start = last ?? Math.min(due.time - DAY_MS, setting.changedAt);
  const from = Math.max(start, setting.changedAt - DAY_MS, now - LONGEST_MS);
  const query = { problemIds: null, from, until: now, period: `Since ${showClock(from, zone)}` };
  const report = await reports.run(store, 'class', query);
  const [oldest] = selectTickets(store, 'waiting', 1, 0);
  return {
    announcement: { kind: 'digest', subject: due.date, sentAt: now },
    report,
    waiting: oldest ? { calls: countTickets(store, 'waiting'), since: oldest.openedAt } : null,
  };
}
