import { expect, it, onTestFinished } from 'vitest';
import { openSandbox } from '../../sandboxes/index.js';
import type { Problem } from '../problem/problem.js';
import { problemOf } from '../testing/problems.js';
import { checkProblem } from './check.js';

async function kindsFound(problem: Problem) {
  const sandbox = await openSandbox(problem.language);
  onTestFinished(() => sandbox.close());
  return (await checkProblem(sandbox, problem, [])).findings.map(({ kind }) => kind);
}

it('calls a reference flaky when it passes only sometimes', async () => {
  // All five runs agree on each of ten tests less than once in a trillion times.
  const tosses = Array.from({ length: 10 }, (): [string, string] => ['', '0']);
  const reference = 'import os\nprint(os.urandom(1)[0] % 2)\n';
  expect(await kindsFound(problemOf('python', 'stdin', tosses, { reference }))).toContain('flaky');
});

it('warns of undefined behaviour, and of tests that a constant passes', async () => {
  const reference = '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); n += 1; puts("ok"); return 0; }\n';
  const problem = problemOf(
    'c',
    'stdin',
    [
      ['1', 'ok'],
      ['2147483647', 'ok'],
    ],
    { reference },
  );
  expect(await kindsFound(problem)).toEqual(['undefined-behaviour', 'weak-tests']);
});
