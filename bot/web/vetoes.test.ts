import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { deleteAnalyses } from '../../core/store/erasure.js';
import { selectProblem } from '../../core/store/problems.js';
import { insertRehearsal } from '../../core/store/rehearsals.js';
import { enrolStudent } from '../../core/store/students.js';
import { CORRECT, ONE_BUG, UNVARIED_COURSE } from '../../core/testing/course.js';
import { copyImported } from '../../core/testing/imported.js';
import { answerOf, deskAt } from '../../core/testing/tutor.js';
import { eraseOwnData } from '../../core/tutor/privacy/own-data.js';
import { findVeto, redoVeto } from '../../core/tutor/staff/vetoes.js';
import { NOW, openSite, type TestSite } from './testing/site.js';

const data = mkdtempSync(join(tmpdir(), 'rung-test-'));
let site: TestSite;
let staff: Awaited<ReturnType<TestSite['signIn']>>;

const store = () => site.tutor.store();
const column = (sql: string) => store().db.prepare(sql).pluck().all();
const hintOf = (student: string, level: string, kind = 'new') =>
  String(
    column(
      `SELECT max(hints.id) FROM hints JOIN students ON students.id = student_id
       WHERE name = '${student}' AND level = '${level}' AND kind = '${kind}'`,
    ),
  );
const say = (student: string, text: string) =>
  answerOf(site.tutor, { student, channel: 'dm' }, { kind: 'message', text });

async function climb(student: string, code: string, rungs: number) {
  await say(student, `p1\n\`\`\`\n${code}\n\`\`\``);
  for (let left = rungs; left > 0; left--) await say(student, 'more');
}

beforeAll(async () => {
  await copyImported(data, UNVARIED_COURSE);
  site = await openSite(data);
  staff = await site.signIn(store(), 'ta');
  await climb('ann', ONE_BUG.replaceAll(/\bvalue\b/g, 'anns_word'), 3 + 50);
  await climb('bob', ONE_BUG, 1);
  await climb('cat', ONE_BUG, 0);
  await climb('dan', CORRECT.replace('count = 0', 'count = 1'), 1);
});
afterAll(async () => {
  await site.close();
  rmSync(data, { recursive: true });
});

// These follow one veto from its making to its end.

test('a link to a hint has its target, also for the fiftieth repeat', async () => {
  const page = await staff.read('/conversations/1');
  for (const id of column('SELECT id FROM hints WHERE submission_id = 1')) expect(page).toContain(`id="hint-${id}"`);
  expect(page).toContain('shown again 50 times');
  expect(page).toContain('/notes/new?submission=1');
});

test('the log and an example offer a veto of the hints that point at something, and a note', async () => {
  const log = await staff.read('/log?student=bob');
  expect([...log.matchAll(/name="hint" value="(\d+)"/g)].map(([, id]) => id)).toEqual([hintOf('bob', 'location')]);
  expect(log).toContain('/notes/new?submission=2');
  expect(await staff.read('/mistakes/examples/3')).toContain(`name="ladder" value="${hintOf('cat', 'tests')}"`);
});

test('test results cannot be vetoed, and only staff can veto', async () => {
  const refused = await staff.post('/vetoes', { hint: hintOf('cat', 'tests') });
  expect([refused.status, await refused.text()]).toEqual([400, expect.stringContaining('nothing to veto')]);
  expect((await staff.post('/vetoes', { hint: 'x' })).status).toBe(400);
  expect((await site.visit(store()).post('/vetoes', { hint: hintOf('ann', 'code') })).status).toBe(401);
  expect(column('SELECT id FROM vetoes')).toEqual([]);
});

