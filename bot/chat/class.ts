/** What the class is stuck on, as staff read it in chat. Nothing here names a student or quotes one. */
import { counted, InputError, type Part, plainText, type Reply, say, text } from '../../core/common/index.js';
import { showClock } from '../../core/hints/index.js';
import {
  type Alert,
  CLASS_PERIODS,
  type ClassGroup,
  type Digest,
  describeClass,
  describeGroup,
  readClassQuery,
  type Spike,
} from '../../core/reports/index.js';
import { type Desk, logZone, problemIdOf, type Store } from '../../core/tutor/index.js';
import { coursePath } from '../web/links.js';
import type { ChatContext } from './context.js';
import type { StaffValues } from './staff-commands.js';

/** Discord's 2,000 characters, less room for its escapes. */
const MAX_CHARS = 1900;
/** Of each list. */
const MAX_LISTED = 5;

type Query = Record<string, string | number | undefined>;
/** A labelled link to one of the course's pages. Empty if they are not served. */
type Linker = (label: string, path: string, query?: Query) => Part[];

function linkerOf({ webUrl }: ChatContext, store: Store): Linker {
  return (label, path, query = {}) => {
    if (webUrl === undefined) return [];
    const url = new URL(coursePath(store) + path, webUrl);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    return [`\n${label}: `, { code: url.href, link: true }];
  };
}

/** A group with neither a mistake nor a test gets a note from its latest program, or else on how to begin. */
function noteQuery({ problem, mistake, test, examples: [submission] }: ClassGroup): Query {
  if (test !== null) return { problem, test };
  if (mistake !== null) return { problem, mistake };
  return submission === undefined ? { problem, begin: 1 } : { submission };
}

/** With no period, the page is of the last week, so the link still shows the group next morning. */
function examplesLink(link: Linker, { problem, key }: ClassGroup, period?: string): Part[] {
  return link('Examples', '/mistakes/group', { problem, group: key, period });
}

function groupLinks(link: Linker, group: ClassGroup, period?: string): Part[] {
  return [...examplesLink(link, group, period), ...link('Write a note', '/notes/new', noteQuery(group))];
}

/** Lists as many groups as one message has room for. */
function filling(write: (limit: number) => Reply, limit = MAX_LISTED): Reply {
  const reply = write(limit);
  return limit === 1 || plainText(reply).length <= MAX_CHARS ? reply : filling(write, limit - 1);
}

function allGroups(link: Linker, query?: Query): Reply {
  const [label, ...address] = link('All groups', '/mistakes', query);
  return label === undefined ? [] : say(String(label).trimStart(), ...address);
}

/** Slack fills arguments in order, so in `mistakes lab3` the problem arrives as the period. */
function withLoneProblem(desk: Desk, { period, problem }: StaffValues): StaffValues {
  const named = period?.toLowerCase();
  if (named === undefined || problem !== undefined || Object.hasOwn(CLASS_PERIODS, named))
    return { period: named, problem };
  try {
    problemIdOf(desk, period);
    return { problem: period };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { period };
  }
}

/** The staff command. */
export async function showClass(context: ChatContext, desk: Desk, values: StaffValues): Promise<Reply> {
  const { store, now } = desk;
  const { period, problem } = withLoneProblem(desk, values);
  const query = readClassQuery(store, { problems: problem === undefined ? [] : [problem], period }, now());
  const report = await context.reports.run(store, 'class', query);
  const link = linkerOf(context, store);
  return filling((limit) => [
    ...describeClass(report, limit, (group) => groupLinks(link, group, period)),
    ...allGroups(link, { period, problem }),
  ]);
}

export function showDigest(context: ChatContext, store: Store, { report, waiting }: Digest): Reply {
  const link = linkerOf(context, store);
  const calls = waiting
    ? text(
        `Waiting for a TA: ${counted(waiting.calls, 'call')}, the oldest since ${showClock(waiting.since, logZone(store))}.`,
        ...link('Calls', '/calls'),
      )
    : text('No call is waiting for a TA.');
  const titled = { ...report, period: `Daily digest. ${report.period}` };
  return filling((limit) => [
    ...describeClass(titled, limit, (group) => examplesLink(link, group)),
    ...allGroups(link),
    calls,
  ]);
}

export function showAlert(context: ChatContext, store: Store, { report, spikes }: Alert): Reply {
  const link = linkerOf(context, store);
  function line({ group, stuckDespiteNote: stuck }: Spike) {
    const despite =
      stuck === null ? '' : ` It has a note, but ${counted(stuck, 'student')} who came since are still stuck.`;
    return text(...describeGroup(group, report), despite, ...groupLinks(link, group));
  }
  const rest = (limit: number) => [
    text(`And ${counted(spikes.length - limit, 'more group')}.`),
    ...allGroups(link, { period: 'today' }),
  ];
  return filling((limit) => [
    text('A spike in the last hour:'),
    ...spikes.slice(0, limit).map(line),
    ...(spikes.length > limit ? rest(limit) : []),
  ]);
}
