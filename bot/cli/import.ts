import { importCourse } from '../../core/course/import.js';
import { readCourse } from '../../core/course/read-course.js';
import { openStore } from '../../core/store/store.js';
import { retireModels } from '../../core/training/train.js';
import { printError, printTable, warn } from './output.js';
import { createProgress } from './progress.js';
import { type CommonFlags, settingsFrom } from './settings.js';

interface Flags extends CommonFlags {
  problem?: string[];
  history: boolean;
}

export async function runImport(folder: string, flags: Flags): Promise<void> {
  const course = readCourse(folder, { problems: flags.problem ?? [], history: flags.history });
  for (const warning of course.warnings) warn(warning);

  const settings = settingsFrom(flags);
  const store = openStore(settings.data, settings.course, { create: true });
  const progress = createProgress();
  const imported = await importCourse(store, course, progress.update).finally(() => {
    progress.stop();
    store.db.close();
  });
  const emptied = imported.flatMap(({ problem, attempts, change }) =>
    attempts === 0 && change === 'updated' ? [problem] : [],
  );
  if (emptied.length > 0) await retireModels(store, emptied, printError);
  printTable([
    ['PROBLEM', 'LANGUAGE', 'TESTS', 'CPU LIMIT', 'HISTORY', 'CORRECT', 'IMPORT'],
    ...imported.map(({ problem: { id, language, tests, settings }, attempts, correct, change }) => [
      id,
      language,
      tests.length,
      `${settings.cpuMs} ms`,
      attempts,
      correct,
      change,
    ]),
  ]);
}
