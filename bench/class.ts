/** How long the class view takes, over HTTP on loopback, with a synthetic term written straight to the database. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { print, printError, printTable } from '../bot/cli/output.js';
import { coursePath, createSignInLink } from '../bot/web/links.js';
import { startWeb } from '../bot/web/server.js';
import { seededRandom } from '../core/common/index.js';
import { exampleProblems } from '../core/course/index.js';
import { allCauses } from '../core/diagnosis/index.js';
import { NOT_UNDERSTOOD } from '../core/hints/index.js';
import type { Problem } from '../core/problem/index.js';
import { enrolStudent, openSuite, type Store, transaction, upsertProblem, withStore } from '../core/store/index.js';
import { openTutor } from '../core/tutor/index.js';
import { DAY_MS, TERM } from './long-log.js';
import { inTurn, median, repeatedly, timed } from './measure.js';

/** The different mistakes that are made on each problem. */
const CAUSES = 40;
const PATHS = [
  '?period=all',
  '?period=week',
  '?period=today',
  '?period=hour',
  '?period=all&problem=problem-7',
  '/group?period=all&problem=problem-7&group=unhelped:1',
];

/** A fifth of the programs pass and a tenth get no hint. One hint in ten is rated unhelpful, or followed by a question. */
function writeTerm(store: Store, count: number, end: number): void {
  const { db, courseId } = store;
  const random = seededRandom(1);
  const example = exampleProblems()[0] as Problem;
  const causes = Object.keys(allCauses()).slice(0, CAUSES);
  const students = Array.from({ length: TERM.students }, (_, i) => enrolStudent(store, `student-${i}`));
  const problems = Array.from({ length: TERM.problems }, (_, i) => {
    const problem = { ...example, id: `problem-${i}`, aliases: [] };
    const problemId = upsertProblem(store, { problem, sourceHash: '', contentHash: '' });
    return { problemId, suiteId: openSuite(store, { problemId, problem }) };
  });
  const addSubmission = db.prepare(
    `INSERT INTO submissions (student_id, problem_id, channel, submitted_at, code)
     VALUES (@student, @problemId, 'help', @at, @code)`,
  );
  const addMask = db.prepare(
    'INSERT INTO masks (submission_id, mask, suite_id, outcome, mistake) VALUES (@id, @mask, @suiteId, @outcome, @mistake)',
  );
  const addHint = db.prepare(
    `INSERT INTO hints (course_id, student_id, problem_id, submission_id, channel, level, kind, delivered_at, text, helpful, question)
     VALUES (@courseId, @student, @problemId, @id, 'help', @level, @kind, @at, @text, @helpful, @question)`,
  );
  for (let added = 0; added < count; added++) {
    const at = Math.round(end - (1 - added / count) * TERM.days * DAY_MS);
    const sent = { courseId, student: random.pick(students), ...random.pick(problems), at, code: example.reference };
    const id = addSubmission.run(sent).lastInsertRowid;
    const outcome = random.pick(['passes', 'passes', 'none', ...Array<string>(7).fill('fix')]);
    const mask = example.tests
      .map((_, test) => (outcome === 'passes' ? 1 : test === 6 ? 0 : random.integer(0, 1)))
      .join('');
    const mistake = outcome === 'passes' ? null : outcome === 'none' ? 'unnamed' : random.pick(causes);
    addMask.run({ ...sent, id, mask, outcome, mistake });
    const hint = { ...sent, id, level: 'location', kind: 'new', text: 'A hint.', helpful: null, question: null };
    addHint.run({ ...hint, helpful: added % 10 === 0 ? 0 : null });
    if (added % 10 === 1)
      addHint.run({ ...hint, id: null, level: null, kind: 'refusal', text: NOT_UNDERSTOOD.apology, question: 'eh' });
  }
}

/** CPU time is that of the whole process: the server, the thread that makes the report, and this client. */
async function measure(get: () => Promise<unknown>): Promise<{ ms: number; cpuMs: number }> {
  const started = process.cpuUsage();
  const { ms } = await timed(get);
  const { user, system } = process.cpuUsage(started);
  return { ms, cpuMs: (user + system) / 1000 };
}

async function timePages(data: string, repeats: number): Promise<string[][]> {
  const tutor = openTutor({ data, oneRequest: true });
  const web = await startWeb({ ...tutor, host: '127.0.0.1', port: 0, onFault: console.error });
  try {
    const link = createSignInLink(tutor.store(), { account: 'bench', role: 'ta' }, web.url, Date.now());
    const signIn = await fetch(link, { method: 'POST', headers: { origin: web.url }, redirect: 'manual' });
    const cookie = signIn.headers.getSetCookie().join().split(';')[0] as string;
    async function get(path: string): Promise<string> {
      const response = await fetch(`${web.url}${coursePath(tutor.store())}/mistakes${path}`, { headers: { cookie } });
      if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
      return response.text();
    }
    return await inTurn(PATHS, async (path) => {
      const [first, ...later] = await repeatedly(repeats + 1, () => measure(() => get(path)));
      const figures = [
        first?.ms,
        first?.cpuMs,
        median(later.map(({ ms }) => ms)),
        median(later.map(({ cpuMs }) => cpuMs)),
      ];
      return [`/mistakes${path}`, ...figures.map((ms = 0) => ms.toFixed(0))];
    });
  } finally {
    await web.stop().then(tutor.close);
  }
}

export async function runClass({ submissions, repeats }: { submissions: number; repeats: number }): Promise<void> {
  const data = mkdtempSync(join(tmpdir(), 'rung-bench-'));
  try {
    printError(`Writing ${submissions} submissions.`);
    const write = (store: Store) => {
      store.db.pragma('cache_size = -500000');
      transaction(store, () => writeTerm(store, submissions, Date.now()));
    };
    await withStore({ data }, write, { create: true });
    const rows = await timePages(data, repeats);
    print(`A synthetic term of ${TERM.days} days: ${submissions} submissions, ${TERM.students} students, ${TERM.problems} problems
  The very first request also starts the thread that makes reports.
`);
    printTable([['', 'first, ms', 'CPU ms', 'median, ms', 'CPU ms'], ...rows]);
  } finally {
    rmSync(data, { recursive: true });
  }
}
