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

export function ensurePackages() {
  if (stalePackages(ROOT).length === 0) return;
  console.error('Installing npm packages.');
  // Only better-sqlite3 needs its install script. The grammars' would build native code, and Rung loads their wasm.
  if (!run(['npm', 'ci', '--include=dev', '--ignore-scripts'])) throw new SetupError('`npm ci` failed: see above.');
}

/** Why SQLite does not load, or null if it does. A binary built for another version of Node does not. */
function sqliteFault() {
  const probe = `
    try { new (require('better-sqlite3'))(':memory:'); }
    catch (error) { console.error(error.message); process.exit(1); }`;
  const { status, stderr } = spawnSync(process.execPath, ['-e', probe], { cwd: ROOT, encoding: 'utf8' });
  return status === 0 ? null : stderr.trim();
}

export async function ensureSqlite() {
  if (sqliteFault() === null) return;
  await ensureTools(['make']);
  console.error('Setting up SQLite. If no prebuilt binary can be fetched, it compiles for about three minutes, once.');
  if (!run(['npm', 'rebuild', 'better-sqlite3', '--ignore-scripts=false'])) {
    throw new SetupError('better-sqlite3 did not build: see above.');
  }
  const fault = sqliteFault();
  if (fault === null) return;
  throw new SetupError(
    `better-sqlite3 was built, but does not load:\n${fault}\n` +
      `If npm's \`nodedir\` setting is for another Node than ${process.version}, change or remove it, and try again.`,
  );
}
