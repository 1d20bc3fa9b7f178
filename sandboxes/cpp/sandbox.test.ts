import { afterAll, beforeAll, expect, test } from 'vitest';
import { prepareAssets } from '../assets.js';
import { openJobs } from '../c/jobs.js';
import type { Input, Run, Sandbox, Settings, Splice } from '../sandbox.js';
import { insertBefore, marked, replace } from '../schema/testing/marks.js';
import { applySplices } from '../splice.js';
import { cppToolchain } from './index.js';
import { headersToPrecompile, leadingIncludes, precompiledFlags } from './precompiled.js';

const SETTINGS: Settings = { flags: ['-std=c++17'], prelude: '', cpuMs: 500 };
const INCLUDES = '#include <iostream>\n#include <vector>\nusing namespace std;\n';
const INPUTS: Input[] = ['1 2 3', '-4 x 5', ''].map((text) => ({ kind: 'stdin', text }));
const calls = (...texts: string[]): Input[] => texts.map((text) => ({ kind: 'call', text }));

const base = marked(`${INCLUDES}const int BONUS = 0;
struct Tally { int sum; Tally() «{ «sum = 10;» }» } tally;
vector<int> all;
int add(int a, int b) «{ «return a + b;» }»
int main() «{
  «ios::sync_with_stdio(false);»
  int x, &sum = ⟨tally.sum⟩;
  «while (‹cin >> x›) «all.push_back(x);»»
  «for (int each : all) «sum += each;»»
  ·«cout << sum + BONUS << ' ' << all.size() << '\\n';»
}»
`);

let sandbox: Sandbox;
beforeAll(async () => {
  sandbox = await cppToolchain.open();
});
afterAll(() => sandbox.close());

const gist = (runs: Run[] | null) => runs?.map((run) => (run.ending === 'finished' ? run.output : run.ending)) ?? null;

async function screen(candidates: Splice[][], inputs = INPUTS) {
  const limits = { stepLimits: inputs.map(() => 1000), outputLimit: 100, deadline: Number.POSITIVE_INFINITY };
  return (await sandbox.screen({ base, candidates, inputs, ...limits }, SETTINGS)).map(gist);
}

test('only the system headers that open a file are precompiled', () => {
  const text = '// mine\n#include <vector>\r\n# include<map> /* too */\n#define N 1\n#include <set>\n';
  expect(leadingIncludes(text)).toEqual(['map', 'vector']);
  expect(leadingIncludes('#include </tmp/own.h>\n#include <map>\n')).toEqual([]);
});

test('programs share a list of common headers, and a few small ones get no list of their own', () => {
  const common = (text: string) => headersToPrecompile(text, 'common');
  expect(common('#include <vector>\n')).toEqual(common('#include <map>\n#include <mutex>\n'));
  expect(common('#include <regex>\n')).toContain('regex');
  expect(headersToPrecompile('#include <vector>\n', 'own-if-large')).toEqual([]);
  expect(headersToPrecompile(INCLUDES, 'own-if-large')).toEqual(['iostream', 'vector']);
});

test('the compiler really reads the precompiled header, under strict flags too', async () => {
  const strict = [...SETTINGS.flags, '-Wall', '-Wpedantic', '-Werror'];
  const jobs = openJobs(
    await prepareAssets(
      'cpp-test',
      ['runner.c', 'wire.h', 'files.h'].map((name) => `sandboxes/c/runner/${name}`),
      [['gcc', 'runner.c', '-o', 'runner', '-lrt']],
    ),
  );
  try {
    const flags = await precompiledFlags(INCLUDES, strict, jobs);
    const { stderr } = await jobs.run({
      file: { name: 'main.cpp', content: INCLUDES },
      command: ['/usr/bin/g++', ...strict, ...flags, '-H', '-fsyntax-only', 'main.cpp'],
      limits: { cpuMs: 20_000, idleMs: 5000, wallMs: 60_000, addressMiB: 2048, residentMiB: 1024, fileBytes: 2 ** 20 },
    });
    // That is how -H lists one that was used.
    expect(stderr).toMatch(/^! .*precompiled\.h\.gch$/m);
  } finally {
    await jobs.close();
  }
});

test('a precompiled header hides no missing or misspelt include', async () => {
  expect(await sandbox.execute(`${INCLUDES}int main() {\n  map<int, int> m;\n}`, INPUTS, SETTINGS)).toMatchObject({
    diagnostics: expect.arrayContaining([{ message: "'map' was not declared in this scope", line: 5, column: 3 }]),
  });
  expect(await sandbox.execute('#include <iostrem>\n', INPUTS, SETTINGS)).toMatchObject({ diagnostics: [{ line: 1 }] });
});

test('an uncaught exception is named', async () => {
  const source = `${INCLUDES}int main() { return vector<int>().at(1); }`;
  expect(await sandbox.execute(source, INPUTS.slice(0, 1), SETTINGS)).toMatchObject({
    runs: [{ ending: 'crashed', error: { message: expect.stringMatching(/^std::out_of_range: /) } }],
  });
});

test('values are written as literals', async () => {
  const inputs = calls(
    `make_pair(vector<bool>{true}, make_pair('a', 2.0))`,
    'vector<vector<string>>{{"x"}, {}}',
    'vector<short>{-1}.at(0)',
  );
  const execution = await sandbox.execute(INCLUDES, inputs, SETTINGS);
  expect(execution.compiled && gist(execution.runs)).toEqual([`{{true}, {'a', 2.0}}`, '{{"x"}, {}}', '-1']);
});

test('screening agrees with grading, with streams and global objects fresh for each run', async () => {
  const candidates = [
    [replace(base, 'sum = 10', 'sum = 20')],
    [replace(base, 'cin >> x', 'cin >> x && x > 0')],
    [insertBefore(base, 'cout', 'cout << hex; all.at(2);')],
    [insertBefore(base, 'cout', 'all.push_back("text");')],
    [replace(base, 'BONUS = 0', 'BONUS = 1')],
    [replace(base, 'BONUS = 0', 'BONUS = 2')],
  ];
  const truths = [];
  for (const candidate of candidates) {
    const execution = await sandbox.execute(applySplices(base.source, candidate), INPUTS, SETTINGS);
    truths.push(gist(execution.compiled ? execution.runs : null));
  }
  expect(await screen(candidates)).toEqual(truths);
});

test('screening stops a loop that ignores the end of input', async () => {
  expect(await screen([[replace(base, 'cin >> x', 'cin >> x, true')]])).toEqual([['time', 'time', 'time']]);
});

test('calls are screened', async () => {
  expect(await screen([[], [replace(base, 'a + b', 'a * b')]], calls('add(2, 3)'))).toEqual([['5'], ['6']]);
});

test('coverage includes constructors of globals', async () => {
  expect(await sandbox.cover(base, INPUTS.slice(2), [100], SETTINGS)).toEqual([[5, 8, 9, 11, 12, 13]]);
});

test("sanitizing finds a read past a vector's end", async () => {
  const source = `${INCLUDES}int main() { int i = 0; cin >> i; cout << vector<int>(1)[i]; }`;
  expect(await sandbox.sanitize?.(source, [...INPUTS.slice(0, 1), ...INPUTS.slice(2)], SETTINGS)).toEqual([
    false,
    true,
  ]);
});
