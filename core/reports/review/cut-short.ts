/**
 * How far each unfinished rehearsal got. It is noted in a file as the rehearsal goes, so that a service that was killed
 * has noted it too. The file holds only counts.
 */
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import type { Store } from '../../store/index.js';

const CutShort = z.object({
  done: z.number(),
  total: z.number(),
  cause: z.enum(['restart', 'stopped', 'changed', 'fault']),
});
export type CutShort = z.infer<typeof CutShort>;

const pathOf = ({ folder }: Store, problemId: number): string => join(folder, 'rehearsals', `${problemId}.json`);

/** With null, the note is removed. */
export function noteCutShort(store: Store, problemId: number, state: CutShort | null): void {
  const path = pathOf(store, problemId);
  if (state) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, JSON.stringify(state));
  } else rmSync(path, { force: true });
}

export function readCutShort(store: Store, problemId: number): CutShort | undefined {
  try {
    return CutShort.parse(JSON.parse(readFileSync(pathOf(store, problemId), 'utf8')));
  } catch {
    // There is none, or a kill came while it was being written.
    return undefined;
  }
}
