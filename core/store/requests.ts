import type { Request } from '../hints/index.js';
import { parseAddress, parseRequest } from './shapes.js';
import type { Installation } from './store.js';

export interface NewRequest {
  courseId: number;
  studentId: number;
  channel: string;
  source: string;
  key: string;
  revision: number;
  digest: string;
  /** Null when they need not outlive the process, and once the request is answered. */
  content: Request | null;
  address: unknown;
  acceptedAt: number;
}

export interface StoredRequest extends NewRequest {
  id: number;
  state: 'waiting' | 'answered' | 'undelivered';
  starts: number;
  submissionId: number | null;
}

type Row = Omit<StoredRequest, 'content' | 'address'> & { content: string | null; address: string | null };

const SELECT = `SELECT id, course_id AS courseId, student_id AS studentId, channel, source, key, revision, digest, state,
  starts, submission_id AS submissionId, content, address, accepted_at AS acceptedAt FROM requests`;

function parsed({ content, address, ...row }: Row): StoredRequest {
  return { ...row, content: parseRequest(content), address: parseAddress(address) };
}

export function insertRequest({ db }: Installation, request: NewRequest): StoredRequest {
  const { lastInsertRowid } = db
    .prepare(
      `INSERT INTO requests
         (course_id, student_id, channel, source, key, revision, digest, state, content, address, accepted_at)
       VALUES (@courseId, @studentId, @channel, @source, @key, @revision, @digest, 'waiting',
         nullif(@content, 'null'), nullif(@address, 'null'), @acceptedAt)`,
    )
    .run({ ...request, content: JSON.stringify(request.content), address: JSON.stringify(request.address) });
  return { ...request, id: Number(lastInsertRowid), state: 'waiting', starts: 0, submissionId: null };
}

export function selectOptionalRequest({ db }: Installation, id: number): StoredRequest | undefined {
  const row = db.prepare<[number], Row>(`${SELECT} WHERE id = ?`).get(id);
  return row && parsed(row);
}

export function selectOptionalLatestRevision({ db }: Installation, source: string, key: string) {
  return db
    .prepare<[string, string], Pick<StoredRequest, 'revision' | 'digest'>>(
      'SELECT revision, digest FROM requests WHERE source = ? AND key = ? ORDER BY revision DESC',
    )
    .get(source, key);
}

/** In order of arrival. */
export function selectWaiting({ db }: Installation, source: string): StoredRequest[] {
  return db
    .prepare<[string], Row>(`${SELECT} WHERE source = ? AND state = 'waiting' ORDER BY id`)
    .all(source)
    .map(parsed);
}

export function updateStarts({ db }: Installation, id: number): void {
  db.prepare('UPDATE requests SET starts = starts + 1 WHERE id = ?').run(id);
}

export function updateSubmission({ db }: Installation, id: number, submissionId: number): void {
  db.prepare('UPDATE requests SET submission_id = ? WHERE id = ?').run(submissionId, id);
}

export function updateAddress({ db }: Installation, id: number, address: unknown): void {
  db.prepare("UPDATE requests SET address = ? WHERE id = ? AND state = 'waiting'").run(JSON.stringify(address), id);
}

/** An address may hold a token, so it goes at once. What was asked stays only if it can be tried again. */
export function finishRequest({ db }: Installation, id: number, state: 'answered' | 'undelivered'): void {
  db.prepare(
    "UPDATE requests SET state = @state, address = NULL, content = iif(@state = 'answered', NULL, content) WHERE id = @id",
  ).run({ id, state });
}

/** A request that only waits for a core is not what keeps stopping the service. It still counts as begun. */
export function resetStarts({ db }: Installation, id: number): void {
  db.prepare('UPDATE requests SET starts = 1 WHERE id = ? AND starts > 1').run(id);
}

/** Whether work has begun on a request that the student made after this one. */
export function isOvertaken({ db }: Installation, studentId: number, id: number): boolean {
  const sql = 'SELECT 1 FROM requests WHERE student_id = ? AND id > ? AND starts > 0';
  return db.prepare(sql).get(studentId, id) !== undefined;
}
