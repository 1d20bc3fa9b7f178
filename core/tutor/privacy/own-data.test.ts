import { expect, it } from 'vitest';
import { plainText } from '../../common/reply.js';
import { replaceHistory } from '../../store/history.js';
import { selectReveals } from '../../store/reveals.js';
import { transaction } from '../../store/store.js';
import { selectOptionalStudent } from '../../store/students.js';
import { addProblem, addSubmission } from '../../testing/log.js';
import { addVisit, DAY, deskOf, dump, filesHolding, NOW, temporaryStore } from '../../testing/records.js';
import { joinAccounts } from '../staff/people.js';
import { setStart } from '../staff/rules.js';
import { firstUseNotice, noticeDue, privacyText } from './notice.js';
import { eraseOwnData, studentData } from './own-data.js';
import { purgeExpired, setRetention } from './retention.js';

function course() {
  const store = temporaryStore();
  const problemId = addProblem(store, 'p');
  addVisit(store, problemId, 'bob', NOW - 60_000);
  addVisit(store, problemId, 'ann', NOW - DAY);
  const ann = addVisit(store, problemId, 'ann', NOW - 60_000);
  setStart(deskOf(store), 'ann', 'location');
  joinAccounts(deskOf(store), 'ann', 'ann-on-slack');
  const count = (rows: string) => store.db.prepare(`SELECT count(*) FROM ${rows} AND student_id = ?`).pluck().get(ann);
  return { store, problemId, ann, count };
}

it('gives a student what they sent and were shown, and nothing else', () => {
  const { store, ann } = course();
  const file = studentData(store, ann);
  expect(file).not.toMatch(/bob|withheld|"01"/);
  const data = JSON.parse(file);
  expect(data).toMatchObject({
    accounts: ['ann', 'ann-on-slack'],
    displayName: 'Name of ann',
    startingRung: 'location',
    codeShown: [{ problem: 'p', tokens: 10 }],
    unansweredCode: `ann-wrote-${NOW - 60_000} draft`,
  });
  expect(data.requests[0].sent).toEqual({ kind: 'message', text: `ann-wrote-${NOW - DAY}`, upload: 'a.py' });
  expect(data.submissions).toHaveLength(2);
  expect(data.submissions[0]).toMatchObject({
    sentAt: '2027-01-14T12:00:00.000Z',
    code: `ann-wrote-${NOW - DAY}`,
    hints: [{ level: 'tests', text: `Look at ann-wrote-${NOW - DAY}` }],
  });
});

it("erases what a student wrote, and nobody else's, nor history under the same name", () => {
  const { store, problemId, ann } = course();
  replaceHistory(store, problemId, [{ code: 'imported', mask: '1', student: 'ann', order: 1 }]);
  const bob = studentData(store, 1);
  expect(plainText(eraseOwnData(store, ann, NOW))).toMatch(
    /^Erased: 2 submissions, 2 hints.*still keeps your account/s,
  );
  expect(['ann-wrote', 'Name of ann'].flatMap((text) => filesHolding(store.folder, text))).toEqual([]);
  expect(dump(store)).toContain('imported');
  expect(studentData(store, 1)).toBe(bob);
  expect(JSON.parse(studentData(store, ann)).submissions).toEqual([]);
});

it('keeps the budget, the support setting and joined accounts, however often a student erases', () => {
  const { store, problemId, ann } = course();
  eraseOwnData(store, ann, NOW);
  addVisit(store, problemId, 'ann', NOW);
  eraseOwnData(store, ann, NOW);
  expect(selectReveals(store, ann, problemId)).toEqual([{ stepHash: '', tokens: 15 }]);
  expect(JSON.parse(studentData(store, ann)).startingRung).toBe('location');
  expect(selectOptionalStudent(store, 'ann-on-slack')?.id).toBe(ann);
});

it('leaves the waiting request, and empty rows for as long as the rate limit counts them', async () => {
  const { store, problemId, ann, count } = course();
  addVisit(store, problemId, 'ann', NOW);
  store.db.prepare("UPDATE requests SET state = 'waiting' WHERE accepted_at = ?").run(NOW);
  eraseOwnData(store, ann, NOW);
  await purgeExpired(store, NOW + 1000);
  expect([count("submissions WHERE code = ''"), count('requests WHERE true')]).toEqual([2, 2]);
  await purgeExpired(store, NOW + 3_600_001);
  expect([count('submissions WHERE true'), count('requests WHERE true')]).toEqual([0, 1]);
  expect(count("requests WHERE state = 'waiting' AND address IS NOT NULL")).toBe(1);
});

it('has the purge remove, in a lull, the copies that SQLite left when it moved rows', async () => {
  const store = temporaryStore();
  const problemId = addProblem(store, 'p');
  // As in an older release. Otherwise it takes thousands of rows for one such copy to be left.
  store.db.pragma('secure_delete = OFF');
  const ann = addVisit(store, problemId, 'ann', NOW);
  transaction(store, () => {
    const code = 'ann-wrote '.repeat(100);
    for (let at = 0; at < 50; at++)
      addSubmission(store, { student: 'ann', problemId, at, code, mask: '0', levels: [] });
  });
  eraseOwnData(store, ann, NOW);
  await purgeExpired(store, NOW + 60_000);
  expect(filesHolding(store.folder, 'ann-wrote')).toEqual(['rung.db']);
  await purgeExpired(store, NOW + 1_800_000);
  expect(filesHolding(store.folder, 'ann-wrote')).toEqual([]);
  expect(store.db.prepare('SELECT * FROM pending_rewrite').all()).toEqual([]);
});

it('repeats the notice only when data is kept for longer, or goes to another hosted model', () => {
  const { store, ann } = course();
  const isShown = (hostedModel: string | null, retention: string) => {
    setRetention(deskOf(store), retention);
    const notice = noticeDue(store, ann, { hostedModel });
    notice?.record(NOW);
    return notice !== undefined;
  };
  expect([isShown(null, '90'), isShown(null, '90'), isShown(null, '30')]).toEqual([true, false, false]);
  expect([isShown(null, '91'), isShown('a', '91'), isShown('b', '91')]).toEqual([true, true, true]);
  expect([isShown('b', '91'), isShown(null, '91')]).toEqual([false, false]);
});

it('tells students the period in force and who else gets their code, within one message', () => {
  const store = temporaryStore();
  setRetention(deskOf(store), '1 year');
  for (const notice of [firstUseNotice, privacyText]) {
    const hosted = plainText(notice(store, { hostedModel: 'a provider at models.example.edu' }));
    expect(hosted).toMatch(/365 days.*models\.example\.edu.*`erase my data`/s);
    expect(hosted.length).toBeLessThan(1800);
    expect(plainText(notice(store, { hostedModel: null }))).not.toMatch(/may (be sent|send)/);
  }
});
