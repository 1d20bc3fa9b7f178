import { DateTime } from 'luxon';
import { sum } from '../../../sandboxes/collections.js';
import { LEVELS, type Level } from '../../common/index.js';
import { DAY_MS, named } from '../../hints/index.js';
import {
  type Call,
  iterateThreads,
  prepareHintCount,
  type Ratings,
  type Span,
  type Store,
  selectFirstHintTime,
  selectOptionalThread,
  selectRatings,
  selectSettings,
  selectTicketCounts,
  selectUnclaimed,
  type Thread,
} from '../../store/index.js';
import { type Comparer, openComparer } from './comparison.js';
import { followProgress, type Progress, type Rut, recordOf } from './progress.js';

const LISTED_RUTS = 10;
const LISTED_CALLS = 10;
/** How far before the period each further look for stuck students reaches. */
const LOOK_BACK_DAYS = [1, 7, 30, Number.POSITIVE_INFINITY];
/** The chart takes the finest unit that needs no more columns than this. */
const MAX_COLUMNS = 100;
const UNITS = ['hour', 'day', 'week', 'month'] as const;

export interface OverviewQuery {
  /** Whole days up to and including today, or null for all time. */
  days: number | null;
  problemId: number | null;
  zone: string;
  now: number;
}

export interface Overview extends Omit<Progress, 'ruts'> {
  unit: (typeof UNITS)[number];
  /** The hints shown in each unit of time, with none left out. */
  columns: { start: number; hints: Record<Level, number> }[];
  ratings: Record<Level, Ratings & { hints: number }>;
  tickets: { opened: number; unclaimed: number };
  /** Unclaimed, oldest first, whatever the period. */
  calls: (Call & Thread)[];
  /** Those who tried in the period, and then ever earlier ones. Each lot longest first: from a rut's first submission to its last. */
  stuck: (Rut & Thread)[];
}

/** When each column of the chart begins. */
function timeAxis(first: DateTime, now: number): { unit: Overview['unit']; starts: number[] } {
  const end = DateTime.fromMillis(now);
  const fits = (each: Overview['unit']) => end.diff(first, each).as(each) <= (each === 'hour' ? 24 : MAX_COLUMNS);
  const unit = UNITS.find(fits) ?? 'month';
  const starts: number[] = [];
  for (let start = first.startOf(unit); start <= end; start = start.plus({ [unit]: 1 }).startOf(unit)) {
    starts.push(start.toMillis());
  }
  return { unit, starts };
}

function countHints(store: Store, span: Span, starts: readonly number[]): Pick<Overview, 'columns' | 'ratings'> {
  const count = prepareHintCount(store);
  // The first column begins with the span, even in the middle of a week, and the last has no end.
  const totals = [span.from, ...starts.slice(1)].map((from, i) =>
    recordOf(LEVELS, (level) => count(level, { ...span, from }, starts[i + 1] ?? Number.MAX_SAFE_INTEGER)),
  );
  return {
    columns: starts.map((start, i) => ({ start, hints: totals[i] as Record<Level, number> })),
    ratings: recordOf(LEVELS, (level) => ({
      hints: sum(totals.map((hints) => hints[level])),
      ...selectRatings(store, level, span),
    })),
  };
}

const threadOf = (store: Store, submissionId: number) => selectOptionalThread(store, submissionId) as Thread;

/** One submission with no sequel is someone who got what they came for, or left. It does not show that they are stuck. */
function longest(ruts: readonly Rut[]): Rut[] {
  const length = ({ since, last }: Rut) => last.submittedAt - since;
  return ruts
    .filter(({ submissions }) => submissions > 1)
    .sort((a, b) => length(b) - length(a))
    .slice(0, LISTED_RUTS);
}

/** Earlier parts of the log are read only while there is room in the list. */
function listStuck(store: Store, span: Span, active: readonly Rut[], comparer: Comparer): Overview['stuck'] {
  const closed = new Set(named(selectSettings(store), 'closed').map(({ problemId }) => problemId));
  const listed = (ruts: readonly Rut[]) => longest(ruts.filter(({ last }) => !closed.has(last.problemId)));
  const stuck = listed(active);
  let until = span.from;
  for (const days of LOOK_BACK_DAYS) {
    if (stuck.length >= LISTED_RUTS || until === 0) break;
    const from = Math.max(0, span.from - days * DAY_MS);
    const { ruts } = followProgress(iterateThreads(store, { ...span, from }, until), span.from, comparer);
    stuck.push(...listed(ruts.filter(({ last }) => last.submittedAt < until)));
    until = from;
  }
  return stuck.slice(0, LISTED_RUTS).map((rut) => ({ ...rut, ...threadOf(store, rut.last.id) }));
}

export function overviewOf(store: Store, { days, problemId, zone, now }: OverviewQuery): Overview {
  const dayOf = (time: number) => DateTime.fromMillis(time, { zone }).startOf('day');
  const first = days === null ? null : dayOf(now).minus({ days: days - 1 });
  const span = { from: first?.toMillis() ?? 0, problemId };
  const { unit, starts } = timeAxis(first ?? dayOf(selectFirstHintTime(store, problemId) ?? now), now);
  const comparer = openComparer(store, problemId);
  const { ruts, ...progress } = followProgress(iterateThreads(store, span), span.from, comparer);
  return {
    ...progress,
    unit,
    ...countHints(store, span, starts),
    tickets: selectTicketCounts(store, span),
    calls: selectUnclaimed(store, problemId, LISTED_CALLS).map((call) => ({
      ...call,
      ...threadOf(store, call.submissionId),
    })),
    stuck: listStuck(store, span, ruts, comparer),
  };
}
