import { cpSync, readdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DEFAULT_SEARCH } from '../core/common/search-options.js';
import { EXAMPLE_MODELS, exampleProblems, wrongPrograms } from '../core/course/examples.js';
import { diagnose } from '../core/diagnosis/diagnose.js';
import { modelsFor } from '../core/diagnosis/proposers/models.js';
import { unguarded } from '../core/diagnosis/search/testing/requests.js';
import { idKey } from '../core/problem/ids.js';
import { AMPLE_SECONDS, temporaryFolder } from '../core/testing/course.js';
import { CODE_MODELS } from '../models/ccm/manifest.js';
import { checkModels } from '../models/doctor.js';
import { openSandbox } from '../sandboxes/index.js';

test('every example problem has a model, in 2 MB together', () => {
  const served = CODE_MODELS.read(EXAMPLE_MODELS).flatMap(({ serves }) => serves);
  expect(served.sort()).toEqual(
    exampleProblems()
      .map(({ id }) => idKey(id))
      .sort(),
  );
  const sizes = readdirSync(EXAMPLE_MODELS).map((name) => statSync(join(EXAMPLE_MODELS, name)).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(2_000_000);
});

test('the doctor says where each model runs, and which is damaged', async () => {
  const folder = temporaryFolder();
  expect(await checkModels(folder)).toMatchObject([{ ok: true, detail: expect.stringContaining('none trained') }]);
  cpSync(EXAMPLE_MODELS, folder, { recursive: true });
  truncateSync(join(folder, CODE_MODELS.read(folder)[0]?.lstm as string), 100);
  const [damaged, ...others] = await checkModels(folder);
  expect(damaged).toMatchObject({ ok: false, detail: expect.stringContaining('is damaged') });
  expect(others).toMatchObject(
    Array(4).fill({ ok: true, detail: expect.stringMatching(/^runs (on the CPU|with CUDA)/) }),
  );
});

const ONE_IN_EACH_LANGUAGE = ['count-peaks', 'longest-streak', 'parking-fee', 'receipt'];

test.for(exampleProblems().filter(({ id }) => ONE_IN_EACH_LANGUAGE.includes(id)))(
  '$language: the model alone mends a program that it has not seen',
  async (problem) => {
    const { index } = await unguarded(problem);
    const sandbox = await openSandbox(problem.language);
    onTestFinished(() => sandbox.close());
    const wrong = wrongPrograms().find((each) => each.problem === problem.id && each.name === 'one-bug');
    const { repair } = await diagnose({
      sandbox,
      problem,
      index,
      code: readFileSync(wrong?.path as string, 'utf8'),
      options: { ...DEFAULT_SEARCH, proposers: ['ccm'], budgetSeconds: AMPLE_SECONDS },
      models: modelsFor(EXAMPLE_MODELS, problem, expect.fail),
    });
    expect(repair).toMatchObject({ proposer: 'ccm', fix: expect.any(String) });
  },
);
