import { describe, expect, it } from 'vitest';
import { openSandbox } from '../../sandboxes/index.js';
import { filePart, joinOutcome, statusPart } from '../../sandboxes/outcome.js';
import type { Call, Language, Run } from '../../sandboxes/sandbox.js';
import { plainText } from '../common/reply.js';
import { grade } from '../problem/grading/grade.js';
import type { Test } from '../problem/problem.js';
import { problemOf } from '../testing/problems.js';
import { describeFailure } from './failure.js';

function told(expected: string, output: string): string {
  const problem = problemOf('c', 'stdin', [['1\n'.repeat(50), expected]]);
  return plainText(
    describeFailure({ number: 1, test: problem.tests[0] as Test, run: { ending: 'finished', output } }, problem),
  );
}

it.each([
  ['python', 'def f(n):\n    raise TypeError("odd")\n', 'crashed on line 2 (`TypeError: odd`)'],
  [
    'python',
    'def f(n):\n    return n + "a"\n    raise TypeError("odd")\n',
    'line 2: it used a value of the wrong type',
  ],
  ['python', 'def f(n):\n    raise TypeError([][n])\n', 'line 2: it used a position that does not exist'],
  ['java', 'int f(int n) {\n  throw new IndexOutOfBoundsException("odd");\n}', 'crashed on line 2 (`IndexOutOf'],
  [
    'cpp',
    '#include <stdexcept>\nint f(int n) { throw std::out_of_range("odd"); }',
    'crashed (`std::out_of_range: odd`)',
  ],
] as const)(
  'explains an exception in %s only if the program does not throw it itself',
  async (language, code, said) => {
    const problem = problemOf(language, 'call', [['f(1)', '1']]);
    const sandbox = await openSandbox(language);
    const graded = await grade(sandbox, problem, code).finally(() => sandbox.close());
    if (graded.mask === null || !graded.failure) throw new Error('It has no failing test.');
    expect(plainText(describeFailure(graded.failure, problem))).toContain(said);
  },
);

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

describe('a lifted assertion', () => {
  function lifted(call: Partial<Call>, expected: string, output: string, reported = ''): string {
    const suites = { all: { framework: 'unity', tests: [], support: [] } } as const;
    const problem = { ...problemOf('c', 'call', [['f()', '1']]), suites };
    const input = { kind: 'call', text: 'f()', ...call } as const;
    const test = { name: 'a', public: true, input, expected, unit: { id: 'a', source: '', checks: [] } };
    return plainText(describeFailure({ number: 1, test, run: { ...NONE, output }, reported }, problem));
  }

  it.each([
    [{ expectedAs: 'true' }, '1', '0', '`f()` should give `true`, but yours gave `false`.'],
    [{ expectedAs: 'EXIT_FAILURE' }, '1', '0', '`f()` should give `EXIT_FAILURE`, but yours gave `0`.'],
    [{ text: 'errno' }, '2', '22', '`errno` should be `ENOENT`, but with your code it is `EINVAL`.'],
    [
      { text: 'items(out, 2)' },
      '{1, 2}',
      '{2, 0}',
      '`out` should hold `{1, 2}`, but with your code it holds `{2, 0}`.',
    ],
    [{ text: 'f(0) == FULL' }, '1', '0', '`f(0)` should give `FULL`, but yours gave something else.'],
    [{ text: 'f() != NULL' }, '1', '0', '`f()` should not be `NULL`, but with your code it is.'],
    [
      { text: 'memcmp(a, b, 8) == 0' },
      '1',
      '0',
      '`b` and `a` should hold the same values, but with your code they differ.',
    ],
    [{ text: 'f(1) < f(2)' }, '1', '0', '`f(1) < f(2)` should be true, but with your code it is false.'],
    [{ text: 'f("a == b", 1 < 2)' }, '1', '0', '`f("a == b", 1 < 2)` should give `1`, but yours gave `0`.'],
  ])('is told as the test has it: %j', (call, expected, output, sentence) => {
    expect(lifted(call, expected, output)).toBe(`Test \`a\`: ${sentence}`);
  });

  it("has the framework's values where its own say nothing", () => {
    expect(lifted({ text: 'f() == FULL' }, '1', '0', 'Expected -1 Was 0')).toMatch(/reports: `Expected -1 Was 0`$/);
  });

  it('shows assertions in the place of their counter', () => {
    const setup = 'int mismatches = 0;\nif (big) {\n    if (!(f() > 9)) mismatches++;\n}';
    expect(lifted({ text: 'mismatches', setup }, '0', '1')).toMatch(/^(?!.*mismatches).*assert\(f\(\) > 9\);/s);
  });

  it('keeps the line that makes a variable of the call, however long the set-up', () => {
    const filler = 'shake();\n'.repeat(10);
    const setup = `${filler}tin_t *tin = make(2);\n${filler}`;
    expect(lifted({ text: 'total(tin)', setup }, '5', '0')).toMatch(/…\n +tin_t \*tin = make\(2\);\n +…/);
  });

  it("leaves out a patch, unless it holds the test's data", () => {
    const patched = (how: string) => ({ text: 'got', setup: `with patch("m.open", ${how}):\n    got = f("a.txt")` });
    expect(lifted(patched('side_effect=fake_open'), '5', '0')).toMatch(/^Test `a`: `f\("a.txt"\)` should give/);
    expect(lifted(patched('side_effect=["3"]'), '5', '0')).toContain('side_effect=["3"]');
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
