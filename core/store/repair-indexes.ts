import type { Store } from './store.js';

/** An index is good only for the content and the index version that it was built from. */
export interface IndexKey {
  problemId: number;
  contentHash: string;
  version: number;
}

const MATCHING = 'problem_id = @problemId AND content_hash = @contentHash AND version = @version';

export function hasIndex({ db }: Store, key: IndexKey): boolean {
  return db.prepare(`SELECT 1 FROM repair_indexes WHERE ${MATCHING}`).get(key) !== undefined;
}

/** As JSON text, which only a worker has need to parse. */
export function selectOptionalIndex({ db }: Store, key: IndexKey): string | undefined {
  return db.prepare<IndexKey, string>(`SELECT content FROM repair_indexes WHERE ${MATCHING}`).pluck().get(key);
}

/** Does nothing if the problem or its history has been replaced since: that index may hold a forgotten student's code. */
export function upsertIndex({ db }: Store, key: IndexKey, content: string): void {
  db.prepare(
    `INSERT OR REPLACE INTO repair_indexes (problem_id, version, content_hash, content)
     SELECT id, @version, content_hash, @content FROM problems WHERE id = @problemId AND content_hash = @contentHash`,
  ).run({ ...key, content });
}
