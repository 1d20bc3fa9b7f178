import { expect, it } from 'vitest';
import { plainText } from '../common/reply.js';
import type { Test } from '../problem/problem.js';
import { problemOf } from '../testing/problems.js';
import { describeFailure } from './failure.js';

function told(expected: string, output: string): string {
  const problem = problemOf('c', 'stdin', [['1\n'.repeat(50), expected]]);
  return plainText(
    describeFailure({ number: 1, test: problem.tests[0] as Test, run: { ending: 'finished', output } }, problem),
  );
}

const ROWS = Array.from({ length: 30 }, (_, row) => `row ${row + 1}\n`).join('');

it('shows a long output from its first mistake, on one screen', () => {
  const said = told(ROWS, ROWS.replace('row 20', 'row 99'));
  expect(said).toMatch(/From line 20 on, it should print:\n +row 20\n.*Yours printed:\n +row 99\n/s);
  expect(said.split('\n').length).toBeLessThanOrEqual(17);
});

it('brings a mistake far along a line into view', () => {
  const start = 'word '.repeat(100);
  expect(told(`${start}right`, `${start}wrong`)).toMatch(/….*right\nYours printed:\n +….*wrong$/);
});

it('says where an output stops too soon or goes on too long', () => {
  expect(told(ROWS, ROWS.replace('row 30\n', ''))).toMatch(/From line 30 on.*Yours stopped before that line/s);
  expect(told(ROWS, `${ROWS}done\n`)).toMatch(/From line 31 on, it should print nothing.\nYours printed:\n +done/);
});

it('marks no line end that the tests forgive', () => {
  expect(told('a b\n', 'a  b')).not.toMatch(/b↵/);
});

it('says when only spacing or capitals differ', () => {
  expect(told('a b\n', 'a  b\n')).toMatch(/a··b.*Only the spacing differs/s);
  expect(told('Yes\n', 'YES\n')).toContain('only capital and small letters differ');
});
