import { describe, expect, it, onTestFinished } from 'vitest';
import { openSandbox } from '../../sandboxes/index.js';
import { grade } from '../problem/grading/grade.js';
import { singleFile, withFilesOf } from '../problem/submission.js';
import { loadLanguage } from '../program/syntax/program.js';
import { EVERYTHING, writeFiles } from '../testing/course.js';
import { assemble, prepare } from './prepare.js';
import { readCourse } from './read-course.js';

function read(yaml, files, language = 'python') {
  const all = { 'problem.yaml': `title: T\nlanguage: ${language}\n${yaml}`, 'statement.md': 'Do it.', ...files };
  const folder = writeFiles(
    Object.fromEntries(Object.entries(all).map(([name, text]) => [`problems/p/${name}`, text])),
  );
  return readCourse(folder, EVERYTHING).problems[0];
}

/** Imports the problem, and gives a function that grades programs on it. */
async function grader(source) {
  const sandbox = await openSandbox(source.language);
  onTestFinished(() => sandbox.close());
  const problem = assemble(source, await prepare(sandbox, source));
  return (code) => grade(sandbox, withFilesOf(problem, singleFile(code)), code);
}

const BANK = `import random
class Account:
    def __init__(self): self.balance = 0
    def deposit(self, amount):
        if amount < 0: raise ValueError("no debts")
        self.balance += amount
def greet(name): print("Hello,", name)
def tidy(items): items.sort()
def roll(): return random.randint(1, 1000)
def lines(path): return len(open(path).readlines())
`;

const CALLS = `calls:
  - setup: |
      account = Account()
      account.deposit(5)
    call: account.balance
    expect: 5
  - {call: Account().deposit(-1), raises: ValueError, message: no debts}
  - {call: greet("Ada"), prints: "Hello, Ada"}
  - {call: greet("Ada"), matches: '^H\\w+, Ada$'}
  - {setup: 'items = [2, 1]', call: tidy(items), after: items, expect: [1, 2]}
  - {call: roll(), seed: 42, expect: 655}
  - {call: lines("in.txt"), files: {in.txt: "a\\nb\\n"}, expect: 2}
`;

const COPY = `import sys
if len(sys.argv) != 3:
    print("Usage: copy FROM TO")
    sys.exit(2)
with open(sys.argv[2], "w") as out:
    out.write(open(sys.argv[1]).read().upper())
`;

const RUNS = `runs:
  - {contains: Usage, status: 2}
  - {args: 'a.txt "b c.txt"', files: {a.txt: "hi\\n"}, writes: {b c.txt: HI}}
`;

const UNIT_TESTS = `import pytest
from twice import twice
def test_small(): assert twice(2) == 4
def test_text():
    with pytest.raises(TypeError): twice(None)
def test_secret(): assert twice(7001) == 14002
`;

