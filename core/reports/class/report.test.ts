import { expect, test } from 'vitest';
import { plainText } from '../../common/reply.js';
import { undiagnosed } from '../../diagnosis/diagnosis.js';
import { DAY_MS, HOUR_MS } from '../../hints/rules/time.js';
import { upsertDiagnosis } from '../../store/analyses.js';
import { insertCourse } from '../../store/courses.js';
import { nameEarlierMistakes } from '../../store/earlier-mistakes.js';
import { deleteChatContent } from '../../store/erasure.js';
import { insertSetting } from '../../store/settings.js';
import type { Store } from '../../store/store.js';
import { enrolStudent } from '../../store/students.js';
import { addProblem, addSubmission, type Sent } from '../../testing/log.js';
import { temporaryStore } from '../../testing/records.js';
import { readClassQuery, type TypedClassQuery } from './query.js';
import { classReport } from './report.js';
import { describeClass } from './wording.js';

const NOW = Date.UTC(2027, 2, 17, 15);
const EARLY = 'loop-stops-early';

function openClass(store: Store = temporaryStore()) {
  const problemId = addProblem(store, 'sum', ['1', '2', '3']);
  let clock = NOW - HOUR_MS / 2;
  const send = (student: string, mask: string | null, mistake?: string, rest: Partial<Sent> = {}) =>
    addSubmission(store, { student, problemId, at: clock++, mask, mistake, outcome: 'fix', levels: [], ...rest });
  const report = (typed: TypedClassQuery = {}) => classReport(store, readClassQuery(store, typed, NOW));
  return { store, problemId, send, report };
}

test('a student counts once however often they resend, and the commonest group is first', () => {
  const { store, send, report } = openClass();
  for (const _ of [1, 2, 3]) send('ann', '100', 'wrong-variable');
  const examples = [send('bob', '100', EARLY), send('cy', '100', EARLY)];
  send('dee', '100', EARLY, { problemId: addProblem(store, 'other', ['1']) });
  openClass(insertCourse(store, 'another')).send('eve', '100', EARLY);
  expect(report().groups).toMatchObject([
    { problem: 'sum', summary: 'A loop that stops one pass early', students: 2, examples: examples.toReversed() },
    { problem: 'other', students: 1 },
    { problem: 'sum', students: 1, requests: 3 },
  ]);
  expect(report({ problems: ['OTHER'] })).toMatchObject({ students: 1, groups: [{ problem: 'other' }] });
  expect(plainText(describeClass(report(), 1))).toMatch(
    /4 students had 6 programs.*2 students, 0 got past.*2 more groups/s,
  );
});

test.for<[string, number, [string | null, string?][]]>([
  ['sent nothing more', 0, []],
  ['passed', 1, [['111']]],
  ['passed, and then broke it in another way', 1, [['111'], ['000', 'crash']]],
  ['has another mistake and is no worse', 1, [['010', 'crash']]],
  ['has another mistake and is worse', 0, [['000', 'crash']]],
  ['no longer compiles', 0, [[null, 'compile-error/braces']]],
  ['is better with the same cause', 0, [['110', 'missing-case/stops-early']]],
  ['is as good with a mistake that has no name', 0, [['100', 'unnamed']]],
  ['is better with a mistake that has no name', 1, [['110', 'unnamed']]],
  ['passed, and then made it again', 0, [['111'], ['100', 'missing-case/no-output']]],
])('a student who %s counts for %i who got past it', ([, gotPast, later]) => {
  const { send, report } = openClass();
  send('ann', '100', 'missing-case/no-output');
  for (const [mask, mistake] of later) send('ann', mask, mistake);
  expect(report().groups.find(({ mistake }) => mistake === 'missing-case/no-output')).toMatchObject({ gotPast });
});

test("a period is in the course's zone, and what came after it still shows who got past", () => {
  const { store, send, report } = openClass();
  const scope = { channel: null, problemId: null, studentId: null, entry: null, changedBy: 'ta', changedAt: 0 };
  insertSetting(store, { ...scope, name: 'zone', value: 'America/New_York' });
  send('old', '100', EARLY, { at: NOW - 30 * DAY_MS });
  send('last-night', '100', EARLY, { at: NOW - 12 * HOUR_MS });
  send('morning', '100', EARLY, { at: NOW - 3 * HOUR_MS });
  send('now', '100', EARLY);
  send('last-night', '111');
  const counts = ['hour', 'today', 'week', 'all'].map((period) => report({ period }).groups[0]?.students);
  expect(counts).toEqual([1, 2, 3, 4]);
  expect(report({ from: '2027-03-16', to: '2027-03-16' }).groups).toMatchObject([{ students: 1, gotPast: 1 }]);
  expect(() => report({ period: 'year' })).toThrow(/hour, today, week, all/);
  expect(() => report({ period: 'all', from: 'Monday' })).toThrow(/not both/);
  expect(() => report({ from: '2028-01-01' })).toThrow(/still to come/);
});

test('the trend compares the last window with the one before', () => {
  const { send, report } = openClass();
  send('ann', '100', EARLY, { at: NOW - 1.5 * HOUR_MS });
  for (const student of ['ann', 'bob', 'bob', 'cy', 'dee', 'eve']) send(student, '100', EARLY);
  const { window, groups } = report({ period: 'today' });
  expect([window, groups[0]?.trend]).toMatchObject(['hour', { direction: 'rising', recent: 5, before: 1 }]);
  expect(groups[0]?.trend.slices.slice(-3)).toEqual([0, 1, 4]);
  expect(report({ period: 'hour' }).groups[0]?.trend).toMatchObject({ direction: 'falling', recent: 0 });
});

test("what got no hint is grouped by how it fails or by today's test, and unhelpful hints by their mistake", () => {
  const { store, send, report } = openClass();
  send('ann', '101', 'unnamed/wrong-answer', { outcome: 'none' });
  addProblem(store, 'sum', ['0', '1', '2', '3']);
  send('bob', '1100', undefined, { outcome: 'place' });
  send('cy', '0000', 'unnamed/crashes', { outcome: 'none' });
  send('dee', '0000', EARLY, { levels: ['location', 'code'] });
  store.db.exec('UPDATE hints SET helpful = 0');
  expect(report().groups).toMatchObject([
    { kind: 'unhelped', test: 3, students: 2, summary: 'No checked hint: test 2 is the first that fails' },
    { kind: 'mistake', mistake: EARLY },
    { kind: 'unhelped', summary: 'No checked hint: it crashes' },
    { kind: 'unhelpful', mistake: EARLY, students: 1, requests: 2 },
  ]);
  deleteChatContent(store, enrolStudent(store, 'dee'), 0);
  expect(report().groups.map(({ kind }) => kind)).toEqual(['unhelped', 'unhelped']);
});

test('an earlier submission is named from its stored diagnosis, unless that is damaged', () => {
  const { store, send, report } = openClass();
  const finding = { cause: 'stuck-loop', place: { line: 1, within: null }, evidence: { kind: 'fact' as const } };
  const diagnosis = { ...undiagnosed({ mask: '100', failure: null }, 0), finding };
  const ids = [send('ann', '100'), send('bob', '100')];
  for (const submissionId of ids)
    upsertDiagnosis(store, { submissionId, problemHash: 'old', cacheKey: null, diagnosis });
  store.db.prepare("UPDATE analyses SET content = '{' WHERE submission_id = ?").run(ids[0]);
  nameEarlierMistakes(store.db);
  expect(report().groups).toMatchObject([{ mistake: 'stuck-loop' }, { kind: 'unnamed', test: 2 }]);
});
