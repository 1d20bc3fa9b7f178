import { expect, it, onTestFinished } from 'vitest';
import { openSandbox } from '../../../sandboxes/index.js';
import type { Sandbox } from '../../../sandboxes/sandbox.js';
import { problemOf } from '../../testing/problems.js';
import { grade } from '../grading/grade.js';
import type { Problem } from '../problem.js';
import { deriveExtraTests } from './extra-tests.js';

async function sandboxFor({ language }: Problem): Promise<Sandbox> {
  const sandbox = await openSandbox(language);
  onTestFinished(() => sandbox.close());
  return sandbox;
}

const copies = (code: string, count: number): string[] =>
  Array.from({ length: count }, (_, index) => `${code}\n# ${index}`);

const largest = problemOf(
  'python',
  'call',
  [
    ['top([3, 9, 4])', '1'],
    ['top([8, 1])', '0'],
    ['top([2, 5, 1, 7])', '3'],
  ],
  {
    reference: 'def top(a):\n    return a.index(max(a))',
  },
);
const hasTie = ({ input }: Problem['tests'][number]): boolean => /\b(\d+)\b.*\b\1\b/.test(input.text);

it('derives the same hidden tests every time, which expose a program that only fits the tests', async () => {
  const sandbox = await sandboxFor(largest);
  const tests = await deriveExtraTests(sandbox, largest, []);
  expect(tests).toHaveLength(300);
  expect(tests.filter((test) => test.public || hasTie(test))).toEqual([]);
  expect(await deriveExtraTests(sandbox, largest, [])).toEqual(tests);

  const fitted = 'def top(a):\n    return (len(a) - 2) * (len(a) - 1) // 2';
  expect((await grade(sandbox, largest, fitted)).mask).toBe('111');
  expect((await grade(sandbox, { ...largest, tests: tests.slice(0, 10) }, fitted)).mask).toContain('0');
});

it('allows a tie only where the correct programs settle it alike', async () => {
  const sandbox = await sandboxFor(largest);
  const alike = copies(largest.reference, 11);
  const lastWins = 'def top(a):\n    return max((x, i) for i, x in enumerate(a))[1]';
  const tiesAtTop = ({ input }: Problem['tests'][number]): boolean => {
    const [first, second] = (input.text.match(/-?\d+/g) ?? []).map(Number).sort((a, b) => b - a);
    return first === second;
  };
  expect((await deriveExtraTests(sandbox, largest, alike)).some(tiesAtTop)).toBe(true);
  const disputed = await deriveExtraTests(sandbox, largest, [...alike, lastWins]);
  expect(disputed.some(tiesAtTop)).toBe(false);
  expect(disputed.some(hasTie)).toBe(true);
});

it('drops inputs on which the reference is outvoted, crashes or never ends', async () => {
  const reference = 'def half(n):\n    while n == 7: pass\n    return 0 if n == 20 else n // 2 + 0 // (n - 9)';
  const problem = problemOf(
    'python',
    'call',
    [
      ['half(2)', '1'],
      ['half(30)', '15'],
    ],
    { reference },
  );
  const tests = await deriveExtraTests(
    await sandboxFor(problem),
    problem,
    copies('def half(n):\n    return n // 2', 3),
  );
  const numbers = tests.map(({ input }) => Number(/\d+/.exec(input.text)));
  expect(numbers).toEqual(expect.arrayContaining([6, 8, 19, 21]));
  expect(numbers.filter((number) => [7, 9, 20].includes(number))).toEqual([]);
});

it('seeks out a rare answer', async () => {
  const reference = 'boolean even(int a, int b, int c) { return b - a == c - b; }';
  const problem = problemOf(
    'java',
    'call',
    [
      ['even(2, 40, 78)', 'true'],
      ['even(90, 3, 11)', 'false'],
      ['even(50, 95, 1)', 'false'],
    ],
    { reference },
  );
  const tests = await deriveExtraTests(await sandboxFor(problem), problem, []);
  expect(tests.filter(({ expected }) => expected === 'true').length).toBeGreaterThan(15);
  expect(
    tests
      .slice(0, 2)
      .map(({ expected }) => expected)
      .sort(),
  ).toEqual(['false', 'true']);
});

it('drops inputs on which a C reference has undefined behaviour', async () => {
  const reference =
    '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d", n == 7 ? n + 2147483647 : n); return 0; }';
  const problem = problemOf(
    'c',
    'stdin',
    [
      ['1', '1'],
      ['12', '12'],
    ],
    { reference },
  );
  const tests = await deriveExtraTests(await sandboxFor(problem), problem, []);
  expect(tests.map(({ input }) => Number(input.text)).sort((a, b) => a - b)).toEqual([2, 3, 4, 5, 6, 8, 9, 10, 11]);
});
