/** A student with a row in every table that can hold one, written with nothing run. */
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { NetworkRecord } from '../../models/ccm/manifest.js';
import { DEFAULTS } from '../common/defaults.js';
import { hashOf } from '../common/hash.js';
import { singleFile } from '../problem/submission.js';
import { upsertDraft } from '../store/drafts.js';
import { replaceHistory, selectHistory } from '../store/history.js';
import { insertReveal } from '../store/reveals.js';
import { modelsFolder, openStore, type Store } from '../store/store.js';
import { enrolStudent, updateSeen } from '../store/students.js';
import type { Desk } from '../tutor/staff/desk.js';
import { temporaryFolder } from './course.js';
import { addProblem, addSubmission } from './log.js';

export const DAY = 86_400_000;
/** A Friday. */
export const NOW = Date.parse('2027-01-15T12:00:00Z');

export function temporaryStore(course?: string, data = temporaryFolder()): Store {
  const store = openStore(data, course, { create: true });
  onTestFinished(() => void store.db.close());
  return store;
}

export function deskOf(store: Store, role: Desk['role'] = 'instructor'): Desk {
  return { store, by: 'staff', role, defaults: DEFAULTS, now: () => NOW, confirmed: true };
}

/** All that they wrote holds `${student}-wrote`, and what a rung holds back holds `withheld`. Returns their row's id. */
export function addVisit(store: Store, problemId: number, student: string, at: number): number {
  const wrote = `${student}-wrote-${at}`;
  const studentId = enrolStudent(store, student);
  const submissionId = addSubmission(store, { student, problemId, at, mask: '01', levels: ['tests'], code: wrote });
  updateSeen(store, studentId, `Name of ${student}`, at);
  upsertDraft(store, studentId, { problemId, files: singleFile(`${wrote} draft`), retry: false }, at);
  insertReveal(store, studentId, problemId, { stepHash: wrote, tokens: 5 });
  const row = { studentId, problemId, submissionId, at, wrote, courseId: store.courseId };
  for (const sql of [
    "UPDATE hints SET text = 'Look at ' || @wrote WHERE submission_id = @submissionId",
    `INSERT INTO analyses (submission_id, version, problem_hash, content, cache_key)
     VALUES (@submissionId, 1, '', 'withheld fix of ' || @wrote, @wrote)`,
    `INSERT OR REPLACE INTO conversations (student_id, problem_id, submission_id, level)
     VALUES (@studentId, @problemId, @submissionId, 'tests')`,
    'INSERT INTO hint_keys VALUES (@submissionId, json_array(@wrote), @wrote)',
    'INSERT INTO tickets (submission_id, opened_at) VALUES (@submissionId, @at)',
    "INSERT INTO ticket_words (ticket_id, text, written_at) VALUES (last_insert_rowid(), @wrote || ' to a TA', @at)",
    "INSERT INTO replaced_posts (ticket_id, source, channel, message) SELECT max(id), 'test', '', '' FROM tickets",
    `INSERT INTO staff_messages (submission_id, kind, text, sent_by, sent_at, state, delivered_at)
     VALUES (@submissionId, 'answer', 'About ' || @wrote, 'ta', @at, 'delivered', @at)`,
    `INSERT INTO requests (course_id, student_id, channel, source, key, revision, digest, state, content, address, accepted_at)
     VALUES (@courseId, @studentId, 'help', 'test', @submissionId, 0, @wrote, 'undelivered',
       json_object('kind', 'message', 'text', @wrote, 'upload', json_object('name', 'a.py', 'url', 'withheld')), 'withheld', @at)`,
  ]) {
    store.db.prepare(sql).run(row);
  }
  return studentId;
}

/** Every row of every table, as text. */
export function dump({ db }: Store): string {
  // A restore moves the counters of ids on.
  const tables = db
    .prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'sqlite_sequence'")
    .pluck()
    .all();
  return JSON.stringify(tables.map((table) => db.prepare(`SELECT * FROM ${table}`).all()));
}

/** The files under a folder whose bytes hold the text. */
export function filesHolding(folder: string, text: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(text))
    .map(({ name }) => name);
}

/** The example course's trained models, with its problems, each as if trained on one attempt by `author-of-ID`. */
export function addExampleModels(store: Store): void {
  const folder = modelsFolder(store);
  cpSync(dirname(createRequire(import.meta.url).resolve('#root/examples/models/ccm.json')), folder, {
    recursive: true,
  });
  for (const path of ['ccm.json', 'embedding.json'].map((name) => join(folder, name))) {
    const list = JSON.parse(readFileSync(path, 'utf8')) as { networks: NetworkRecord[] };
    for (const entry of list.networks.flatMap(({ trainedOn }) => trainedOn)) {
      const history = [{ code: 'pass', mask: '1', student: `author-of-${entry.problem}`, order: 1 }];
      const problemId = addProblem(store, entry.problem);
      replaceHistory(store, problemId, history);
      entry.history = hashOf(selectHistory(store, problemId));
    }
    writeFileSync(path, JSON.stringify(list));
  }
}
