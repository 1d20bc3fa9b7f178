/** Which groups have grown so large within the hour that staff should be told. */
import { HOUR_MS, named, noteMatcher } from '../../hints/index.js';
import { requireProblem } from '../../problem/index.js';
import {
  type Announcement,
  countActiveStudents,
  type Store,
  selectAnnouncements,
  selectListings,
  selectNotes,
  selectProblem,
  selectSettings,
} from '../../store/index.js';
import type { Reports } from '../review/reports.js';
import { CLASS_PERIODS } from './query.js';
import type { ClassGroup, ClassReport } from './report.js';

/** So a group is told of once in an evening, and again if it is back the next. */
const QUIET_MS = 12 * HOUR_MS;
/** Further spikes wait, and then go in one alert. */
const PACE = { alerts: 3, ms: HOUR_MS / 2 };
/** How long a student is given to act on a note. */
const GRACE_MS = HOUR_MS / 6;

export interface Spike {
  group: ClassGroup;
  /** If it has a note: the students who have come since, have had time, and are not past it. */
  stuckDespiteNote: number | null;
  announcement: Announcement;
}

export interface Alert {
  /** Of the last hour. */
  report: ClassReport;
  /** The largest first. */
  spikes: Spike[];
}

/** Programs with one mistake may be in two groups, of which one is for those with no hint. That is one spike. */
function subjectOf({ problem, kind, key, mistake, test }: ClassGroup, isNoted: boolean): string {
  const about = kind === 'unhelpful' || kind === 'question' ? key : (test ?? mistake);
  return JSON.stringify([problem, about, isNoted]);
}

/** When the latest note on the group's mistake or test was written. */
function notedAt(store: Store, problemId: number, { mistake, test }: ClassGroup): number | undefined {
  const notes = selectNotes(store, problemId);
  if (notes.length === 0) return undefined;
  const match = noteMatcher(notes, selectProblem(store, problemId).problem.tests);
  const times = match({ mistake, failed: test === null ? [] : [test - 1], passesNone: false }).map(
    ({ changedAt }) => changedAt,
  );
  return times.length > 0 ? Math.max(...times) : undefined;
}

/** With too few students at work for a spike, no report is made. */
export async function dueAlert(store: Store, reports: Pick<Reports, 'run'>, now: number): Promise<Alert | undefined> {
  const least = named(selectSettings(store), 'alert')[0]?.value;
  const from = now - HOUR_MS;
  if (least === undefined || countActiveStudents(store, from) < least) return undefined;
  const sent = selectAnnouncements(store, 'alert').filter(({ sentAt }) => Math.abs(now - sentAt) < QUIET_MS);
  const lately = new Set(sent.map(({ sentAt }) => sentAt).filter((time) => Math.abs(now - time) < PACE.ms));
  if (lately.size >= PACE.alerts) return undefined;

  const query = { problemIds: null, from, until: now + 1, period: CLASS_PERIODS.hour };
  const report = await reports.run(store, 'class', query);

  /** Null unless they are enough for a spike, and more than those who got past it. */
  async function stuckSince(time: number, problemId: number, { key }: ClassGroup, enough: number) {
    const span = { problemIds: [problemId], from: Math.max(from, time), until: now - GRACE_MS };
    if (span.until <= span.from) return null;
    const { groups } = await reports.run(store, 'class', { ...query, ...span });
    const since = groups.find((group) => group.key === key);
    const past = since?.gotPast ?? 0;
    const stuck = (since?.students ?? 0) - past;
    return stuck >= enough && stuck > past ? stuck : null;
  }

  const told = new Set(sent.map(({ subject }) => subject));
  const spikes: Spike[] = [];
  for (const group of report.groups.filter(({ students }) => students >= least)) {
    const { problemId } = requireProblem(selectListings(store), group.problem);
    const noted = notedAt(store, problemId, group);
    const subject = subjectOf(group, noted !== undefined);
    if (told.has(subject)) continue;
    const stuckDespiteNote = noted === undefined ? null : await stuckSince(noted, problemId, group, least);
    if (noted !== undefined && stuckDespiteNote === null) continue;
    told.add(subject);
    spikes.push({ group, stuckDespiteNote, announcement: { kind: 'alert', subject, sentAt: now } });
  }
  return spikes.length > 0 ? { report, spikes } : undefined;
}
