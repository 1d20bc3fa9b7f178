// These scripts run before any package is installed, so they use Node's own modules alone.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** A failure that the user can put right. Its message says how. */
export class SetupError extends Error {}

/**
 * Runs a command in the project's root, and says whether it succeeded. Its output is progress, so goes to stderr.
 * @param {string[]} command
 */
export function run([program = '', ...args]) {
  return spawnSync(program, args, { cwd: ROOT, stdio: ['inherit', 2, 2] }).status === 0;
}

/** @param {string} path */
export function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}

/** @returns {string} */
export function rungBin() {
  return join(ROOT, readJson(join(ROOT, 'package.json')).bin.rung);
}
