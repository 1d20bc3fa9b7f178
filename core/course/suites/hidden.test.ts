import { expect, it } from 'vitest';
import { withoutTheirFiles } from './hidden.js';

/** The support files that are left, of a suite with one public and one hidden test file. */
function leftOf(open: string, hidden: string, support: string[], program = ''): string[] {
  const tests = [open, hidden].map((text, at) => ({ name: `test_${at}.py`, text }));
  const all = { framework: 'pytest' as const, tests, support: support.map((name) => ({ name, text: '' })) };
  const shown = withoutTheirFiles(
    { ...all, tests: tests.slice(0, 1) },
    all,
    [{ name: 'a.py', text: program }],
    'python',
  );
  return shown.support.map(({ name }) => name);
}

it.for<[string, string, string[], string[]]>([
  ['expected = 4', 'open("expected.txt")', ['expected.txt'], []],
  ['solution = 4', 'import solution', ['solution.py', 'conftest.py'], ['conftest.py']],
  ['open("big_in.txt")', 'open("in.txt")', ['big_in.txt', 'in.txt'], ['big_in.txt']],
  ['open("a/out.txt")', 'open("b/out.txt")', ['a/out.txt', 'b/out.txt'], ['a/out.txt']],
  ['open(HERE / "in.txt")', 'open("tests/in.txt")', ['tests/in.txt'], ['tests/in.txt']],
  ['listdir("small")', 'listdir("large")', ['small/1', 'large/1'], ['small/1']],
  ['glob("*.in")', 'glob("*.ans")', ['1.in', '1.ans', 'pytest.ini'], ['1.in', 'pytest.ini']],
  ['load("a", ".txt")', 'load("b", ".txt"), "a.txt"', ['a.txt', 'b.txt'], ['a.txt']],
  ['', '', ['hidden/1.txt'], []],
])('with %j public and %j hidden, only what the former needs is left', ([open, hidden, support, left]) => {
  expect(leftOf(open, hidden, support)).toEqual(left);
});

it('keeps a file that the program itself opens', () => {
  expect(leftOf('', 'open("words.txt")', ['words.txt'], 'open("words.txt")')).toEqual(['words.txt']);
});
