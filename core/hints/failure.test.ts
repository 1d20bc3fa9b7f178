import { describe, expect, it } from 'vitest';
import { filePart, joinOutcome, statusPart } from '../../sandboxes/outcome.js';
import type { Language, Run } from '../../sandboxes/sandbox.js';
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

const NONE: Run = { ending: 'finished', output: '' };

function shown(test: Partial<Test>, run: Partial<Run>, whole = false, language: Language = 'python'): string {
  const problem = problemOf(language, 'call', [['f()', '1']]);
  const failure = { number: 1, test: { ...(problem.tests[0] as Test), ...test }, run: { ...NONE, ...run } };
  return plainText(describeFailure({ ...failure, ...(whole && { whole }) }, problem));
}

describe('a call', () => {
  const setup = '    tin = Tin(2)\n\n    tin.add(5)';

  it("follows its set-up, under the test's own name", () => {
    const test = { name: 'keeps a coin', input: { kind: 'call', text: 'tin.total()', setup }, expected: '5' } as const;
    expect(shown(test, { output: '0' })).toBe(
      'Test `keeps a coin` runs this:\n    tin = Tin(2)\n    tin.add(5)\nThen `tin.total()` should give `5`, but yours gave `0`.',
    );
  });

  it('keeps both ends of a long set-up', () => {
    const long = Array.from({ length: 40 }, (_, coin) => `tin.add(${coin})`).join('\n');
    expect(shown({ input: { kind: 'call', text: 'tin.total()', setup: long } }, {})).toMatch(
      /add\(2\)\n +…\n +tin.add\(33\).*add\(39\)\nThen/s,
    );
  });

  it.each([
    [{ output: '3' }, 'should raise `ValueError`, but yours gave `3`.'],
    [{ output: 'None' }, 'should raise `ValueError`, but yours raised nothing.'],
    [{ output: 'raises ValueError: bad' }, 'with the message `too few`, but yours has the message `bad`.'],
    [{ ending: 'crashed', error: { message: 'KeyError: 3', line: 4 } }, 'but your code crashed on line 4'],
  ] as const)('that should raise is compared with %j', (run, sentence) => {
    const input = { kind: 'call', text: 'f(0)', raises: { type: 'ValueError', message: true } } as const;
    expect(shown({ input, expected: 'raises ValueError: too few' }, run)).toContain(sentence);
  });

  it('that prints is compared as output', () => {
    const input = { kind: 'call', text: 'greet()', prints: true, stdin: 'Ada\n' } as const;
    expect(shown({ input, expected: '"Hi Ada\\n"' }, { output: '"HiAda\\n"' })).toMatch(
      /greet\(\)\nThe input is:\n +Ada\nIt should print:\n +Hi·Ada\nYours printed:\n +HiAda/,
    );
  });

  it('with a long value shows where the two part', () => {
    const start = '1, '.repeat(200);
    expect(shown({ expected: `[${start}7]` }, { output: `[${start}8]` })).toMatch(/`….*7\]`, but yours gave `….*8\]`/);
  });

  it('names the other file in which it crashed', () => {
    const error = { message: 'KeyError: 3', line: 2, elsewhere: { file: 'bank.py', line: 9 } };
    expect(shown({}, { ending: 'crashed', error })).toContain('crashed on line 9 of `bank.py`');
  });
});

it('shows a unit test itself where no call shows its failure', () => {
  const unit = { id: 'a', source: 'def test_odd():\n    assert roll() % 2', checks: [] };
  expect(shown({ name: 'test_odd', unit }, { error: { message: 'assert 4 % 2' } }, true)).toBe(
    'Test `test_odd` fails. It reads:\n    def test_odd():\n        assert roll() % 2\nIt reports: `assert 4 % 2`',
  );
});

describe('a test with arguments and files', () => {
  const files = [{ name: 'in.txt', text: 'pear\n' }];
  const input = {
    kind: 'stdin',
    text: '',
    args: ['in.txt', 'a b'],
    files,
    written: ['out.txt'],
    status: true,
  } as const;
  const outcome = (printed: string, file: string | null, status: number): string =>
    joinOutcome({ printed, parts: [filePart('out.txt', file), statusPart(status)] });

  it.each([
    [
      outcome('oops\n', null, 1),
      /`in.txt "a b"`.\nThe file `in.txt` holds:\n +pear\nIt should print:\n +done\n.*oops$/s,
    ],
    [outcome('done\n', null, 1), /It should write the file `out.txt`, but yours did not.$/],
    [outcome('done\n', 'plum\n', 0), /It should write to `out.txt`:\n +PEAR\nYours wrote:\n +plum$/],
    [outcome('done\n', 'PEAR\n', 3), /It should end with exit status 0, but yours ended with 3.$/],
  ])('shows the first part that is wrong: %#', (output, said) => {
    expect(shown({ input, expected: outcome('done\n', 'PEAR\n', 0) }, { output })).toMatch(said);
  });
});

it('says which text an output lacks, and not that it should be another', () => {
  const test = { input: { kind: 'stdin', text: '3' }, expected: 'Sum 3, odd' } as const;
  expect(shown({ ...test, compare: { contains: ['3', 'odd'] } }, { output: '3 is even' })).toMatch(
    /Its output should contain `odd`.\nYours printed:\n +3 is even$/,
  );
});
