import { inspectFolder } from '../../core/course/index.js';
import { checkLlm, readLlmConfig } from '../../core/llm/index.js';
import { checkDevice, checkModels } from '../../models/doctor.js';
import { type Check, diagnose } from '../../sandboxes/doctor.js';
import { print, printJson, printTable } from './output.js';
import { type CommonFlags, settingsFrom } from './settings.js';

export async function runDoctor(flags: CommonFlags & { json?: boolean }): Promise<void> {
  const models = await inspectFolder(settingsFrom(flags));
  const checks: Check[] = [
    ...(await diagnose()),
    await checkDevice(),
    ...(await checkModels(models)),
    await checkLlm(readLlmConfig()),
  ];
  if (checks.some(({ ok }) => !ok)) process.exitCode = 1;
  if (flags.json) return printJson(checks);

  printTable(checks.map(({ ok, name, detail }) => [ok ? 'ok' : 'FAILED', name, detail]));
  for (const remedy of new Set(checks.flatMap((check) => check.remedy ?? []))) print(`\n${remedy}`);
}
