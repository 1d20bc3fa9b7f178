import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkNames, faultsInFile, KEYS } from './environment-keys.js';

test.each([
  ['RUNG_WAIT_SECOND', 'RUNG_WAIT_SECONDS'],
  ['RUNG_WAIT', 'RUNG_WAIT_SECONDS'],
  ['RUNG_REVEAL_PERCENT', 'RUNG_REVEAL_SHARE'],
  ['RUNG_DTAA', 'RUNG_DATA'],
  ['RUNG_DATA_DIR', 'RUNG_DATA'],
  ['rung_course', 'RUNG_COURSE'],
  ['RUNG_LLM_USE', 'RUNG_LLM_USES'],
])('%s is taken for %s, in the environment and in .env', (typed, meant) => {
  const fault = [expect.stringContaining(`Did you mean ${meant}?`)];
  expect(checkNames([typed]).faults).toEqual(fault);
  expect(faultsInFile(`# ${typed}\nexport ${typed} = 1`)).toEqual(fault);
});

test('.env may hold settings of other programs, but nothing that looks meant for Rung and is not read', () => {
  expect(faultsInFile('COMPOSE_PROFILES=workers\nDISCORD_CLIENT_ID=1\nRUNG_DATA=x\nRUNG_LLM=')).toEqual([]);
  for (const line of ['RUNG_MAX_HINTS=3', 'RUNG_WAIT_SECONDS: 5', 'DISCORD_STAFF_ROLE=ta', 'RNUG_DATA=x']) {
    expect(faultsInFile(`\n${line}`), line).toEqual([expect.stringContaining('line 2 of .env')]);
  }
});

test("a script's own variable gets a warning, and one that Kubernetes adds gets none", () => {
  const { faults, warnings } = checkNames([
    'RUNG_PATH',
    'RUNG_PORT',
    'RUNG_SERVICE_HOST',
    'RUNG_PORT_7864_TCP',
    'PATH',
  ]);
  expect({ faults, warnings }).toEqual({ faults: [], warnings: [expect.stringContaining('RUNG_PATH')] });
});

test('every variable that the manual or a deployment file names is known', () => {
  const files = ['docs', 'deploy'].flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`));
  const texts = [...files, 'Dockerfile', 'vitest.config.ts'].map((path) => readFileSync(path, 'utf8'));
  const names = texts.flatMap((text) => text.match(/\bRUNG(_[A-Z]+)+\b/g) ?? []);
  expect(names.filter((name) => !KEYS.includes(name))).toEqual([]);
});
