import type { Database, Statement } from 'better-sqlite3';
import { LRUCache } from 'lru-cache';

/** Several times what answering a student takes. */
const MAX_STATEMENTS = 300;

/** Has `prepare` compile each text once. Compiling, with the triggers, cost a request more than running did. */
export function reuseStatements(db: Database): void {
  const compile = db.prepare.bind(db);
  const kept = new LRUCache<string, Statement>({ max: MAX_STATEMENTS });
  db.prepare = ((sql: string) => {
    const known = kept.get(sql);
    // It is busy while its rows are being iterated, and the last caller may have chosen another shape for them.
    if (known && !known.busy && db.open)
      return known.reader ? known.pluck(false).raw(false).safeIntegers(false) : known;
    const statement = compile(sql);
    kept.set(sql, statement);
    return statement;
  }) as Database['prepare'];
}
