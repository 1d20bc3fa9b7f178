import { diagnose } from '../../sandboxes/doctor.js';
import { print, printJson, printTable } from './output.js';

export async function runDoctor({ json }: { json?: boolean }): Promise<void> {
  const checks = await diagnose();
  if (checks.some(({ ok }) => !ok)) process.exitCode = 1;
  if (json) return printJson(checks);

  printTable(checks.map(({ ok, name, detail }) => [ok ? 'ok' : 'FAILED', name, detail]));
  for (const remedy of new Set(checks.flatMap((check) => check.remedy ?? []))) print(`\n${remedy}`);
}
