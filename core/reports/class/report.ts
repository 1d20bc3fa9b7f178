/** What the present class is stuck on: its requests in a period, grouped by problem and diagnosis. */
import {
  type Asked,
  type Attempt,
  type Store,
  type StoredListing,
  selectAttemptsSince,
  selectListings,
  selectNotUnderstood,
  selectOptionalFirstTime,
  selectProblem,
  selectSuites,
  selectUnhelpful,
  selectWordings,
} from '../../store/index.js';
import { openComparer } from '../review/comparison.js';
import { judgeBy } from './got-past.js';
import { firstFailure, GROUP_KINDS, type Heading, headingsOf, keyOf, summaryOf } from './sorting.js';
import { earliestNeeded, type Timescale, type Trend, timescaleOf, trendOf } from './trend.js';

const MAX_EXAMPLES = 10;

export interface ClassQuery {
  /** Null for every problem. */
  problemIds: number[] | null;
  /** From `from`, or from the start, up to and not including `until`. */
  from: number | null;
  until: number;
  /** The same in words, such as `Last hour`. */
  period: string;
}

/** It names no student. Only `questions` holds anything that one wrote. */
export interface ClassGroup extends Heading {
  problem: string;
  /** With `problem`, it names the group in any period. */
  key: string;
  summary: string;
  /** Each counts once, however many of the requests are theirs. */
  students: number;
  requests: number;
  /** Of those students, as of now and not of the period's end. Null for questions. */
  gotPast: number | null;
  trend: Trend;
  lastAt: number;
  /** Submissions by different students, the latest first. */
  examples: number[];
  /** The same for a group of questions. */
  questions: string[];
}

export interface ClassReport extends Pick<Timescale, 'from' | 'until' | 'window'>, Pick<ClassQuery, 'period'> {
  /** Those who had a program run in the period, and how many programs. */
  students: number;
  submissions: number;
  /** Commonest first. */
  groups: ClassGroup[];
}

/** A group's requests, oldest first. Some may be from before the period, for the trend. */
interface Pile {
  heading: Heading;
  events: (Attempt | Asked)[];
}

function pileUp(piles: Map<string, Pile>, heading: Heading, event: Attempt | Asked): void {
  const key = keyOf(heading);
  const pile = piles.get(key);
  if (pile) pile.events.push(event);
  else piles.set(key, { heading, events: [event] });
}

const isAttempt = (event: Attempt | Asked): event is Attempt => 'mask' in event;

function count({ heading, events }: Pile, scale: Timescale, gotPast: (attempt: Attempt) => boolean) {
  const within = events.filter(({ at }) => at >= scale.from);
  const lastOfEach = new Map<number, Attempt | Asked>();
  for (const event of within.toReversed()) if (!lastOfEach.has(event.studentId)) lastOfEach.set(event.studentId, event);
  const lasts = [...lastOfEach.values()];
  const shown = lasts.slice(0, MAX_EXAMPLES);
  return {
    students: lasts.length,
    requests: within.length,
    gotPast: heading.kind === 'question' ? null : lasts.filter(isAttempt).filter(gotPast).length,
    trend: trendOf(events, scale),
    lastAt: lasts[0]?.at ?? 0,
    examples: shown.filter(isAttempt).map(({ id }) => id),
    questions: shown.flatMap((event) => (isAttempt(event) ? [] : event.question)),
  };
}

/** `attempts` run on to the present, since they show who got past what. */
function groupsOf(store: Store, { problemId }: StoredListing, attempts: Attempt[], scale: Timescale): ClassGroup[] {
  const stretch = { problemId, from: earliestNeeded(scale), until: scale.until };
  const unhelpful = selectUnhelpful(store, stretch);
  const questions = selectNotUnderstood(store, stretch);
  if (attempts.length + unhelpful.length + questions.length === 0) return [];

  const { problem } = selectProblem(store, problemId);
  const failed = firstFailure(problem, selectSuites(store, problemId));
  const piles = new Map<string, Pile>();
  for (const attempt of attempts) {
    if (attempt.at < scale.until) for (const heading of headingsOf(attempt, failed)) pileUp(piles, heading, attempt);
  }
  for (const rated of unhelpful) {
    const [{ mistake, test } = { mistake: null, test: null }] = headingsOf(rated, failed);
    pileUp(piles, { kind: 'unhelpful', mistake, test }, rated);
  }
  for (const asked of questions) pileUp(piles, { kind: 'question', mistake: null, test: null }, asked);

  const gotPast = judgeBy(attempts, openComparer(store, problemId));
  const wordings = selectWordings(store);
  return [...piles]
    .map(([key, pile]) => {
      const summary = summaryOf(pile.heading, problem, wordings);
      return { summary, problem: problem.id, key, ...pile.heading, ...count(pile, scale, gotPast) };
    })
    .filter(({ students }) => students > 0);
}

function commonestFirst(a: ClassGroup, b: ClassGroup): number {
  const rank = ({ kind }: ClassGroup) => GROUP_KINDS.indexOf(kind);
  return b.students - a.students || rank(a) - rank(b) || b.lastAt - a.lastAt;
}

/** It reads the whole period, so a service runs it through `Reports`, as `class`. */
export function classReport(store: Store, { problemIds, from, until, period }: ClassQuery): ClassReport {
  const listings = selectListings(store).filter(({ problemId }) => problemIds?.includes(problemId) ?? true);
  const ids = listings.map(({ problemId }) => problemId);
  const scale = timescaleOf(Math.min(from ?? selectOptionalFirstTime(store, ids) ?? until, until - 1), until);
  const students = new Set<number>();
  let submissions = 0;
  const groups = listings.flatMap((listing) => {
    const attempts = selectAttemptsSince(store, listing.problemId, earliestNeeded(scale));
    const within = attempts.filter(({ at }) => scale.from <= at && at < until);
    for (const { studentId } of within) students.add(studentId);
    submissions += within.length;
    return groupsOf(store, listing, attempts, scale);
  });
  const span = { period, from: scale.from, until, window: scale.window };
  return { ...span, students: students.size, submissions, groups: groups.sort(commonestFirst) };
}
