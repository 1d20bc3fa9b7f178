import { idKey } from '../../core/course/ids.js';
import { importCourse } from '../../core/course/import.js';
import { readCourse } from '../../core/course/read-course.js';
import { modelsFolder, openStore } from '../../core/store/store.js';
import { NETWORK_LISTS } from '../../models/lists.js';
import { printTable, warn } from './output.js';
import { createProgress } from './progress.js';
import { type CommonFlags, settingsFrom } from './settings.js';

interface Flags extends CommonFlags {
  problem?: string[];
  history: boolean;
}

export async function runImport(folder: string, flags: Flags): Promise<void> {
  const course = readCourse(folder, { problems: flags.problem ?? [], history: flags.history });
  for (const warning of course.warnings) warn(warning);

  const store = openStore(settingsFrom(flags).data);
  const progress = createProgress();
  const imported = await importCourse(store, course, progress.update).finally(() => {
    progress.stop();
    store.db.close();
  });
  const emptied = imported.filter(({ attempts }) => attempts === 0).map(({ problem }) => idKey(problem.id));
  for (const list of Object.values(NETWORK_LISTS)) list.retire(modelsFolder(store), emptied);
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
