import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import type { Language } from '../../sandboxes/sandbox.js';
import { DEFAULT_SEARCH } from '../common/search-options.js';
import { type Exercise, request, strictProblemOf, unguarded } from '../diagnosis/search/testing/requests.js';
import { singleFile } from '../problem/submission.js';
import { temporaryFolder } from '../testing/course.js';
import { openLocalMachine } from './local.js';

const PYTHON = 'def f(x):\n    return x + 1\n';
const BRACES = 'int f(int x) {\n  return x + 1;\n}\n';

function exerciseIn(language: Language): Promise<Exercise> {
  return unguarded(strictProblemOf(language, 'call', language === 'python' ? PYTHON : BRACES, [['f(5)', '6']]));
}

// The budget of a request here is longer than a test may take, so each of these must be given up at once.
it.each<[Language, string, string]>([
  ['python', 'unclosed brackets', `def f(x):\n    return ${'['.repeat(7000)}\n`],
  ['c', 'unclosed comments', `int f(int x) {\n${'/* '.repeat(20_000)}`],
  ['cpp', 'escaped quotes', `int f(int x) {\n"${'\\"'.repeat(30_000)}`],
  ['java', 'what may be type arguments', `int f(int x) {\n${'a<'.repeat(30_000)}`],
])('a %s program full of %s gets its compiler error and no step', async (language, _, code) => {
  const { grade, repair } = await request(await exerciseIn(language), code);
  expect([grade.mask, repair]).toEqual([null, null]);
});

it('a search that overruns is answered with the test results, and the next has a thread', async () => {
  const machine = openLocalMachine(1, { keepSpare: false });
  onTestFinished(() => {
    vi.useRealTimers();
    return machine.close();
  });
  const { problem, index } = await exerciseIn('python');
  const search = (code: string) =>
    machine.search({
      contentHash: 'f',
      content: async () => ({ problem, index: JSON.stringify(index) }),
      files: singleFile(code),
      options: { ...DEFAULT_SEARCH, budgetSeconds: 60 },
      graded: { grade: { mask: '0', failure: null }, seconds: 0 },
      models: temporaryFolder(),
      onModelFault: () => {},
    });
  const wrong = PYTHON.replace('+', '-');
  expect((await search(wrong)).repair?.fix).toBe(PYTHON);

  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const overrunning = search(`import time\ntime.sleep(0.5)\n${wrong}`);
  // Its clock is the one timer that is still to be set.
  for (const timers = vi.getTimerCount(); vi.getTimerCount() === timers; ) await sleep(1);
  vi.advanceTimersByTime(375_000);
  vi.useRealTimers();
  expect(await overrunning).toMatchObject({ grade: { mask: '0' }, repair: null, seconds: 375 });
  expect((await search(wrong)).repair?.fix).toBe(PYTHON);
});
