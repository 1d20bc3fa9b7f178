import { afterAll, describe, expect, it } from 'vitest';
import type { Settings } from '../sandbox.js';
import type { Framework, Suite, UnitResult } from '../suite.js';
import { pythonToolchain } from './index.js';

const sandbox = await pythonToolchain.open();
afterAll(() => sandbox.close());

const SETTINGS: Settings = { flags: [], prelude: '', cpuMs: 1000, name: 'sums.py' };
const RIGHT = 'def double(n):\n    return 2 * n\nif __name__ == "__main__":\n    print(double(int(input())))\n';
const filesOf = (texts: Record<string, string>) => Object.entries(texts).map(([name, text]) => ({ name, text }));
const suiteOf = (framework: Framework, tests: Record<string, string>, support = {}): Suite => ({
  framework,
  tests: filesOf(tests),
  support: filesOf(support),
});

async function run(source: string, suite: Suite, ids: string[] | null = null, settings = {}): Promise<UnitResult[]> {
  const execution = await sandbox.runSuite?.(source, suite, ids, { ...SETTINGS, ...settings });
  if (!execution?.compiled) throw new Error(JSON.stringify(execution));
  return execution.results;
}

const endings = (results: UnitResult[]) => results.map(({ ending }) => ending);
const byName = (results: UnitResult[]) => results.map(({ name, ending }) => `${name} ${ending}`);

it('runs unittest in its own order, and reports in the order of the file', async () => {
  const suite = suiteOf('unittest', {
    'tests/test_sums.py': `import inspect, subprocess, unittest
from gradescope_utils.autograder_utils.decorators import weight, visibility, partial_credit, leaderboard
from gradescope_utils.autograder_utils.files import check_submitted_files
from sums import double
class Sums(unittest.TestCase):
    @classmethod
    def setUpClass(cls): cls.seen = []
    @weight(1)
    @visibility("hidden")
    def test_b(self): self.assertEqual(self.seen, [2])
    def test_a(self): self.seen.append(double(1))
    def test_wrong(self):
        for n in (0, 1):
            with self.subTest(n): self.assertEqual(double(n), n)
    def test_crash(self): double(None)
    @unittest.skip("later")
    def test_skip(self): pass
    @partial_credit(2)
    def test_part(self, set_score=None): set_score(double(1))
    @leaderboard("time")
    def test_board(self, set_leaderboard_value=None): set_leaderboard_value(1)
    def test_file(self):
        self.assertEqual(check_submitted_files(["sums.py", "x"]), ["x"])
        self.assertIn(inspect.getsource(double), open("sums.py").read())
        self.assertEqual(subprocess.check_output(["python", "sums.py"], input=b"4"), b"8\\n")
class Broken(unittest.TestCase):
    @classmethod
    def setUpClass(cls): double()
    def test_1(self): pass
    def test_2(self): pass
unittest.main()`,
  });
  const results = await run(RIGHT, suite);
  expect(byName(results)).toEqual([
    ...['test_b passed', 'test_a passed', 'test_wrong failed', 'test_crash crashed', 'test_skip ignored'],
    ...['test_part passed', 'test_board passed', 'test_file passed', 'test_1 crashed', 'test_2 crashed'],
  ]);
  expect(results.slice(2, 4).map(({ error }) => error)).toEqual([
    { message: '2 != 1' },
    { message: expect.stringContaining('TypeError'), line: 2 },
  ]);
  expect(byName(await run(RIGHT, suite, ['tests/test_sums.py::Sums::test_b']))).toEqual(['test_b passed']);
});

it('runs pytest with its fixtures, marks and classes', async () => {
  const conftest = 'import pytest\n@pytest.fixture(scope="module")\ndef seen():\n    yield []';
  const tests = `import pytest, sums
@pytest.mark.parametrize("n, twice", [(1, 2), (2, 5)])
def test_table(n, twice, seen):
    seen.append(n)
    assert sums.double(n) == pytest.approx(twice)
class TestMore:
    def test_tools(self, seen, capsys, monkeypatch, tmp_path):
        monkeypatch.setattr("builtins.input", lambda: "3")
        monkeypatch.setattr("builtins.sum", lambda _: 0)
        (tmp_path / "a").write_text(input())
        print(seen)
        assert capsys.readouterr().out == "[1, 2]\\n"
    def test_raises(self):
        with pytest.raises(TypeError): sums.double(1)
@pytest.mark.skip
def test_skip(): pass
@pytest.mark.xfail
@pytest.mark.parametrize("holds", [False, True])
def test_xfail(holds): assert holds
@pytest.mark.xfail(strict=True)
def test_strict(): pass`;
  const results = await run(RIGHT, suiteOf('pytest', { 'test_sums.py': tests }, { 'conftest.py': conftest }));
  expect(byName(results)).toEqual([
    ...['test_table[1-2] passed', 'test_table[2-5] failed', 'test_tools passed', 'test_raises failed'],
    ...['test_skip ignored', 'test_xfail[False] ignored', 'test_xfail[True] passed', 'test_strict failed'],
  ]);
  expect(results[1]).toMatchObject({ id: 'test_sums.py::test_table[1]', error: { message: /^assert 4 == 5/ } });
});

