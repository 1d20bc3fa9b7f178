import { expect, it } from 'vitest';
import { problemOf } from '../../testing/problems.js';
import { nameByGaps } from './by-gaps.js';

it.each([
  ['1\t2\t\n', '1\t2\n', 'trailing-blank'],
  ['12', '1 2\n', 'missing-space'],
  ['1 2', '1 2\n', 'missing-line-end'],
  ['1\n2\n', '1 2\n', 'wrong-separator'],
  [' 1\n', '1\n', 'extra-space'],
  ['1 3', '1 2\n', null],
])('names the first wrong gap of %j, where %j is expected', (output, expected, cause) => {
  const problem = { ...problemOf('c', 'stdin', []), compare: 'exact' as const };
  const example = { input: { kind: 'stdin', text: '' }, expected, run: { ending: 'finished', output } } as const;
  expect(nameByGaps(problem, example)).toBe(cause);
});
