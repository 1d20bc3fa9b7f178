// npm runs this after installing a checkout's packages, before packing one, and for an install from git.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run, rungBin } from './shell.mjs';

/** @param {string} option */
const npmHas = (option) => process.env[`npm_config_${option}`] === 'true';
const fromGit = '_PACOTE_NO_PREPARE_' in process.env;

/** @param {string} message */
function refuse(message) {
  console.error(message);
  process.exit(1);
}

// npm 10 runs this script for `npm pack --ignore-scripts` too.
if (npmHas('ignore_scripts')) process.exit(0);

// npm has just put a link to its temporary clone where the package should go, and would report success.
if (fromGit && npmHas('global') && !npmHas('install_links')) {
  refuse('npm cannot install Rung globally from git unless you add --install-links. See docs/operating.md.');
}

// A new clone has no packages yet. npm passes its own options on, so those that would misdirect this are undone.
const INSTALL = ['npm', 'ci', '--include=dev', '--ignore-scripts', '--no-global', '--no-dry-run'];
if (!existsSync(join(ROOT, 'node_modules')) && !run(INSTALL)) refuse('`npm ci` failed: see above.');

if (existsSync(join(ROOT, 'node_modules/rolldown'))) await import('./build.mjs');
else if (!existsSync(rungBin())) refuse('Rung is not built yet. Run `npm ci` once without --omit=dev.');
