import { expect, test } from 'vitest';
import type { Problem } from './problem.js';
import { singleFile, withFilesOf } from './submission.js';

const file = (name: string, text: string) => ({ name, text });

test('one file leaves the problem as it is, and so its hashes', () => {
  const problem = { settings: { flags: [], prelude: '', cpuMs: 1 } } as unknown as Problem;
  expect(withFilesOf(problem, singleFile('x'))).toBe(problem);
});

test("a submission's other files join the support files, and replace none", () => {
  const problem = { settings: { files: [file('given.h', 'theirs')] } } as unknown as Problem;
  const { settings } = withFilesOf(problem, [file('a.c', ''), file('given.h', 'mine'), file('b.c', '')]);
  expect(settings.files).toEqual([file('given.h', 'theirs'), file('b.c', '')]);
});
