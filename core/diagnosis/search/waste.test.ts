import { expect, test } from 'vitest';
import { openSandbox } from '../../../sandboxes/index.js';
import { DEFAULT_SEARCH } from '../../common/search-options.js';
import { diagnose } from '../diagnose.js';
import { exerciseOf, strictProblemOf } from './testing/requests.js';

const REFERENCE = 'def total(items):\n    return sum(items)\n';
/** No step is counted within one call of the library. */
const STUCK = 'def total(items):\n    sum(range(10**12))\n    return sum(items)\n';
const TESTS = [
  ['total([1, 2, 3])', '6'],
  ['total([5, 7])', '12'],
];

test('a program that is stuck on every hidden test gets a made-up input, and is run on few others', async () => {
  const plain = strictProblemOf('python', 'call', REFERENCE, TESTS);
  const tests = plain.tests.map((each) => ({ ...each, public: false }));
  const { problem, index } = await exerciseOf({ ...plain, tests, settings: { ...plain.settings, cpuMs: 100 } });
  expect(index.extraTests.length).toBeGreaterThan(50);

  const real = await openSandbox('python');
  const stuckOn = new Set();
  async function screen(screening, settings) {
    const rows = await real.screen(screening, settings);
    for (const [at, { text }] of screening.inputs.entries()) {
      if (rows.some((runs) => runs?.[at].ending === 'time')) stuckOn.add(text);
    }
    return rows;
  }
  const options = { ...DEFAULT_SEARCH, budgetSeconds: 1 };
  const request = { sandbox: { ...real, screen }, problem, index, code: STUCK, options };
  const { grade, example } = await diagnose(request).finally(() => real.close());
  expect([grade.mask, example?.run.ending]).toEqual(['00', 'time']);
  expect(stuckOn.size).toBeLessThan(30);
});
