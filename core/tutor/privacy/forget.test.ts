import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { NETWORK_LISTS } from '../../../models/lists.js';
import { replaceHistory, selectHistory } from '../../store/history.js';
import { identityHasher, insertIdentity, selectForgotten } from '../../store/identities.js';
import { selectProblem } from '../../store/problems.js';
import { upsertIndex } from '../../store/repair-indexes.js';
import { modelsFolder, type Store } from '../../store/store.js';
import { updateSeen } from '../../store/students.js';
import { writeFiles } from '../../testing/course.js';
import { addProblem } from '../../testing/log.js';
import { addExampleModels, addVisit, deskOf, dump, filesHolding, NOW, temporaryStore } from '../../testing/records.js';
import { joinAccounts } from '../staff/people.js';
import { setStart } from '../staff/rules.js';
import { forget } from './forget.js';

const run = (store: Store, identifiers: string[], options = {}) =>
  forget(store, identifiers, { dryRun: false, block: false, now: NOW, say: expect.fail, ...options });

/** Each person is a pseudonym and then their identifiers. */
function addHistory(store: Store, problemId: number, people: string[][]): void {
  const hashOf = identityHasher(store);
  const attempts = people.map(([student = '', ...identifiers]) => {
    for (const identifier of identifiers) insertIdentity(store, hashOf(identifier), student);
    return { code: `${student}-wrote `.repeat(2000), mask: '1', student, order: 1 };
  });
  replaceHistory(store, problemId, attempts);
  const { contentHash } = selectProblem(store, problemId);
  upsertIndex(store, { problemId, contentHash, version: 1 }, JSON.stringify(attempts));
}

function course() {
  const store = temporaryStore();
  const [p, q] = [addProblem(store, 'p'), addProblem(store, 'q')];
  addHistory(store, p, [
    ['zelda-pseudonym', 'Zelda Fay', 'zelda@example.edu', '1001'],
    ['bob-pseudonym', 'Bob'],
  ]);
  addHistory(store, q, [['bob-pseudonym']]);
  for (const problemId of [p, q])
    for (const name of ['zelda', 'bob']) addVisit(store, problemId, name, NOW + problemId);
  setStart(deskOf(store), 'zelda', 'location');
  joinAccounts(deskOf(store), 'zelda', 'zelda-on-slack');
  const authors = () => selectHistory(store, p).map(({ student }) => student);
  return { store, p, q, authors };
}

it('leaves no byte of a student in the data folder, while another connection has it open', async () => {
  const { store, p, q, authors } = course();
  const service = temporaryStore(undefined, store.folder);
  // Rows deleted by an older release, whose bytes are still in free pages.
  service.db.exec('PRAGMA secure_delete = OFF; DELETE FROM drafts; DELETE FROM requests');
  expect(filesHolding(store.folder, 'zelda')).not.toEqual([]);

  const receipt = await run(store, ['@name of ZELDA', ' Zelda@Example.edu']);
  expect(receipt).toMatchObject({
    found: [['display name'], ['imported student']],
    chat: { students: 1, submissions: 2, hints: 2 },
    history: [{ problem: 'p', attempts: 1 }],
    scrubbed: true,
  });
  expect(JSON.stringify(receipt)).not.toMatch(/zelda/i);
  expect(filesHolding(store.folder, 'zelda')).toEqual([]);

  expect(authors()).toEqual(['bob-pseudonym']);
  expect([p, q].map((id) => selectProblem(service, id).contentHash)).toEqual([expect.stringMatching(/^\w{64}$/), 'q']);
  const left = (sql: string) => service.db.prepare(sql).pluck().all();
  expect(left('SELECT problem_id FROM repair_indexes')).toEqual([q]);
  expect(left('SELECT problem_id FROM analyses JOIN submissions ON id = submission_id')).toEqual([q]);
  expect(left('SELECT pseudonym FROM identities')).toEqual(['bob-pseudonym']);
  expect(left('SELECT count(*) FROM hints')).toEqual([2]);
  const blocked = ['Zelda Fay', '1001', 'zelda', 'zelda-on-slack', 'Bob'].map(identityHasher(store));
  expect(blocked.map((hash) => selectForgotten(store).has(hash))).toEqual([true, true, true, true, false]);
});

it('says in a dry run what it then does, and changes nothing', async () => {
  const { store } = course();
  const before = dump(store);
  const planned = await run(store, ['zelda', '1001'], { dryRun: true });
  expect(dump(store)).toBe(before);
  expect(await run(store, ['zelda', '1001'])).toEqual({ ...planned, dryRun: false, scrubbed: true });
  expect(await run(store, ['zelda', '1001'])).toMatchObject({
    found: [['forgotten before'], ['forgotten before']],
    history: [],
  });
});

