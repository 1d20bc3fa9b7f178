/** An import takes seconds, so tests that only need its result share one for the whole run. */
import { cpSync, existsSync, mkdtempSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';
import { hashOf } from '../common/hash.js';
import { COURSE, EVERYTHING, type Files, importFiles } from './course.js';

/** Fills a new data folder with a copy of the one that importing these files makes. */
export async function copyImported(data: string, files: Files = COURSE, selection = EVERYTHING): Promise<void> {
  const shared = join(inject('importsFolder'), hashOf(files, selection));
  if (!existsSync(shared)) {
    const staging = mkdtempSync(`${shared}.`);
    await importFiles(staging, files, selection);
    try {
      renameSync(staging, shared);
    } catch (error) {
      // Another file's tests may have finished the same import first.
      if (!existsSync(shared)) throw error;
    }
  }
  cpSync(shared, data, { recursive: true });
}
