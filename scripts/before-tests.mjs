import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run, SetupError } from './shell.mjs';

/**
 * Runs once, and what it returns runs after the last test.
 * @param {{ provide(key: string, value: string): void }} project
 */
export default function beforeTests(project) {
  // Threads and commands load dist/, so a test of them is only as fresh as the last build.
  if (!run(['npm', 'run', '--silent', 'build'])) throw new SetupError('The build failed: see above.');
  // For core/testing/imported.ts.
  const folder = mkdtempSync(join(tmpdir(), 'rung-test-imports-'));
  project.provide('importsFolder', folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
