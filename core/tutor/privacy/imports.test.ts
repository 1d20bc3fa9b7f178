/** What an import does with Rung's own exports, and with the work of a student who has been forgotten. */
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { importCourse } from '../../course/import.js';
import { readSource } from '../../course/imports/read-source.js';
import { importInto, RIGHT } from '../../course/imports/testing/samples.js';
import { logCsv } from '../../reports/export/csv.js';
import { writeFolder, writeStream } from '../../reports/export/output.js';
import { writeProgSnap2 } from '../../reports/export/progsnap2.js';
import { selectHistory } from '../../store/history.js';
import { selectListings } from '../../store/problems.js';
import type { Store } from '../../store/store.js';
import { type Files, importFiles, temporaryFolder } from '../../testing/course.js';
import { addVisit, filesHolding, NOW, temporaryStore } from '../../testing/records.js';
import { forget } from './forget.js';
import { forgetInDemo } from './forget-in-demo.js';

/** The input is too long to be varied, which keeps building an index short. */
const PROBLEM: Files = {
  'problems/double/problem.yaml': 'title: Twice\nlanguage: python\ntime_limit_ms: 1000\n',
  'problems/double/solution.py': RIGHT,
  'problems/double/tests/1.in': `2${' '.repeat(1000)}\n`,
  'problems/double/tests/1.out': '4\n',
};
const DOUBLE = { problems: ['double'] };
const PROBLEM_ID = 1;
const programOf = (student: string) => `by_${student} = int(input()); print(by_${student} * 2)`.replaceAll('-', '');
const lines = (students: string[], line: (student: string, code: string) => string) =>
  students.map((student) => `${line(student, programOf(student))}\n`).join('');
const files = (students: string[], path: (student: string) => string) =>
  Object.fromEntries(students.map((student) => [path(student), programOf(student)]));
const jsonLines = (students: string[]) =>
  lines(students, (student, code) => JSON.stringify({ problem: 'double', student, code }));

/** Each format that can name a student. */
const FORMATS = {
  'a course folder': (students) => ({ ...PROBLEM, 'history.jsonl': jsonLines(students) }),
  'JSON Lines': (students) => ({ 'past.jsonl': jsonLines(students) }),
  CSV: (students) => ({ 'past.csv': `sid,code\n${lines(students, (student, code) => `${student},${code}`)}` }),
  'a folder of submissions': (students) => files(students, (student) => `${student}/double.py`),
  ProgSnap2: (students) => ({
    'MainTable.csv': `EventType,SubjectID,CodeStateID,ProblemID\n${lines(students, (id) => `Submit,${id},${id},double`)}`,
    'CodeStates/CodeStates.csv': `CodeStateID,Code\n${lines(students, (id, code) => `${id},${code}`)}`,
  }),
  Gradescope: (students) => ({
    'submission_metadata.yml': lines(students, (id) => `submission_${id}:\n  :submitters:\n  - :sid: ${id}`),
    ...files(students, (id) => `submission_${id}/main.py`),
  }),
} satisfies Record<string, (students: string[]) => Files>;

const base = mkdtempSync(join(tmpdir(), 'rung-test-'));
beforeAll(() => importFiles(base, PROBLEM));
afterAll(() => rmSync(base, { recursive: true }));

function course(): Store {
  const data = temporaryFolder();
  cpSync(base, data, { recursive: true });
  return temporaryStore(undefined, data);
}

const run = (store: Store, identifiers: string[]) =>
  forget(store, identifiers, { dryRun: false, block: false, now: NOW, say: expect.fail });
const programs = (store: Store) => selectHistory(store, PROBLEM_ID).map(({ code }) => code.trim());

it('erases history that was published to the example course, and names the uploads that it deletes', async () => {
  const store = course();
  const demo = join(store.folder, 'demo');
  cpSync(base, demo, { recursive: true });
  await importInto(demo, FORMATS.CSV(['zelda']), DOUBLE);
  const options = { dryRun: false, block: true, now: NOW, say() {} };
  expect(await forgetInDemo(store.folder, ['zelda'], options)).toBe(true);
  expect(filesHolding(demo, 'by_zelda')).toEqual([]);

  const uploads = [store.folder, demo].map((data) => join(data, 'uploads/1/upload-abc123'));
  const own = join(store.folder, 'uploads/1/own');
  for (const folder of [...uploads, own]) mkdirSync(folder, { recursive: true });
  expect((await forget(store, ['zelda'], options)).unfinished.copies).toEqual(expect.arrayContaining(uploads));
  expect([...uploads, own].filter(existsSync)).toEqual([own]);
});

it('keeps a forgotten student out of every format, under any id that came with the one given', async () => {
  const store = course();
  await importInto(store.folder, { 'a.csv': `sid,email,code\nzelda,z@example.edu,${programOf('zelda')}\n` }, DOUBLE);
  expect(filesHolding(store.folder, 'by_zelda')).not.toEqual([]);
  await run(store, ['Z@example.edu']);
  for (const [format, write] of Object.entries(FORMATS)) {
    const { forgotten } = await importInto(store.folder, write(['Zelda', 'bob']), DOUBLE);
    expect({ format, forgotten, left: programs(store) }).toEqual({ format, forgotten: 1, left: [programOf('bob')] });
  }
  expect(['zelda', 'Zelda'].flatMap((text) => filesHolding(store.folder, text))).toEqual([]);
});

it('does not take a pseudonym for an id that is spelt the same, nor for its next holder', async () => {
  const store = course();
  // Their pseudonyms are student-1, student-2 and student-3.
  await importInto(store.folder, FORMATS.CSV(['student-2', 'bob', 'zelda']), DOUBLE);
  await run(store, ['student-2']);
  await run(store, ['student-2']);
  const { references } = await run(store, ['student-3']);
  expect(programs(store)).toEqual([programOf('bob')]);

  const { forgotten } = await importInto(store.folder, FORMATS.CSV(['student-3', 'student-1', 'zelda']), DOUBLE);
  expect(forgotten).toBe(1);
  expect(await run(store, references)).toMatchObject({ history: [] });
  expect(programs(store)).toEqual(['bob', 'student-3', 'student-1'].map(programOf));
});

it.each<[string, (store: Store, path: string) => Promise<unknown>]>([
  ['log.csv', (store, path) => writeStream(path, logCsv(store, {}))],
  ['data-set', (store, path) => writeFolder(path, (folder) => writeProgSnap2(store, {}, folder))],
  [
    'data-set-without-its-metadata',
    async (store, path) => {
      await writeFolder(path, (folder) => writeProgSnap2(store, {}, folder));
      rmSync(join(path, 'DatasetMetadata.csv'));
    },
  ],
])('takes no history from the export %s, and says why', async (name, write) => {
  const store = course();
  addVisit(store, PROBLEM_ID, 'zelda', NOW);
  const path = join(temporaryFolder(), name);
  await write(store, path);
  const importing = async () =>
    importCourse(store, await readSource(path, { problems: [], history: true }, selectListings(store)));
  await expect(importing()).rejects.toThrow(/Nothing was imported.*sent to Rung in chat/s);
  expect(programs(store)).toEqual([]);
});