it('finds an author who has no pseudonym, and leaves other courses alone', async () => {
  const store = temporaryStore();
  const other = temporaryStore('other', store.folder);
  const [here, there] = [store, other].map((each) => {
    const problemId = addProblem(each, 'p');
    addHistory(each, problemId, [['S17']]);
    addVisit(each, problemId, 's17', NOW);
    return problemId;
  }) as [number, number];
  expect(await run(store, ['s17'])).toMatchObject({ chat: { students: 1 }, history: [{ attempts: 1 }] });
  expect([selectHistory(store, here).length, selectHistory(other, there).length]).toEqual([0, 1]);
  expect(await run(other, ['s17'], { dryRun: true })).toMatchObject({ chat: { submissions: 1 }, analyses: 1 });
});

it('refuses a name that nobody has, unless it is only to be blocked', async () => {
  const { store } = course();
  await expect(run(store, ['zelad'])).rejects.toThrow(/Nobody .* zelad.*--block/);
  expect(selectForgotten(store).size).toBe(0);
  await run(store, ['zelad'], { block: true });
  expect(selectForgotten(store)).toEqual(new Set([identityHasher(store)('zelad')]));
});

it('neither erases nor blocks an imported namesake, even when repeated', async () => {
  const { store, p, authors } = course();
  addHistory(store, p, [
    ['first', 'Sam Lee', 'sam1'],
    ['second', 'Sam Lee', 'sam2'],
  ]);
  await expect(run(store, ['Sam Lee'])).rejects.toThrow('Several imported students');
  await run(store, ['Sam Lee', 'sam1']);
  await expect(run(store, ['Sam Lee', 'sam1'])).rejects.toThrow('may be somebody else');
  expect(authors()).toEqual(['second']);
  expect(selectForgotten(store).has(identityHasher(store)('Sam Lee'))).toBe(false);
});

it("does not follow a display name to another student's account or history", async () => {
  const { store, p, authors } = course();
  updateSeen(store, addVisit(store, p, 'impostor', NOW), 'Name of bob', NOW);
  await expect(run(store, ['Name of bob'])).rejects.toThrow("Give the account's id: bob or impostor");
  await run(store, ['Name of bob', 'impostor']);
  await expect(run(store, ['Name of bob', 'impostor'])).rejects.toThrow("Give the account's id: bob.");
  updateSeen(store, addVisit(store, p, 'another', NOW), 'Zelda Fay', NOW);
  await run(store, ['another']);
  expect(authors()).toHaveLength(2);
  expect(dump(store)).toContain('Name of bob');
});

it('says so when a reader keeps it from emptying the log, and finishes when run again', async () => {
  const { store } = course();
  const reader = temporaryStore(undefined, store.folder);
  store.db.pragma('busy_timeout = 10');
  reader.db.exec('BEGIN; SELECT * FROM students');
  const { scrubbed, references } = await run(store, ['zelda', '1001']);
  expect(scrubbed).toBe(false);
  reader.db.exec('COMMIT');
  expect(await run(store, references)).toMatchObject({ scrubbed: true });
  expect(filesHolding(store.folder, 'zelda')).toEqual([]);
});

it('deletes each network that learned from the student, whole, and the analyses of all that it served', async () => {
  const store = temporaryStore();
  addExampleModels(store);
  const folder = modelsFolder(store);
  const [shared, ...others] = NETWORK_LISTS.ccm.read(folder);
  const [theirs = '', sibling = ''] = shared?.serves ?? [];
  addVisit(store, addProblem(store, sibling), 'bob', NOW);
  writeFiles({ 'training/ccm/job/job.json': 'programs' }, store.folder);
  expect(await run(store, ['bob'], { dryRun: true })).toMatchObject({ models: [] });

  const receipt = await run(store, [`author-of-${theirs}`]);
  expect(receipt).toMatchObject({
    models: [{ model: 'ccm', serves: shared?.serves }, { model: 'embedding' }],
    analyses: 1,
  });
  const kept = others.flatMap(({ lstm, svm }) => [lstm, svm]);
  expect(readdirSync(folder).sort()).toEqual([...kept, 'ccm.json', 'embedding.json'].sort());
  expect(existsSync(join(store.folder, 'training'))).toBe(false);
});

it('also deletes a network whose history has changed since, which may have held the student', async () => {
  const store = temporaryStore();
  addExampleModels(store);
  const stale = NETWORK_LISTS.ccm.read(modelsFolder(store))[0]?.serves as string[];
  addHistory(store, addProblem(store, stale[0] as string), []);
  insertIdentity(store, identityHasher(store)('dropped'), 'pseudonym');
  expect((await run(store, ['dropped'])).models).toMatchObject([{ serves: stale }, { model: 'embedding' }]);
});
