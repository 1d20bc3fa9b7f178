import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { stalePackages } from './packages.mjs';
import { ROOT } from './shell.mjs';
import { findTestTool, planInstall, platformAdvice, SANDBOX_TOOLS, TEST_TOOLS } from './system.mjs';

function folderWith(files: Record<string, unknown>): string {
  const folder = mkdtempSync(join(tmpdir(), 'rung-setup-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), JSON.stringify(content));
  }
  return folder;
}

const bin = (...tools: string[]) => folderWith(Object.fromEntries(tools.map((tool) => [tool, ''])));

test("only the missing tools are installed, under the system's own package names", () => {
  expect(planInstall(SANDBOX_TOOLS, bin('apt-get', 'prlimit', 'gcc', 'g++', 'python3')).commands).toEqual([
    ['apt-get', 'update'],
    ['apt-get', 'install', '-y', '--no-install-recommends', 'bubblewrap', 'default-jdk-headless'],
  ]);
  expect(planInstall(['gcc', 'g++'], bin('pacman')).commands).toEqual([
    ['pacman', '-S', '--needed', '--noconfirm', 'gcc'],
  ]);
  expect(planInstall(SANDBOX_TOOLS, bin('apt-get', ...SANDBOX_TOOLS))).toEqual({ missing: [], commands: [] });
});

test('what only the tests need is installed unless it is on PATH, under any of its names, or a setting names it', () => {
  const elsewhere = bin('chromium-browser', 'valkey-server');
  const missing = (env: NodeJS.ProcessEnv) => planInstall(TEST_TOOLS, bin('apt-get'), env).missing;
  expect(planInstall(TEST_TOOLS, bin('dnf'), {}).commands).toEqual([['dnf', 'install', '-y', 'chromium', 'valkey']]);
  expect(missing({ PATH: `${bin()}:${elsewhere}` })).toEqual([]);
  expect(missing({ PATH: bin(), RUNG_CHROMIUM: '/opt/chrome' })).toEqual(['redis-server']);
  expect(findTestTool('chromium', { PATH: elsewhere })).toBe(join(elsewhere, 'chromium-browser'));
});

test('with an unknown package manager the missing tools are still named', () => {
  expect(planInstall(['bwrap', 'gcc'], bin('gcc'))).toEqual({ missing: ['bwrap'], commands: [] });
});

test('macOS and Windows are told how to get Linux', () => {
  expect(platformAdvice('darwin')).toContain('virtual machine');
  expect(platformAdvice('win32')).toContain('wsl --install');
  expect(platformAdvice('linux')).toBeNull();
});

test("a package is stale when absent or at another version, unless it is another platform's", () => {
  const root = folderWith({
    'package-lock.json': {
      packages: {
        '': { version: '1.0.0' },
        'node_modules/current': { version: '1.0.0' },
        'node_modules/old': { version: '2.0.0' },
        'node_modules/absent': { version: '1.0.0' },
        'node_modules/other-platform': { version: '1.0.0', optional: true },
      },
    },
    'node_modules/current/package.json': { version: '1.0.0' },
    'node_modules/old/package.json': { version: '1.0.0' },
  });
  expect(stalePackages(root)).toEqual(['node_modules/old', 'node_modules/absent']);
});

test('the lock file names no registry, so it installs from whichever one the user has', () => {
  expect(readFileSync(join(ROOT, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});
