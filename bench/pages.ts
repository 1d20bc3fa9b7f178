/** How long the web pages take, over HTTP on loopback, with a short log and with a long one. */
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { print, printError, printTable } from '../bot/cli/output.js';
import { coursePath, createSignInLink } from '../bot/web/links.js';
import { startWeb } from '../bot/web/server.js';
import { openTutor } from '../core/tutor/index.js';
import { DAY_MS, TERM, writeLongLog } from './long-log.js';
import { inTurn, median, repeatedly, timed } from './measure.js';

interface Flags {
  long: number;
  /** Where the logs are kept from one run to the next. */
  keep?: string;
  repeats: number;
}

type Site = Awaited<ReturnType<typeof serve>>;

const SHORT_LOG = 10_000;
/** An overview reads its whole period, so it is timed fewer times. */
const OVERVIEW_REPEATS = 3;

function casesAt(now: number): [name: string, path: string][] {
  const daysAgo = (days: number) => now - days * DAY_MS;
  const date = (days: number) => new Date(daysAgo(days)).toISOString().slice(0, 10);
  const three = 'problem=problem-7&channel=channel-2&level=code';
  return [
    ['log', '/log'],
    ['log, by problem', '/log?problem=problem-7'],
    ['log, by student', '/log?student=student-7'],
    ['log, by channel', '/log?channel=channel-2'],
    ['log, by level', '/log?level=tests'],
    ['log, by date', `/log?from=${date(60)}&to=${date(53)}`],
    ['log, by problem, channel and level', `/log?${three}`],
    ['log, by those and student', `/log?${three}&student=student-7`],
    ['log, 99% of the way back', `/log?before=${daysAgo(0.99 * TERM.days)}-0`],
    ['conversation', '/conversations/1000'],
    ['overview, all time', '?period=all'],
    ['overview, 90 days', '?period=90'],
    ['overview, 14 days', '?period=14'],
    ['overview, today', '?period=1'],
  ];
}

async function serve(data: string) {
  const tutor = openTutor({ data, oneRequest: true });
  const store = tutor.store();
  const web = await startWeb({ ...tutor, host: '127.0.0.1', port: 0, onFault: console.error });
  const link = createSignInLink(store, { account: 'bench', role: 'instructor' }, web.url, Date.now());
  // As a browser does, which shows the link's button first.
  await (await fetch(link)).text();
  const signIn = await fetch(link, { method: 'POST', headers: { origin: web.url }, redirect: 'manual' });
  const cookie = signIn.headers.getSetCookie().join().split(';')[0] as string;
  return {
    async get(path: string): Promise<string> {
      const response = await fetch(web.url + coursePath(store) + path, { headers: { cookie } });
      if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
      return response.text();
    },
    stop: () => web.stop().then(tutor.close),
  };
}

/** The sites take turns, so that whatever else the machine does falls on all alike. The first round is given apart. */
async function measure(sites: Site[], path: string, repeats: number): Promise<string[]> {
  const [first = [], ...rounds] = await repeatedly(repeats + 1, () =>
    inTurn(sites, ({ get }) => timed(() => get(path))),
  );
  return first.flatMap(({ value, ms }, i) => [
    ms.toFixed(1),
    median(rounds.map((round) => round[i]?.ms as number)).toFixed(1),
    path.startsWith('/log') ? String(value.split('<li class="entry">').length - 1) : '',
  ]);
}

export async function runPages({ long, keep, repeats }: Flags): Promise<void> {
  const hints = [SHORT_LOG, long];
  const folder = keep ?? mkdtempSync(join(tmpdir(), 'rung-bench-'));
  const now = Date.now();
  const sites: Site[] = [];
  try {
    const folders = hints.map((count) => {
      const data = join(folder, String(count));
      if (existsSync(data)) return data;
      printError(`Writing a log of ${count} hints.`);
      writeLongLog(data, count, now);
      return data;
    });
    for (const data of folders) sites.push(await serve(data));
    const rows = await inTurn(casesAt(now), async ([name, path]) => [
      name,
      ...(await measure(sites, path, name.startsWith('overview') ? OVERVIEW_REPEATS : repeats)),
    ]);
    print(`A synthetic term of ${TERM.days} days: ${TERM.students} students, ${TERM.problems} problems, ${TERM.channels} channels
  first, median: ms from a request to its last byte; shown: the hints on the page
`);
    printTable([
      ['', ...hints.flatMap((count) => [`${count.toLocaleString('en')} hints, first`, 'median', 'shown'])],
      ...rows,
    ]);
  } finally {
    await Promise.all(sites.map((site) => site.stop()));
    if (keep === undefined) rmSync(folder, { recursive: true });
  }
}