test('one click vetoes a change for all who got it, and drops the rehearsed ladders that hold it', async () => {
  const ladder = { outcome: 'fix', mask: '101', rungs: [], proposer: 'peer', seconds: 1 } as const;
  insertRehearsal(store(), 1, 0, { ...ladder, fix: CORRECT });
  insertRehearsal(store(), 1, 3, { ...ladder, fix: 'def count_above():' });
  expect(await staff.read('/conversations/1')).toContain(`name="hint" value="${hintOf('ann', 'code')}"`);
  for (const hint of [hintOf('ann', 'code'), hintOf('bob', 'location')])
    expect((await staff.post('/vetoes', { hint })).headers.get('location')).toMatch(/\/vetoes\/1$/);

  expect(column('SELECT position FROM rehearsals')).toEqual([3]);
  expect(await staff.read('/conversations/2')).toContain('>vetoed</a>');
  expect(await staff.read('/conversations/4')).not.toContain('>vetoed</a>');
  expect(await staff.read('/mistakes/examples/3')).toContain('Do not pass it on');
  expect(await staff.read('/mistakes/lecture/3')).not.toContain('class="told');
  expect(await staff.read('/mistakes/lecture/4')).toContain('class="told');
  expect(await staff.read('/rules')).toContain('Made veto 1');
  await vi.waitFor(async () => expect(await staff.read('/vetoes/1')).toContain('whole fix'), { timeout: 90_000 });
});

test('who got it is known without the analyses, and each is corrected once', async () => {
  deleteAnalyses(store(), 1);
  const page = await staff.read('/vetoes/1');
  expect([...page.matchAll(/aria-label="Send to (\w+)"/g)].map(([, name]) => name)).toEqual(['bob', 'ann']);
  const student = String(enrolStudent(store(), 'bob'));
  const long = await staff.post('/vetoes/1/correction', { student, text: 'x'.repeat(3001) });
  expect([long.status, await long.text()]).toEqual([422, expect.stringContaining('x'.repeat(3001))]);

  const quoting = await staff.post('/vetoes/1/correction', {
    student,
    text: ONE_BUG.replaceAll(/\bvalue\b/g, 'anns_word'),
  });
  expect([quoting.status, await quoting.text()]).toEqual([
    422,
    expect.stringContaining('other students would read it'),
  ]);

  const sendings = [
    { student, text: 'Keep <b>it</b>.' },
    { student, text: 'Once more.' },
    { student: String(enrolStudent(store(), 'dan')), text: 'Not for you.' },
  ];
  for (const fields of sendings) expect((await staff.post('/vetoes/1/correction', fields)).status).toBe(303);
  expect(column('SELECT text FROM staff_messages')).toEqual(['Keep <b>it</b>.']);
  expect(await staff.read('/conversations/2')).toContain('Keep &lt;b&gt;it&lt;/b&gt;.');
});

test('a veto outlives the erasure of its student, and holds nothing of theirs', async () => {
  eraseOwnData(store(), enrolStudent(store(), 'ann'), NOW - 1);
  expect(column('SELECT submission_id FROM hint_keys')).not.toContain(1);
  const page = await staff.read('/vetoes/1');
  expect(page).toContain('expired or been erased');
  expect(page + JSON.stringify(store().db.prepare('SELECT * FROM vetoes').all())).not.toContain('anns_word');
  expect(await staff.read('/vetoes')).toContain('in force');
});

test('it can be undone, and when it is made during a search, it holds for that search', async () => {
  await staff.post('/vetoes/1/undo');
  expect(await staff.read('/conversations/2')).not.toContain('>vetoed</a>');
  const { analyst, search } = site.tutor;
  const diagnose = () => analyst.diagnose(store(), selectProblem(store(), 1), [{ name: '', text: ONE_BUG }], search);
  expect((await diagnose()).repair?.fix).toBe(CORRECT);
  const inFlight = diagnose();
  redoVeto(deskAt(site.tutor), findVeto(deskAt(site.tutor), 1));
  expect((await inFlight).repair.fix).not.toBe(CORRECT);
});

test("another course's staff find neither the veto nor its hints", async () => {
  const hint = hintOf('dan', 'location');
  const outsider = await site.signIn(site.course('other'));
  const answers = [outsider.get('/vetoes/1'), outsider.post('/vetoes/1/undo'), outsider.post('/vetoes', { hint })];
  expect((await Promise.all(answers)).map(({ status }) => status)).toEqual([404, 404, 404]);
  expect(await outsider.read('/vetoes')).toContain('No vetoes');
});
