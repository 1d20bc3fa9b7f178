// Trains real models with PyTorch, which `npm test` installs first. The tests follow on from one another.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { CORRECT, ONE_BUG, TWO_BUGS, UNVARIED_COURSE, writeFiles } from '../../core/testing/course.js';
import { CODE_MODELS, type NetworkRecord } from '../../models/ccm/manifest.js';
import { commandLine } from './testing/commands.js';

const { cwd, rung, interrupt } = commandLine();
const TRAIN = 'train --models ccm --units 32 --epochs 300';

const network = (data = 'state') => CODE_MODELS.read(join(cwd, data, 'models'))[0] as NetworkRecord;
const renamed = (code: string) => code.replace(/\bcount\b/g, 'tally').replace(/\bvalue\b/g, 'v');

/** Synthetic. They differ after the comparison, so the model is sure of that. */
const SOLUTIONS = [
  'count += 1',
  'count = count + 1',
  'count = 1 + count',
  'count -= -1',
  'count += (1)',
  'count += +1',
].map((increment) => CORRECT.replace('count += 1', increment));

beforeAll(async () => {
  const rows = SOLUTIONS.map((code, student) => `${JSON.stringify({ problem: 'p1', code, student })}\n`);
  writeFiles({ ...UNVARIED_COURSE, 'history.jsonl': rows.join('') }, join(cwd, 'course'));
  writeFiles({ 'one.py': renamed(ONE_BUG), 'two.py': renamed(TWO_BUGS) }, cwd);
  expect((await rung('import course')).exitCode).toBe(0);
  cpSync(join(cwd, 'state'), join(cwd, 'other'), { recursive: true });
});

test('with too little history the remedy is named, and asking for the model says that there is none', async () => {
  const { stderr, exitCode } = await rung('train --models ccm --problem double');
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/double has 0.*needs 5 different correct programs.*Hints work without/s);
  expect((await rung('hint p1 one.py --proposers ccm')).stderr).toContain('no ccm model for count-above');
});

test('a trained model records its data, and says that its mistakes were made up', async () => {
  const { stdout, stderr, exitCode } = await rung(TRAIN);
  expect(exitCode, stderr).toBe(0);
  expect(stderr).toMatch(/Training python.*double has 0/s);
  expect(stdout).toMatch(/count-above +6 +300 +1\.[01]\d .* trained\n.*corrupting correct ones/);
  expect(network()).toMatchObject({ trainedOn: [{ problem: 'count-above', programs: 6 }], seed: 1 });
  expect(readdirSync(join(cwd, 'state/models'))).toHaveLength(3);
  expect(existsSync(join(cwd, 'state/training/ccm'))).toBe(false);
});

test.for([
  ['beam', 'two.py'],
  ['published', 'one.py'],
  ['single-pass', 'one.py'],
])("the model alone repairs a program in its author's names, with no Python packages: %s", async ([method, file]) => {
  const env = { RUNG_PYTHON: '/nowhere', XDG_CACHE_HOME: '/nowhere' };
  const { stdout, stderr } = await rung(`hint p1 ${file} --proposers ccm --ccm ${method} --json`, { env });
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toMatchObject({ fix: renamed(CORRECT), proposer: 'ccm' });
});

test('what a student sends in chat is not trained on', async () => {
  const input = 'p1\ndef count_above(limit, values):\n    return sum(v > limit for v in values)';
  expect(JSON.parse((await rung('ask --as sam --in lab --json', { input })).stdout).mask).toBe('111');
  expect((await rung(TRAIN)).stdout).toContain('unchanged');
});

test('an interrupted run goes on from its checkpoint, and ends with the same model', async () => {
  await interrupt(TRAIN, 'other');
  expect(network('other')).toBeUndefined();

  const { stderr, exitCode } = await rung(TRAIN, { data: 'other' });
  expect(exitCode, stderr).toBe(0);
  expect(stderr).toMatch(/^Training python/m);
  expect(stderr).not.toContain(' 0/300');
  expect(network('other').lstm).toBe(network().lstm);
});

test('a failed run leaves the model in use', async () => {
  const before = network();
  const { stderr, exitCode } = await rung('train --models ccm --seed 2 --python /nowhere/python');
  expect([exitCode, network()]).toEqual([1, before]);
  expect(stderr).toContain('/nowhere/python is not a Python that can be run');
});

test('with nothing to install the trainer with, the remedy is named', async () => {
  const { stderr, exitCode } = await rung('train --setup', {
    env: { PATH: '/nowhere', XDG_CACHE_HOME: join(cwd, 'cache'), RUNG_PYTHON: '' },
  });
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/no uv, micromamba or python3.*Install uv/s);
});

test.for([
  ['lstm', 'is damaged', (path: string) => writeFileSync(path, readFileSync(path).subarray(1))],
  ['svm', 'is missing', (path: string) => rmSync(path)],
  ['list', 'is damaged', (path: string) => writeFileSync(path, '{"version": 1, "netw')],
] as const)('when the %s %s that is reported, and the other proposers carry on', async ([file, fault, harm]) => {
  const path = join(cwd, 'state/models', file === 'list' ? 'ccm.json' : network()[file]);
  const whole = readFileSync(path);
  harm(path);
  const { stdout, stderr, exitCode } = await rung('hint p1 two.py --json');
  writeFileSync(path, whole);
  expect([exitCode, JSON.parse(stdout).fix]).toEqual([0, renamed(CORRECT)]);
  expect(stderr).toMatch(new RegExp(`^warning: .*${fault}.*rung train[^\\n]*$`));
});

test('a new model replaces the old, and dropping the history retires it', async () => {
  const before = network().lstm;
  expect((await rung('train --models ccm --units 8 --epochs 1 --per-problem')).exitCode).toBe(0);
  expect(network().recipe).toMatchObject({ units: 8, dropout: 0.5, batch: 4, rate: 0.001 });
  expect(existsSync(join(cwd, 'state/models', before))).toBe(false);

  await rung('import course --no-history --drop-history');
  expect(readdirSync(join(cwd, 'state/models'))).toEqual(['ccm.json']);
});
