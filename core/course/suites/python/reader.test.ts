import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { openSandbox } from '../../../../sandboxes/index.js';
import type { Call } from '../../../../sandboxes/sandbox.js';
import type { Framework } from '../../../../sandboxes/suite.js';
import { InputError } from '../../../common/input-error.js';
import { passes } from '../../../problem/grading/compare.js';
import { grade } from '../../../problem/grading/grade.js';
import type { Check, Problem } from '../../../problem/problem.js';
import { loadLanguage } from '../../../program/syntax/program.js';
import { prepareSuite } from '../prepare.js';
import { flatten } from './flatten.js';
import { pythonReader } from './index.js';

await loadLanguage('python');
const sandbox = await openSandbox('python');
afterAll(() => sandbox.close());

const REFERENCE = `def score(word):
    if not word:
        raise ValueError("no word")
    return len(word)
def mean(numbers):
    return sum(numbers) / len(numbers)
def letters(word):
    return list(set(word))
def greet(name):
    print("Hello,", name)
def ask():
    return int(input("Number? "))
def extend(items):
    items.append(0)
class Bag:
    def __init__(self):
        self.items = []
    def put(self, item):
        self.items.append(item)
    def take(self):
        return self.items.pop()
`;
const BUGS = [
  ['return len(word)', 'return len(word) + (word == "abc")'],
  ['"no word"', '"nothing"'],
  ['/ len', '// len'],
  ['"Hello,"', '"Hello"'],
  ['pop()', 'pop(0)'],
  ['append(0)', 'copy()'],
  ['int(input("Number? "))', 'input()'],
] as const;

const filesOf = (texts: Record<string, string>) => Object.entries(texts).map(([name, text]) => ({ name, text }));

async function prepare(framework: Framework, tests: Record<string, string>, support = {}, hidden: string[] = []) {
  const settings = { flags: [], prelude: '', cpuMs: 2000, name: 'words.py' };
  const bare: Problem = {
    ...{ id: 'words', title: '', aliases: [], statement: '', forbid: [], tests: [] },
    ...{ language: 'python', compare: 'lines', reference: REFERENCE, settings },
  };
  const suite = { framework, tests: filesOf(tests), support: filesOf(support), hidden };
  return { ...bare, ...(await prepareSuite(sandbox, bare, suite, true)) };
}

function describeCheck({ input, expected }: Check): string {
  const { setup, text, whole } = input as Call;
  return whole ? 'whole' : `${setup ? `${setup}\n`.replace(/\n */g, '; ') : ''}${text} -> ${expected}`;
}

const checksIn = ({ tests }: Problem) =>
  Object.fromEntries(tests.map(({ name, unit }) => [name, unit?.checks.map(describeCheck)]));

/** A test's checks, screened, fail just where its framework does. */
async function expectAgreement(problem: Problem): Promise<void> {
  const inputs = problem.tests.flatMap(({ unit }) => unit?.checks.map(({ input }) => input) ?? []);
  const sources = BUGS.map(([right, wrong]) => REFERENCE.replace(right, wrong));
  const candidates = sources.map((text) => [{ start: 0, end: 0, text }]);
  const limits = { stepLimits: inputs.map(() => 1000), outputLimit: 1000, deadline: Infinity };
  const screened = await sandbox.screen(
    { base: { source: '', slots: [] }, candidates, inputs, ...limits },
    problem.settings,
  );
  for (const [at, source] of sources.entries()) {
    const runs = [...(screened[at] ?? [])];
    const marks = problem.tests.map((test) => {
      const { compare: _, ...rest } = test;
      const own = runs.splice(0, test.unit?.checks.length);
      return Number(own.every((run, index) => passes({ ...rest, ...test.unit?.checks[index] }, run, problem)));
    });
    expect(marks.join(''), source).toBe((await grade(sandbox, problem, source)).mask);
  }
}

