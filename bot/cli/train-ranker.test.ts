// Adapts the shipped ranker with real searches and the real trainer. The tests follow on from one another.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { CORRECT, ONE_BUG, UNVARIED_COURSE, writeFiles } from '../../core/testing/course.js';
import { RANKERS, type RankerRecord } from '../../models/ranker/manifest.js';
import { commandLine } from './testing/commands.js';

const { cwd, rung } = commandLine();
const TRAIN = 'train --models ranker --problem p1 --cases 22';
const models = join(cwd, 'state/models');

const ranker = () => RANKERS.read(models)[0] as RankerRecord;
const hint = async (flags = '') => {
  const { stdout, stderr } = await rung(`hint p1 one.py --json${flags}`);
  return { ...JSON.parse(stdout), stderr };
};

/** Synthetic. This class mends the comparison by adding a case, where the rules would change the operator. */
const STRICT = CORRECT.replace('value > limit', 'value >= limit and value != limit');
const HISTORY = Array.from({ length: 22 }, (_, student) =>
  [ONE_BUG, STRICT].map((code, order) => `${JSON.stringify({ problem: 'p1', student, order, code })}\n`),
);

beforeAll(async () => {
  writeFiles({ ...UNVARIED_COURSE, 'history.jsonl': HISTORY.flat().join('') }, join(cwd, 'course'));
  writeFiles({ 'one.py': ONE_BUG }, cwd);
  expect((await rung('import course')).exitCode).toBe(0);
});

test('too few programs to measure a gain on are named as the cause', async () => {
  const { stderr, exitCode } = await rung('train --models ranker --cases 3');
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/Too few wrong programs.*: 3.*needs 20/)]);
});

test('training says what it gained on students that it left out, and is in use only if it gained', async () => {
  const { stdout, stderr, exitCode } = await rung(TRAIN);
  expect(exitCode, stderr).toBe(0);
  expect(stdout).toMatch(/22 past mends and 0 planted.*rules alone +22 +0 .*shipped ranker +22 .*this ranker +22 /s);
  const { figures, inUse } = ranker();
  expect(figures.trained.agreed).toBeGreaterThan(figures.rules.agreed);
  expect(inUse).toBe(figures.trained.agreed > figures.shipped.agreed);
  expect(stdout).toContain(inUse ? 'so it is in use' : 'gained nothing');
  expect(existsSync(join(cwd, 'state/training/ranker'))).toBe(false);
  expect((await rung(TRAIN)).stdout).toContain('unchanged');
});

test("hints then follow the class's way, unless the ranker is switched off", async () => {
  expect(await hint()).toMatchObject({ fix: STRICT, chance: expect.any(Number), stderr: '' });
  expect(await hint(' --ranker off')).toMatchObject({ fix: CORRECT, chance: null });
});

test('a damaged ranker is reported, and the shipped one takes over', async () => {
  const path = join(models, ranker().model);
  writeFileSync(path, readFileSync(path).subarray(1));
  expect(await hint()).toMatchObject({
    chance: expect.any(Number),
    stderr: expect.stringMatching(/damaged.*rung train/),
  });
});
