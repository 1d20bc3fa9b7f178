// Fits real rankers with the trainer, and runs whole requests with them.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Example, Features } from '../../../models/ranker/job.js';
import { Ranker } from '../../../models/ranker/network.js';
import { type Fitted, fitRankers } from '../../../models/ranker/train.js';
import { trainerPython } from '../../../models/trainer/environment.js';
import { openSandbox } from '../../../sandboxes/index.js';
import { DEFAULT_SEARCH } from '../../common/search-options.js';
import { diagnose } from '../diagnose.js';
import { type Models, NO_MODELS, shippedModels } from '../proposers/models.js';
import { strictProblemOf, unguarded } from './testing/requests.js';

const folder = mkdtempSync(join(tmpdir(), 'rung-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** These authors always add code, and never do as the rules would. */
function example(author: number): Example {
  const features: Features[] = [{ 'ruled code': 1 }, { 'ccm relief': 1 }, { added: 3, 'ccm relief': 1 }];
  return {
    author,
    weight: 5,
    places: { features: [{}, {}], labels: [false, false] },
    changes: { features, labels: [false, author % 4 === 0, true] },
  };
}

let fitted: Fitted[];
beforeAll(async () => {
  const place = { python: await trainerPython(undefined, () => {}), folder, onProgress: () => {} };
  const examples = Array.from({ length: 200 }, (_, author) => example(author));
  fitted = await fitRankers(place, { examples, base: null, blindTo: [[], ['ccm']] });
});

const body = (test: string): string => `def passed(mark):\n    if ${test}:\n        return "yes"\n    return "no"\n`;
const problem = strictProblemOf('python', 'call', body('mark >= 50'), [
  ['passed(50)', "'yes'"],
  ['passed(49)', "'no'"],
  ['passed(80)', "'yes'"],
]);

async function ask(models: Models, peers: string[] = []) {
  const sandbox = await openSandbox('python');
  const request = { ...(await unguarded(problem, peers)), sandbox, code: body('mark > 50'), models };
  return diagnose({ ...request, options: { ...DEFAULT_SEARCH, budgetSeconds: 100 } }).finally(() => sandbox.close());
}

async function fittedModels(features?: (own: string[]) => string[]): Promise<Models> {
  const { model, features: own } = fitted[1] as Fitted;
  const ranker = await Ranker.open(model, { ...own, changes: features?.(own.changes) ?? own.changes });
  return { ...NO_MODELS, ranker: (work) => work(ranker) };
}

test('chances on unseen authors are near how often such changes were made', () => {
  const [ruled, sometimes, always] = (fitted[0] as Fitted).heldOut[0]?.changes ?? [];
  expect([ruled, sometimes, always]).toEqual([
    expect.closeTo(0, 0.7),
    expect.closeTo(0.25, 0.5),
    expect.closeTo(1, 0.7),
  ]);
});

test('a ranker that is blind to a network does not ask for it', () => {
  expect(fitted.map(({ features }) => features.changes.includes('ccm relief'))).toEqual([true, false]);
});

test('the shipped ranker keeps the plain mend of a plain slip, and says how sure it is', async () => {
  const { repair, confidence } = await ask(shippedModels(expect.fail));
  expect([repair?.fix, confidence]).toEqual([body('mark >= 50'), 'code']);
  expect(repair?.chance).toBeGreaterThan(0.5);
});

test('a change that the ranker prefers is confirmed, and takes the place of the smallest', async () => {
  const spelt = body('mark > 50 or mark == 50');
  const withExtraCase = body('mark > 50').replace('\n', '\n    if mark >= 50:\n        return "yes"\n');
  expect((await ask(NO_MODELS, [spelt])).repair?.fix).toBe(body('mark >= 50'));
  const { repair } = await ask(await fittedModels(), [spelt]);
  expect([repair?.fix, repair?.step.mask]).toEqual([withExtraCase, '111']);
});

test('when it believes in no change, the ladder stops at the location', async () => {
  const models = await fittedModels((names) => names.map((name) => (name === 'added' ? 'unknown' : name)));
  expect(await ask(models)).toMatchObject({ confidence: 'location', repair: { fix: null, step: { doubtful: true } } });
});
