// What `npm pack` makes, unpacked away from the checkout. Only the dependencies are borrowed, and none of the development ones.
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { AMPLE_SECONDS } from '../core/testing/course.js';
import { ROOT, readJson } from './shell.mjs';

const cwd = mkdtempSync(join(tmpdir(), 'rung-package-'));
const installed = join(cwd, 'package');
const manifest = readJson(join(ROOT, 'package.json'));
const run = execa({ cwd, env: { RUNG_BUDGET_SECONDS: String(AMPLE_SECONDS), RUNG_DATA: 'data' } });
const rung = (...args: string[]) => run(join(installed, manifest.bin.rung), args);

function filesIn(root: string, folder: string): string[] {
  return readdirSync(join(root, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)));
}

beforeAll(async () => {
  // Other tests are running the build, so it is packed as it stands.
  await execa('npm', ['pack', '--ignore-scripts', '--pack-destination', cwd], { cwd: ROOT });
  await run('tar', ['--extract', '--file', `${manifest.name}-${manifest.version}.tgz`]);
  for (const name of Object.keys(manifest.dependencies)) {
    const link = join(cwd, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), link);
  }
});

afterAll(() => rmSync(cwd, { recursive: true }));

test('every runner, migration, web asset, example and trainer file is packed', () => {
  const packed = new Set(filesIn(installed, '.'));
  const needed = ['bot', 'core', 'examples', 'migrations', 'models', 'sandboxes']
    .flatMap((folder) => filesIn(ROOT, folder))
    .filter((path) => !/\.ts$|\/(biome\.json|releases|testing|__pycache__|\.[^/]+)(\/|$)/.test(path))
    // Only rebuilding the shipped ranker needs this.
    .filter((path) => !path.startsWith('models/ranker/course/'));
  expect(needed).toContain('models/trainer/rung_trainer/__main__.py');
  expect(needed.filter((path) => !packed.has(path))).toEqual([]);
});

test('no test, benchmark, setting or database is packed', () => {
  const unwanted = /\.test\.|\/testing\/|^(dist\/)?bench\/|(^|\/)\.env|\.db$/;
  expect(filesIn(installed, '.').filter((path) => unwanted.test(path))).toEqual([]);
});

test('the packed command imports a course and gives a hint', async () => {
  await rung('import', join(installed, 'examples/course'), '--problem', 'second-largest', '--no-history');
  const wrong = join(installed, 'examples/wrong/second-largest/one-bug.py');
  const { stdout } = await rung('hint', 'second-largest', wrong, '--json');
  expect(JSON.parse(stdout)).toMatchObject({ mask: '0111100', stepMask: '1111111', lines: [8] });
});
