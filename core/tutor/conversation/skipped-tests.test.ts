import { expect, it, onTestFinished } from 'vitest';
import { openSandbox } from '../../../sandboxes/index.js';
import { testsRung } from '../../hints/results.js';
import { grade } from '../../problem/grading/grade.js';
import { problemOf } from '../../testing/problems.js';
import { describeProgress } from './progress.js';

it('stops a program that keeps timing out, and says which tests were not run', async () => {
  const sandbox = await openSandbox('c');
  onTestFinished(() => sandbox.close());
  const tests = ['quick', ...Array<string>(9).fill('slow')].map((text): [string, string] => [text, '']);
  const problem = problemOf('c', 'stdin', tests);
  // It may sleep for four times this, so one test uses up what may be wasted.
  problem.settings.cpuMs = 2700;
  const code = "#include <stdio.h>\n#include <unistd.h>\nint main(void) { if (getchar() == 's') sleep(60); }";

  const graded = await grade(sandbox, problem, code);
  expect(graded).toMatchObject({ mask: '1000000000', failure: { number: 2, run: { ending: 'time' } } });
  const skipped = (graded.mask !== null && graded.skipped) || [];
  expect(skipped).toEqual(expect.arrayContaining([6, 7, 8, 9, 10]));
  const said = JSON.stringify(testsRung(problem, code, graded));
  expect(said).toContain(`❌${'⬜'.repeat(skipped.length)} `);
  expect(said).toContain(`left out ${skipped.length} of the 10 tests. It passes 1 of the ${10 - skipped.length} that`);
  expect(describeProgress(problem.tests, { mask: '1111111110', failure: null }, graded)).toEqual([]);
});