const UNITTEST = `import io, unittest
from unittest.mock import patch
from words import *
from tools import twice
WORDS = [("a", 1), ("abc", 3)]

class Base(unittest.TestCase):
    def setUp(self):
        self.bag = Bag()
    def check(self, word, points):
        self.assertEqual(points, score(word), f"for {word}")

class Words(Base):
    def test_plain(self):
        word = "ab"  # Short.
        found = score(
            word,
        )
        self.assertEqual(2, found)
        self.assertTrue(score(twice("a")) > 1)
    def test_table(self):
        for word, points in WORDS:
            with self.subTest(word):
                self.check(word, points)
    def test_near(self):
        self.assertAlmostEqual(mean([1, 2]), 1.5, places=2)
        self.assertCountEqual(letters("aba"), ["b", "a"])
        self.assertIn("a", letters("a"))
    def test_raises(self):
        self.assertRaises(TypeError, score, 1)
        with self.assertRaises(Exception) as problem:
            score("")
        self.assertEqual(type(problem.exception), ValueError)
        self.assertEqual(str(problem.exception), "no word")
    def test_state(self):
        self.bag.put(1)
        self.bag.put(2)
        self.assertEqual(self.bag.take(), 2)
        self.assertEqual(self.bag.take(), 1)
    def test_changed(self):
        items = [1]
        extend(items)
        self.assertEqual([1, 0], items)
    @patch("sys.stdout", new_callable=io.StringIO)
    def test_prints(self, out):
        greet("Ada")
        self.assertEqual(out.getvalue(), "Hello, Ada\\n")
    def test_reads(self):
        with patch("builtins.input", return_value="4"):
            self.assertEqual(ask(), 4)
    def test_tangled(self):
        for word in "abc", "b":
            if score(word) != len(word):
                self.fail()
`;

it("lifts unittest's assertions, as Windows saves them too", async () => {
  const text = `\ufeff${UNITTEST.replaceAll('\n', '\r\n')}`;
  const problem = await prepare(
    'unittest',
    { 'test_words.py': text },
    { 'tools.py': 'def twice(text): return text * 2' },
  );
  expect(checksIn(problem)).toEqual({
    test_plain: ['score("ab") -> 2', 'score(twice("a")) > 1 -> True'],
    test_table: ['score("a") -> 1', 'score("abc") -> 3'],
    test_near: ['mean([1, 2]) -> 1.5', `sorted(letters("aba")) -> ['a', 'b']`, '"a" in letters("a") -> True'],
    test_raises: ['score(1) -> raises TypeError', 'score("") -> raises ValueError: no word'],
    test_state: [
      'bag = Bag(); bag.put(1); bag.put(2); bag.take() -> 2',
      'bag = Bag(); bag.put(1); bag.put(2); bag.take(); bag.take() -> 1',
    ],
    test_changed: ['items = [1]; extend(items); items -> [1, 0]'],
    test_prints: ['greet("Ada") -> "Hello, Ada\\n"'],
    test_reads: ['with patch("builtins.input", return_value="4"):; result = ask(); result -> 4'],
    test_tangled: ['whole'],
  });
  await expectAgreement(problem);
});

const CONFTEST = `import pytest, words
@pytest.fixture
def full():
    bag = words.Bag()
    bag.put(1)
    yield bag
`;
const PYTEST = `import pytest
from words import ask, greet, mean, score

@pytest.mark.parametrize("word, points", [("a", 1), pytest.param("abc", 3, id="long")])
def test_score(word, points):
    assert score(word) == points

@pytest.mark.parametrize("a", [1, 3])
@pytest.mark.parametrize("b", range(2, 4))
def test_mean(a, b):
    assert mean([a, b]) == pytest.approx((a + b) / 2)

def test_empty():
    with pytest.raises(ValueError, match="word"):
        score("")

class TestTalk:
    def test_greet(self, capsys):
        greet("Ada")
        captured = capsys.readouterr()
        assert captured.out == "Hello, Ada\\n"
    def test_ask(self, monkeypatch):
        monkeypatch.setattr("builtins.input", lambda *_: "4")
        assert ask() == 4

def test_bag(full):
    full.put(2)
    assert full.take() == 2 and full.items

def test_tangled(full):
    while full.items:
        assert full.take() == 1
`;

it("lifts pytest's assertions, with its tables and fixtures", async () => {
  const problem = await prepare('pytest', { 'test_words.py': PYTEST }, { 'conftest.py': CONFTEST });
  expect(checksIn(problem)).toEqual({
    'test_score[a-1]': ['score("a") -> 1'],
    'test_score[long]': ['score("abc") -> 3'],
    'test_mean[2-1]': ['mean([1, 2]) -> 1.5'],
    'test_mean[2-3]': ['mean([3, 2]) -> 2.5'],
    'test_mean[3-1]': ['mean([1, 3]) -> 2.0'],
    'test_mean[3-3]': ['mean([3, 3]) -> 3.0'],
    test_empty: ['score("") -> raises ValueError', expect.stringContaining('re.search("word", str(caught))')],
    test_greet: ['greet("Ada") -> "Hello, Ada\\n"'],
    test_ask: ['builtins.input = lambda *_: "4"; ask() -> 4'],
    test_bag: [
      'full = words.Bag(); full.put(1); full.put(2); full.take() -> 2',
      'full = words.Bag(); full.put(1); full.put(2); full.take(); bool(full.items) -> True',
    ],
    test_tangled: ['whole'],
  });
  await expectAgreement(problem);
});