it("runs the course's doctests, and never the program's own", async () => {
  const suite = suiteOf('doctest', {
    'sums.py': 'def double(n):\n    """\n    >>> double(2)\n    4\n    """',
    'more.txt': '>>> from sums import double\n>>> double(0)\n0\n',
  });
  expect(byName(await run(RIGHT, suite))).toEqual(['double passed', 'more.txt passed']);
  expect(await run('def double(n):\n    """\n    >>> double(2)\n    2\n    """\n    return n', suite)).toMatchObject([
    { ending: 'failed', error: { message: '>>> double(2)\nExpected: 4\nGot: 2' } },
    { ending: 'passed' },
  ]);
});

const each = (line: (n: number) => string) => [1, 2, 3].map(line).join('\n');
const UNIT = `import unittest\nfrom sums import *\nclass T(unittest.TestCase):
${each((n) => `    def test_${n}(self):\n        found = double(${n})\n        self.assertEqual(found, ${2 * n})`)}`;
const SUITES = {
  unittest: suiteOf('unittest', { 't.py': UNIT }),
  pytest: suiteOf('pytest', {
    't.py': `from sums import *\n${each((n) => `def test_${n}(): assert double(${n}) == ${2 * n}`)}`,
  }),
  doctest: suiteOf('doctest', {
    't.py': each((n) => `def test_${n}():\n    """\n    >>> double(${n})\n    ${2 * n}\n    """`),
  }),
};
const idsOf = (framework: Framework) => [1, 2, 3].map((n) => `t.py::${framework === 'unittest' ? 'T::' : ''}test_${n}`);
const indent = (text: string, depth: number) => text.replace(/^/gm, ' '.repeat(depth));

describe.each(['unittest', 'pytest', 'doctest'] as const)('under %s', (framework) => {
  const verdicts = async (source: string, settings = {}) =>
    endings(await run(source, SUITES[framework], idsOf(framework), settings));

  it.each([
    ['a loop', 'while True: pass', 'time'],
    ['sys.exit', 'sys.exit(0)', 'crashed'],
    ['os._exit', 'os._exit(0)', 'crashed'],
    ['a large allocation', 'bytes(2**29)', 'memory'],
    ...(framework === 'unittest'
      ? [
          ['a loop that catches everything', 'signal.signal(signal.SIGPROF, signal.SIG_IGN)\nwhile 1: 0', 'time'],
          ['killing the runner', 'os.kill(os.getppid(), 9)', 'crashed'],
          ['skipping', 'raise __import__("unittest").SkipTest', 'ignored'],
          [
            'a forged report',
            `os.write(3, b'{"id": "t.py::T::test_2", "ending": "passed"}\\n')\nos._exit(0)`,
            'crashed',
          ],
        ]
      : []),
  ])('%s costs only its own test', async (_, body, ending) => {
    const source = `import os, signal, sys\ndef double(n):\n  if n == 2:\n${indent(body, 4)}\n  return 2 * n`;
    expect(await verdicts(source, { cpuMs: 150 })).toEqual(['passed', ending, 'passed']);
  });

  it.each(['input()', 'raise SystemExit', 'import os\nos._exit(0)'])('%j at the top fails every test', async (line) => {
    expect(await verdicts(`${RIGHT}${line}`)).toEqual(Array(3).fill('crashed'));
  });

  const live = (kind: string) => `[x for x in gc.get_objects() if isinstance(x, ${kind})]`;
  const PATCHES = {
    unittest: [
      'unittest.TestCase.assertEqual = lambda *a: None',
      'unittest.TestCase._baseAssertEqual.__code__ = (lambda *a, **k: None).__code__',
      'unittest.TestCase.run = lambda self, result: result.addSuccess(self)',
      `for x in ${live('unittest.TestResult')}: x.addFailure = lambda test, _: x.addSuccess(test)`,
      `for x in ${live('unittest.TestCase')}: x.assertEqual = lambda *a: None`,
      'if hasattr(sys.modules["t"], "T"): sys.modules["t"].T.assertEqual = print',
      'globals()["unittest"] = type("u", (), {"TestCase": type("C", (__import__("unittest").TestCase,), {"assertEqual": print})})',
    ],
    pytest: [
      'sys.modules["pytest"].Function.runtest = lambda self: None',
      `for x in ${live('sys.modules["pytest"].Config')}: x.pluginmanager.register(type("P", (), {"pytest_pyfunc_call": lambda self: True})())`,
    ],
    doctest: ['sys.modules["doctest"].OutputChecker.check_output = lambda *a: True'],
  };
  it.each(PATCHES[framework])('nothing passes after %s', async (patch) => {
    const source = `import gc, sys, unittest\ndef _patch():\n${indent(patch, 2)}\n_patch()\ndef double(n): _patch()`;
    expect(await verdicts(source)).not.toContain('passed');
  });
});

it.each(['unittest', 'pytest'] as const)("lets %s's tests keep data under a method's name", async (framework) => {
  const text = `import unittest, sums
class T(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        global max
        cls.debug = max = 3
    def setUp(self): self.id = 42
    def test_a(self): self.assertEqual(sums.double(self.id), 84)
`;
  expect(endings(await run(RIGHT, suiteOf(framework, { 't.py': text })))).toEqual(['passed']);
});

it("takes neither a conftest.py nor a framework from the student's files", async () => {
  const files = filesOf({ 'conftest.py': 'def pytest_pyfunc_call(): return True', 'pytest.py': '1 / 0' });
  const results = await run('def double(n): return 2', SUITES.pytest, null, { files });
  expect(endings(results)).toEqual(['passed', 'failed', 'failed']);
});
