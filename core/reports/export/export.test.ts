import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { transaction } from '../../store/store.js';
import { temporaryFolder } from '../../testing/course.js';
import { addProblem, addSubmission } from '../../testing/log.js';
import { addVisit, deskOf, filesHolding, NOW, temporaryStore } from '../../testing/records.js';
import { eraseOwnData } from '../../tutor/privacy/own-data.js';
import { setZone } from '../../tutor/staff/rules.js';
import { logCsv } from './csv.js';
import { writeFolder, writeStream } from './output.js';
import { writeProgSnap2 } from './progsnap2.js';

const rowsOf = (csv: string) => parse<Record<string, string>>(csv, { columns: true, bom: true });
const tableIn = (folder: string) => rowsOf(readFileSync(join(folder, 'MainTable.csv'), 'utf8'));

it("writes each of the course's hints once, newest first, across pages", async () => {
  const store = temporaryStore();
  const other = temporaryStore('other', store.folder);
  const problemId = addProblem(store, 'p');
  setZone(deskOf(store), 'Tokyo');
  expect(await text(logCsv(store, {}))).toMatch(/^time,student,.*,code,x-source,question,files\r\n$/);
  transaction(store, () => {
    for (let i = 0; i < 450; i++)
      addSubmission(store, { student: `s${i}`, problemId, at: NOW, mask: '011', levels: ['tests'], code: 'x' });
  });
  addVisit(other, addProblem(other, 'p'), 'elsewhere', NOW);

  const rows = rowsOf(await text(logCsv(store, {})));
  expect(rows.map(({ student }) => student)).toEqual(Array.from({ length: 450 }, (_, i) => `s${449 - i}`));
  expect(rows[0]).toMatchObject({
    time: '2027-01-15T21:00:00+09:00',
    problem: 'p',
    mask: '011',
    passed: '2',
    helpful: '',
  });
});

it('keeps whatever a student writes as text, in its own cell', async () => {
  const store = temporaryStore();
  const problemId = addProblem(store, 'p');
  const studentId = addVisit(store, problemId, 'ann', NOW);
  const pieces = fc.constantFrom('=', '+', '-', '@', '\t', '\r', '\n', '"', ',', ';', ' ', 'SUM(A1)', '✅');
  const property = fc.asyncProperty(fc.string({ unit: pieces, minLength: 1, maxLength: 6 }), async (written) => {
    for (const cell of ['students SET display_name', 'submissions SET code', 'hints SET text', 'hints SET channel']) {
      store.db.prepare(`UPDATE ${cell} = ?`).run(written);
    }
    const cell = /^[=+\-@\t\r]/.test(written) ? `'${written}` : written;
    expect(rowsOf(await text(logCsv(store, { studentId })))).toMatchObject([
      { name: cell, code: cell, hint: cell, channel: cell },
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

function chat() {
  const store = temporaryStore();
  const [p, q] = [addProblem(store, 'p'), addProblem(store, 'q')];
  const code = '@cache\ndef f():\n\treturn "é"';
  addSubmission(store, { student: 'zelda', problemId: p, at: NOW, mask: null, levels: ['tests'], code: 'def' });
  addSubmission(store, {
    student: 'zelda',
    problemId: p,
    at: NOW + 2,
    mask: '01',
    levels: ['tests', 'location'],
    code,
  });
  addSubmission(store, { student: 'bob', problemId: q, at: NOW + 1, mask: '11', levels: [], code: 'ok' });
  eraseOwnData(store, addVisit(store, p, 'erased', NOW), NOW);
  return { store, p, code, folder: temporaryFolder() };
}

it('writes submissions, tests and hints as ProgSnap2 events, under pseudonyms and marked as chat', () => {
  const { store, code, folder } = chat();
  store.db.exec("UPDATE hints SET text = '=1+1', helpful = 1 WHERE level = 'location'");
  expect(writeProgSnap2(store, {}, folder)).toEqual({ students: 2, submissions: 3, hints: 3 });

  const rows = tableIn(folder);
  const zelda = rows.filter(({ ProblemID }) => ProblemID === 'p');
  expect(zelda).toMatchObject([
    { EventType: 'Submit', Order: '1', Attempt: '1', Score: '0', ServerTimestamp: '2027-01-15T12:00:00.000+00:00' },
    { EventType: 'Compile', CompileResult: 'Error', CodeStateSection: 'submission.py', ParentEventID: 's1' },
    { EventType: 'Intervention', InterventionCategory: 'Feedback' },
    { EventType: 'Submit', Order: '4', Attempt: '2', Score: '0.5', ExecutionID: '2', CodeStateID: '2' },
    { EventType: 'Run.Test', TestID: 'p/1', ExecutionResult: 'TestFailed', ExecutionID: '2' },
    { EventType: 'Run.Test', TestID: 'p/2', ExecutionResult: 'Success', ExecutionID: '2' },
    { EventType: 'Intervention', InterventionType: 'tests', EventInitiator: 'UserDirectAction' },
    { InterventionCategory: 'Hint', InterventionType: 'location', InterventionMessage: "'=1+1", 'X-Helpful': 'true' },
  ]);
  expect(new Set(rows.map(({ EventID }) => EventID)).size).toBe(rows.length);
  expect(new Set(rows.map(({ SubjectID }) => SubjectID)).size).toBe(2);
  expect(rows.every((row) => row['X-Source'] === 'chat' && row.ToolInstances && row.CodeStateID)).toBe(true);
  expect(readFileSync(join(folder, 'DatasetMetadata.csv'), 'utf8')).toContain('X-Trainable,false');
  expect(readFileSync(join(folder, 'CodeStates/2/submission.py'), 'utf8')).toBe(code);
  expect([...filesHolding(folder, 'zelda'), ...filesHolding(folder, 'withheld')]).toEqual([]);
});

it('filters submissions, and still numbers them among all the attempts', () => {
  const { store, p, folder } = chat();
  writeProgSnap2(store, { problemId: p, from: NOW + 1 }, folder);
  expect(tableIn(folder).filter(({ EventType }) => EventType === 'Submit')).toMatchObject([{ Attempt: '2' }]);
  expect(readdirSync(join(folder, 'CodeStates'))).toEqual(['2']);
});

it('writes privately, overwrites nothing, and leaves nothing of a failure', async () => {
  const { store, folder } = chat();
  const [file, set] = [join(folder, 'log.csv'), join(folder, 'set')];
  await writeStream(file, logCsv(store, {}));
  expect(statSync(file).mode & 0o077).toBe(0);
  await expect(writeStream(file, logCsv(store, {}))).rejects.toThrow('exists already');
  await expect(writeFolder(folder, () => {})).rejects.toThrow('exists already');
  await expect(writeFolder(join(file, 'set'), () => {})).rejects.toThrow('Cannot write');
  await expect(writeFolder(set, () => Promise.reject(new Error('full')))).rejects.toThrow('full');
  expect([readdirSync(folder), existsSync(set)]).toEqual([['log.csv'], false]);
});