describe('the tests in problem.yaml', () => {
  it('see statements, exceptions, output, changed arguments, a seed and files', async () => {
    const gradeOf = await grader(read(CALLS, { 'solution.py': BANK }));
    const wrong = BANK.replace('+=', '-=')
      .replace('no debts', 'no')
      .replace('Hello', 'Hi')
      .replace('items.sort()', 'items = sorted(items)');
    expect((await gradeOf(wrong)).mask).toBe('0001011');
  });

  it('see arguments, the exit status and files that are written', async () => {
    const gradeOf = await grader(read(RUNS, { 'solution.py': COPY }));
    expect((await gradeOf(COPY.replace('copy FROM TO', 'two names'))).mask).toBe('11');
    expect((await gradeOf(COPY.replace('exit(2)', 'exit(0)').replace('.upper()', ''))).mask).toBe('00');
    const forged = 'print("Usage\\x1eexit status 2")';
    expect((await gradeOf(forged)).mask).toBe('00');
  });

  it('can fail a leak', async () => {
    const solution = '#include <stdlib.h>\nint main(void) { int *volatile p = malloc(4); free(p); p = 0; }';
    const gradeOf = await grader(read('leaks: fail\nruns: [{prints: ""}]', { 'solution.c': solution }, 'c'));
    expect((await gradeOf(solution.replace('free(p);', ''))).mask).toBe('0');
  });

  it('are read alike in any letter case, and with Windows paths and line ends', () => {
    const typed = 'Runs:\r\n  - {ARGS: [x], Files: {.\\data\\a.txt: hi}, Status: 2}\r\nPrompts: Ignore\r\n';
    const clean = 'runs:\n  - {args: x, files: {data/a.txt: hi}, status: 2}\nprompts: ignore\n';
    expect(read(typed, { 'Solution.py': COPY })).toEqual(read(clean, { 'solution.py': COPY }));
  });

  it.each([
    ['calls: [{call: f(), expect: 1, raises: E}]', 'a value, an exception or output'],
    ['calls: [{call: f(), expect: 1, message: no}]', 'this goes with "raises"'],
    ['runs: [{args: a}]', 'looks at nothing'],
    ['runs: [{matches: "(a"}]', "RE2's syntax"],
    ['runs: [{prints: a, files: {../x: y}}]', 'inside the working folder'],
    ['runs: [{prints: a}]\nleaks: fail', 'for C and C++'],
    ['runs: [{prints: a}]\nlibraries: [--index-url=x]', "not a library's name"],
    ['runs: [{prints: a}]\nhidden_tests: [1]', 'this is for unit tests'],
  ])('are refused with the cause: %s', (yaml, cause) => {
    expect(() => read(yaml, { 'solution.py': COPY })).toThrow(cause);
  });
});

describe('unit tests in a course folder', () => {
  async function unitProblem(yaml) {
    await loadLanguage('python');
    const files = { 'starter/twice.py': 'def twice(x):\n    pass\n', 'tests/test_twice.py': UNIT_TESTS };
    return read(yaml, { ...files, 'solution.py': 'def twice(x): return 2 * x' });
  }

  it('give a mark each, and a hidden one cannot be read from a run that is shown', async () => {
    const gradeOf = await grader(await unitProblem('hidden_tests: [Test_Secret]'));
    const prying =
      'import glob\ndef twice(x): return [open(f).read() for f in glob.glob("**/test_*.py", recursive=True)]';
    const graded = await gradeOf(prying);
    expect(graded).toMatchObject({ mask: '000', hidden: ['wrong'], failure: { test: { expected: '4' } } });
    expect(JSON.stringify(graded)).not.toContain('7001');
  });

  it('are refused if a name in "hidden_tests" is none of theirs', async () => {
    await expect(grader(await unitProblem('hidden_tests: [test_secrets]'))).rejects.toThrow(
      'no test or file "test_secrets"',
    );
  });

  it('are refused if a public test would be lost with a hidden one', async () => {
    const source = await unitProblem('hidden_tests: ["test_rows[1]"]');
    const text =
      'import pytest\nfrom twice import twice\n@pytest.mark.parametrize("x", range(2))\ndef test_rows(x): assert twice(x) == x + x\n';
    const suite = { ...source.suite, tests: [{ name: 'test_twice.py', text }] };
    await expect(grader({ ...source, suite })).rejects.toThrow('does not pass without the hidden tests');
  });

  it('take what they expect from their assertions when there is no solution', async () => {
    const gradeOf = await grader({ ...(await unitProblem('')), reference: '' });
    expect((await gradeOf('def twice(x): return x + x')).mask).toBe('111');
    expect((await gradeOf('def twice(x): return x + 1')).failure).toMatchObject({
      test: { expected: '4' },
      run: { output: '3' },
    });
    expect((await gradeOf('def twice(x): return x and 2 * x')).failure.test.expected).toBe('raises TypeError');
  });
});

it("lets an expected value use its set-up's imports", async () => {
  const half = 'from fractions import Fraction\ndef half(n): return Fraction(n, 2)\n';
  const calls = 'calls: [{setup: import fractions as fr, call: half(1), expect: "fr.Fraction(1, 2)"}]';
  const graded = await grader(read(calls, { 'solution.py': half }));
  expect(await graded(half)).toMatchObject({ mask: '1' });
});
