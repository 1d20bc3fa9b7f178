import { checkLlm, readLlmConfig } from '../../core/llm/index.js';
import { DEFAULT_COURSE } from '../../core/store/courses.js';
import { hasDatabase, requireSound } from '../../core/store/database.js';
import { modelsFolder, openStore } from '../../core/store/store.js';
import { checkModels } from '../../models/doctor.js';
import { type Check, diagnose } from '../../sandboxes/doctor.js';
import { print, printJson, printTable } from './output.js';
import { type CommonFlags, settingsFrom } from './settings.js';

/** A host is checked before anything is imported, too. */
function modelsOf(flags: CommonFlags): string {
  const { data, course } = settingsFrom(flags);
  if (!hasDatabase(data)) return modelsFolder({ folder: data, courseId: DEFAULT_COURSE.id });
  const store = openStore(data, course, { readOnly: true });
  try {
    requireSound(store.db);
    return modelsFolder(store);
  } finally {
    store.db.close();
  }
}

export async function runDoctor(flags: CommonFlags & { json?: boolean }): Promise<void> {
  const models = modelsOf(flags);
  const checks: Check[] = [...(await diagnose()), ...(await checkModels(models)), await checkLlm(readLlmConfig())];
  if (checks.some(({ ok }) => !ok)) process.exitCode = 1;
  if (flags.json) return printJson(checks);

  printTable(checks.map(({ ok, name, detail }) => [ok ? 'ok' : 'FAILED', name, detail]));
  for (const remedy of new Set(checks.flatMap((check) => check.remedy ?? []))) print(`\n${remedy}`);
}
