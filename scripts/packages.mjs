import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, readJson, run, SetupError } from './shell.mjs';
import { ensureTools } from './system.mjs';

/**
 * The locked packages that are absent or at another version. Optional ones may rightly be absent.
 * @param {string} root
 */
export function stalePackages(root) {
  /** @type {Record<string, { version: string, optional?: boolean }>} */
  const locked = readJson(join(root, 'package-lock.json')).packages;
  return Object.entries(locked).flatMap(([folder, { version, optional }]) => {
    const manifest = join(root, folder, 'package.json');
    const current = existsSync(manifest) ? readJson(manifest).version === version : optional;
    return folder === '' || current ? [] : [folder];
  });
}

/** False too when the binary was built for another version of Node. */
function sqliteLoads() {
  const probe = "new (require('better-sqlite3'))(':memory:')";
  return spawnSync(process.execPath, ['-e', probe], { cwd: ROOT, stdio: 'ignore' }).status === 0;
}

export async function ensurePackages() {
  if (stalePackages(ROOT).length > 0) {
    console.error('Installing npm packages.');
    // Only better-sqlite3 needs its install script. The grammars' would build native code, and Rung loads their wasm.
    if (!run(['npm', 'ci', '--include=dev', '--ignore-scripts'])) throw new SetupError('`npm ci` failed: see above.');
  }
  if (sqliteLoads()) return;
  await ensureTools(['make']);
  console.error('Setting up SQLite. If no prebuilt binary can be fetched, it compiles for about three minutes, once.');
  run(['npm', 'rebuild', 'better-sqlite3', '--ignore-scripts=false']);
  if (!sqliteLoads()) throw new SetupError('better-sqlite3 did not build: see above.');
}
