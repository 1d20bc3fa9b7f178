import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { migrate, readMigrations } from './migrate.js';

const step = { changes: [{ line: 1 }], within: 'f' };
const NO_FIX = 'I looked for a change that makes it pass and found none that I could check, so I will not guess.';
const FAR_OFF = 'I found no small change that makes this pass. ';

/** A mask, its diagnosis unless an erasure took that, what the student was told, and the outcome to be worked out. */
const LOGGED = [
  ['11', { repair: null, writtenIn: null }, '', 'passes'],
  ['01', { repair: { fix: 'a', rewrite: false, step }, writtenIn: null }, '', 'fix'],
  [null, { repair: { fix: null, rewrite: false, step }, writtenIn: null }, '', 'step'],
  ['01', { repair: { fix: 'a', rewrite: true, step }, writtenIn: null }, '', 'none'],
  ['01', { repair: null, writtenIn: null }, '', 'none'],
  [null, { repair: null, writtenIn: 'c' }, '', 'language'],
  ['01', null, NO_FIX, 'none'],
  ['01', null, FAR_OFF, 'none'],
  ['01', null, 'Look at line 1', null],
];

function firstRelease() {
  const db = new Sqlite(':memory:');
  migrate(db, readMigrations().slice(0, 6));
  db.exec(`INSERT INTO students (course_id, name) VALUES (1, 'a');
    INSERT INTO problems VALUES (1, 1, 'p', '', '', '', '')`);
  for (const [i, [mask, diagnosis, told]] of LOGGED.entries()) {
    const id = i + 1;
    db.prepare("INSERT INTO submissions VALUES (?, 1, 1, 'dm', 0, 'code')").run(id);
    db.prepare('INSERT INTO masks VALUES (?, ?)').run(id, mask);
    db.prepare("INSERT INTO hints VALUES (?, 1, 1, 1, ?, 'dm', 'tests', 'new', 0, ?, 7, 1)").run(id, id, told);
    if (diagnosis)
      db.prepare('INSERT INTO analyses VALUES (?, 1, ?, ?, NULL)').run(id, i % 2, JSON.stringify(diagnosis));
  }
  return db;
}

test("the first release's submissions get their outcomes and suites from what it kept", () => {
  const db = firstRelease();
  migrate(db);
  const column = (name: string) => db.prepare(`SELECT ${name} FROM masks ORDER BY submission_id`).pluck().all();
  expect(column('outcome')).toEqual(LOGGED.map((row) => row[3]));
  expect(column('suite_id')).toEqual([1, 2, 1, 2, 1, 2, null, null, null]);
});

test('its analyses become diagnoses, and a far-off program is no longer a repair', () => {
  const db = firstRelease();
  migrate(db);
  const stored = db.prepare('SELECT content FROM analyses WHERE version = 2 ORDER BY submission_id').pluck().all();
  const finding = { place: { line: 1, within: 'f' }, cause: null, evidence: null };
  expect(stored.slice(0, 5).map((json) => JSON.parse(json))).toMatchObject([
    { finding: null, repair: null, confidence: 'tests' },
    { finding, repair: { fix: 'a', step, rule: null }, confidence: 'code' },
    { finding, repair: { fix: null }, confidence: 'code' },
    { finding: null, repair: null, confidence: 'location' },
    { finding: null, repair: null, confidence: 'tests' },
  ]);
});

test('its hints are kept whole, and the id of an erased one is not used again', () => {
  const db = firstRelease();
  db.exec(`DELETE FROM hints WHERE id = ${LOGGED.length}`);
  const hints = db.prepare('SELECT * FROM hints').all();
  migrate(db);
  expect(db.prepare('SELECT * FROM hints').all()).toMatchObject(hints);
  expect(db.prepare("SELECT seq FROM sqlite_sequence WHERE name LIKE '%hints'").pluck().all()).toEqual([LOGGED.length]);
});

test('its rehearsals stop counting "needs more than a hint" as a fix', () => {
  const db = firstRelease();
  for (const [position, said] of [FAR_OFF, 'You are one step away.'].entries()) {
    const ladder = { outcome: 'fix', rungs: [{}, { reply: [{ kind: 'text', parts: [said] }] }] };
    db.prepare("INSERT INTO history (problem_id, position, code) VALUES (1, ?, '')").run(position);
    db.prepare("INSERT INTO rehearsals VALUES (1, ?, 'fix', 1, ?)").run(position, JSON.stringify(ladder));
  }
  migrate(db);
  expect(db.prepare("SELECT outcome, ladder ->> 'outcome' FROM rehearsals").raw().all()).toEqual([['fix', 'fix']]);
});