it("lifts doctests, and keeps the code of the course's copy out of the jail", async () => {
  const copy = `def score(word):
    """
    >>> score("")
    Traceback (most recent call last):
      ...
    ValueError: no word
    """
    return "the solution"
class Bag:
    def take(self):
        '''
        >>> bag = Bag()
        >>> for item in "ab":
        ...     bag.put(item)
        >>> bag.take()
        'b'
        '''
`;
  const more = 'Prose.\n\n>>> from words import greet\n>>> greet("Ada")\nHello, Ada\n>>> mean([1, 3])\n2.0\n';
  const problem = await prepare('doctest', { 'words.py': copy, 'more.txt': more }, {}, ['score']);
  expect(checksIn(problem)).toEqual({
    score: ['score("") -> raises ValueError: no word'],
    'Bag.take': [`bag = Bag(); for item in "ab":; bag.put(item); bag.take() -> 'b'`],
    'more.txt': ['greet("Ada") -> "Hello, Ada\\n"', 'mean([1, 3]) -> 2.0', "repr(mean([1, 3])) -> '2.0'"],
  });
  expect(JSON.stringify(problem.suites)).not.toContain('the solution');
  expect(JSON.stringify(problem.suites?.shown)).not.toContain('no word');
  await expectAgreement(problem);
});

describe('hidden tests leave no trace', () => {
  async function expectNoSecret(problem: Problem, publicMarks: string): Promise<void> {
    const open = problem.tests.filter((test) => test.public);
    expect(problem.tests.map((test) => Number(test.public)).join('')).toBe(publicMarks);
    expect(JSON.stringify([problem.suites?.shown, open])).not.toMatch(/secret/i);
    expect((await grade(sandbox, problem, REFERENCE)).mask).toBe('1'.repeat(publicMarks.length));
  }

  it("in their helpers, data, comments or files, when gradescope's visibility hides them", async () => {
    const tests = `import unittest
from gradescope_utils.autograder_utils.decorators import visibility
from words import score
from tools import shared, secret_tool
TABLE = ["secret"]
TABLE.append("secret too")
# The secret is six letters long.
class Words(unittest.TestCase):
    def setUp(self):
        self.open = shared()
        self.other = "secret"
    def helper(self): return open("answers.txt").read() + secret_tool()
    @visibility("visible")
    def test_open(self): self.assertEqual(score(self.open), 1)
    @visibility("after_due_date")
    def test_secret(self): self.assertEqual(score(self.other + self.helper() + TABLE[0]), 24)
class Secrets(unittest.TestCase):
    @visibility("hidden")
    def test_more(self): self.assertEqual(score("secret"), 6)
`;
    const support = {
      'tools.py': 'def shared(): return "a"\ndef secret_tool(): return "secret"',
      'answers.txt': 'secret',
    };
    await expectNoSecret(await prepare('unittest', { 'test_words.py': tests }, support), '100');
  });

  it.each([
    ['from common import Checks', 'Checks'],
    ['import common', 'common.Checks'],
  ])('in a class that is inherited after %s', async (line, base) => {
    const common = `from gradescope_utils.autograder_utils.decorators import visibility
from words import score, Bag
class Checks:
    def setUp(self):
        self.big = Bag()
        self.big.put("secret")
    def test_open(self): self.assertEqual(score(open("words-1.txt").read()), 1)
    @visibility("hidden")
    def test_secret(self): self.assertEqual(self.big.take(), open("words-2.txt").read())
`;
    const tests = { 'test_words.py': `import unittest\n${line}\nclass Words(${base}, unittest.TestCase): pass\n` };
    const support = { 'common.py': common, 'words-1.txt': 'a', 'words-2.txt': 'secret' };
    await expectNoSecret(await prepare('unittest', tests, support), '10');
  });

  it.each([
    ['setattr(Words, "test_made", lambda self: None)', ['test_made'], /test_made cannot be taken out/],
    ['Words.test_made = visibility("hidden")(lambda self: None)', [], /visibility cannot be read/],
  ])('or the import is refused, after %s', async (line, hidden, message) => {
    const text = `import unittest
from gradescope_utils.autograder_utils.decorators import visibility
class Words(unittest.TestCase):
    def test_open(self): pass
${line}
`;
    await expect(prepare('unittest', { 'test_words.py': text }, {}, hidden)).rejects.toThrow(message);
  });

  it('in a table whose other rows are public', async () => {
    const tests = `import pytest, words
ROWS = [("secret", 6), ("a", 1)]
@pytest.mark.parametrize("word, points", ROWS)
def test_score(word, points): assert words.score(word) == points
`;
    const files = {
      'test_words.py': tests,
      'test_secret.py': 'import words\ndef test_it(): assert words.score("secret")',
    };
    await expectNoSecret(await prepare('pytest', files, {}, ['test_score[secret-6]', 'test_secret.py']), '010');
  });
});

