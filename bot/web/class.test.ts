import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { deleteAnalyses } from '../../core/store/erasure.js';
import { enrolStudent } from '../../core/store/students.js';
import { CORRECT, ONE_BUG, UNVARIED_COURSE } from '../../core/testing/course.js';
import { copyImported } from '../../core/testing/imported.js';
import { answerOf } from '../../core/testing/tutor.js';
import { eraseOwnData } from '../../core/tutor/privacy/own-data.js';
import { commandLine } from '../cli/testing/commands.js';
import { NOW, openSite, type TestSite } from './testing/site.js';

const ADA = { student: '412345678901234567', displayName: 'Ada Byron', channel: 'dm' };
const GRACE = { student: 'grace', channel: 'dm' };
const SIGNED = ONE_BUG.replace('limit:', 'limit:  # by Lovelace').replace(
  '    count = 0',
  '    author = "<b>ada</b> lovelace@example.edu"\n    count = 0',
);
const GROUP = '/mistakes/group?problem=count-above&group=';

const data = mkdtempSync(join(tmpdir(), 'rung-test-'));
const { rung } = commandLine();
let site: TestSite;
let staff: Awaited<ReturnType<TestSite['signIn']>>;

beforeAll(async () => {
  await copyImported(data, UNVARIED_COURSE);
  site = await openSite(data);
  for (const [asker, code] of [
    [ADA, SIGNED],
    [GRACE, ONE_BUG],
    [GRACE, CORRECT],
  ] as const) {
    await answerOf(site.tutor, asker, { kind: 'form', problem: 'p1', code });
  }
  for (const text of ['where is the bug?', 'when is the deadline?', 'bananas <i>tomorrow</i>']) {
    await answerOf(site.tutor, ADA, { kind: 'message', text });
  }
  staff = await site.signIn(site.tutor.store(), 'ta', 'discord:the-ta');
});
afterAll(async () => {
  await site.close();
  rmSync(data, { recursive: true });
});

test('the first view groups the class, with a way to write a note, and the clusters are the second', async () => {
  const page = await staff.read('/mistakes');
  expect(page).toMatch(/A comparison that lets equal values in.*2 programs · 1 of 2 got past it/s);
  expect(page).toContain('/notes/new?problem=count-above&amp;mistake=equal-let-in');
  expect(await staff.read('/mistakes?problem=double')).toContain('Nobody was stuck');
  expect(await staff.read('/mistakes/past?problem=double')).toContain('rung train');
});

test('a question that was not understood is shown as text', async () => {
  expect(await staff.read('/mistakes')).toMatch(/Questions that Rung did not understand.*2 questions/s);
  expect(await staff.read(`${GROUP}question:`)).toContain('bananas &lt;i&gt;tomorrow');
});

test('a date that cannot be read is explained, and kept in its field', async () => {
  const response = await staff.get('/mistakes?from=whenever');
  expect(response.status).toBe(400);
  expect(await response.text()).toMatch(/aria-invalid[^>]*value="whenever".*cannot read/s);
});

test('an example opens in full with its line marked, and for a lecture with nobody named', async () => {
  expect(await staff.read(`${GROUP}mistake:equal-let-in`)).toMatch(/Ada Byron.*\/mistakes\/examples\/1/s);
  const [full, lecture] = [await staff.read('/mistakes/examples/1'), await staff.read('/mistakes/lecture/1?among=2-1')];
  for (const page of [full, lecture]) expect(page).toMatch(/<mark> +if value &gt;= limit:.*value &gt; limit/s);
  expect(full).toContain('by Lovelace');
  expect(lecture).not.toMatch(/\bada\b|byron|lovelace|412345678901234567|the-ta/i);
  expect(lecture).toContain('/mistakes/lecture/2?among=2-1');
});

test("another course's staff find no example", async () => {
  const others = await site.signIn(site.course('theirs'));
  for (const view of ['examples', 'lecture']) expect((await others.get(`/mistakes/${view}/1`)).status).toBe(404);
});

test('the command line gives the same groups', async () => {
  // It goes by the real clock.
  site.tutor.store().db.exec(`UPDATE submissions SET submitted_at = submitted_at - ${NOW - Date.now() + 1000}`);
  const { groups } = JSON.parse((await rung('mistakes --class --problem p1 --period hour --json', { data })).stdout);
  expect(groups).toMatchObject([
    { summary: 'A comparison that lets equal values in', students: 2, problem: 'count-above' },
  ]);
});

test('a group outlasts its diagnoses, but not erasure', async () => {
  const store = site.tutor.store();
  store.db.exec(`UPDATE submissions SET submitted_at = ${NOW}`);
  deleteAnalyses(store, 1);
  expect(await staff.read('/mistakes/lecture/1')).toMatch(/lets equal values in.*no ladder/s);
  eraseOwnData(store, enrolStudent(store, ADA.student), NOW);
  expect((await staff.get('/mistakes/lecture/1')).status).toBe(404);
  expect(await staff.read('/mistakes')).toContain('1 of 1 got past it');
  expect(await staff.read(`${GROUP}question:`)).toContain('Nobody is in this group');
});