it.each([
  ['a.py', 'import unittest\nclass A(unittest.TestCase):\n  def test_a(self): pass', 'unittest'],
  ['a.py', 'import unittest\nclass Base(unittest.TestCase):\n  def check(self): pass', null],
  ['a.py', 'def test_a():\n  assert f()', 'pytest'],
  ['a.py', 'class TestA:\n  def test_a(self): assert f()', 'pytest'],
  ['a.py', 'def test_prime(n):\n  return n > 1', null],
  ['conftest.py', CONFTEST, null],
  ['a.py', 'def f():\n  """\n  >>> f()\n  1\n  """', 'doctest'],
  ['a.txt', '>>> f()\n1', 'doctest'],
])('takes %s with %j for %s', (name, text, framework) => {
  expect(pythonReader.frameworkOf({ name, text })).toBe(framework);
});

it('turns on only the tests that a student is told to', () => {
  const text = '@unittest.skip("Remove this line to run it")\ndef a(): pass\n@unittest.skip("slow")\ndef b(): pass\n';
  const { tests } = pythonReader.enable({ framework: 'unittest', tests: [{ name: 'a.py', text }], support: [] });
  expect(tests[0]?.text).toBe(text.slice(text.indexOf('def a')));
});

it('flattens an expression without changing its value', async () => {
  const gap = fc.constantFrom('', ' ', '\n    ', '  # a, comment)\n');
  const atom = fc.constantFrom(
    '1',
    '"a#)"',
    '"""a\n  "b" """',
    "r'''\\d\n'''",
    "'''a\\\nb'''",
    'f"""{1}\n"""',
    '"a"\n"b"',
  );
  const { value } = fc.letrec<{ value: string }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      atom,
      fc
        .tuple(fc.constantFrom('()', '[]'), fc.array(fc.tuple(gap, tie('value')), { maxLength: 3 }), gap)
        .map(
          ([[open, close], items, last]) =>
            `${open}${items.map((item) => `${item.join('')},`).join('')}${last}${close}`,
        ),
    ),
  }));
  const texts = fc.sample(value, { numRuns: 200, seed: 1 }).map((text) => `[${text}]`);
  const flat = texts.map(flatten);
  expect(flat.join('')).not.toContain('\n');
  const call = { kind: 'call', text: `[${texts.join(',')}] == [${flat.join(',')}]` } as const;
  const execution = await sandbox.execute('', [call], { flags: [], prelude: '', cpuMs: 2000 });
  expect(execution).toMatchObject({ runs: [{ output: 'True' }] });
});

it('reads any part of a test file with no error but a refusal', () => {
  const ids = ['Words::test_table', 'Words::test_raises', 'test_score[1]', 'test_mean[9]', 'TestTalk::test_greet'].map(
    (id) => `t.py::${id}`,
  );
  const whole = UNITTEST + PYTEST;
  const cuts = fc.tuple(fc.nat(whole.length), fc.nat(30));
  const property = fc.property(cuts, ([at, length]) => {
    const suite = {
      framework: 'pytest' as const,
      tests: [{ name: 't.py', text: whole.slice(0, at) + whole.slice(at + length) }],
      support: [],
    };
    expect(pythonReader.read(suite, ids, { flags: [], prelude: '', cpuMs: 1, name: 'words.py' })).toHaveLength(
      ids.length,
    );
    try {
      pythonReader.without(suite, ids);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, { numRuns: 15, seed: 1 });
});
