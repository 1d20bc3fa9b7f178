import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { type Files, writeFiles } from '../../../testing/course.js';
import type { ProblemSource } from '../../read-problem.js';
import { describeSkipped } from '../read-source.js';
import {
  AUTOGRADER,
  C,
  C_EXERCISE,
  CLASSROOM,
  JAVA,
  MAVEN,
  PLAIN,
  PY,
  PYTHON_EXERCISE,
  within,
} from '../testing/assignments.js';
import { RIGHT, read, TESTS, WRONG } from '../testing/samples.js';

type Options = Parameters<typeof read>[1];

const names = (files: readonly { name: string }[] = []) => files.map(({ name }) => name).join(' ');
const rolesOf = ({ setting, starter, referenceFiles, suite }: ProblemSource) => ({
  main: setting?.name,
  starter: names(starter),
  others: names(referenceFiles),
  given: names(setting?.files),
  tests: names(suite?.tests),
  aids: names(suite?.support),
});
const lab = (files: Files, options: Options = {}) => read(within('lab', files), { path: 'lab', ...options });
const problemOf = async (files: Files, options?: Options) => (await lab(files, options)).problems[0] as ProblemSource;
const idsOf = async (files: Files, options?: Options) => (await read(files, options)).problems.map(({ id }) => id);
const utf16 = (text: string) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');

it.for<[string, Files]>([
  ['Exercism exercises', C_EXERCISE],
  ['an assignment with unit tests', PLAIN],
  ['a Maven or Gradle project', MAVEN],
  ['a Gradescope autograder', AUTOGRADER],
  ['a GitHub Classroom template', CLASSROOM],
])('%s: the same from Windows, and zipped', async ([name, files]) => {
  const clean = await lab(files);
  expect(clean).toMatchObject({ name, history: [], problems: [{ id: 'lab' }] });
  const saved = Object.entries(files).map(([path, text]) => [`lab/${path}`, utf16(String(text))]);
  const zipped = await read({ 'lab.zip': zipSync(Object.fromEntries(saved)) }, { path: 'lab.zip' });
  expect(zipped.problems).toEqual(clean.problems);
});

describe('Exercism', () => {
  it('puts the example in the place of the starter, header and all', async () => {
    const problem = await problemOf(C_EXERCISE);
    expect(problem).toMatchObject({
      reference: C.solution,
      flags: ['-std=c99', '-Wall'],
      suite: { framework: 'unity' },
    });
    expect(rolesOf(problem)).toMatchObject({
      main: 'doubling.c',
      others: 'doubling.h',
      aids: 'test-framework/unity.h',
    });
  });

  it.for(['', 'exercises', 'exercises/practice'])('reads a track from "%s", and skips what is broken', async (path) => {
    const track = within('exercises/practice', {
      ...within('one', PYTHON_EXERCISE),
      ...within('two', { ...PYTHON_EXERCISE, '.meta/config.json': '{' }),
      'three/a.rs': '',
      'three/.meta/config.json': '{"files": {"solution": ["a.rs"]}}',
    });
    const source = await read({ ...track, 'bin/make.py': RIGHT }, { path });
    expect(source.problems).toMatchObject([{ id: 'one', statement: '# Instructions\nDouble it.\n', optional: true }]);
    expect(describeSkipped(source.skipped).join()).toMatch(/three: not in C, C.*two.*not valid JSON/);
  });

  it('takes a download, which has no solution', async () => {
    const { '.meta/config.json': config = '', 'doubling_test.py': test = '' } = PYTHON_EXERCISE;
    const files = {
      '.exercism/config.json': config,
      'doubling.py': PY.starter,
      'doubling_test.py': test,
      'README.md': 'Hi',
    };
    expect(await problemOf(files)).toMatchObject({ reference: '', statement: 'Hi' });
    const reference = join(writeFiles({ 'mine.py': PY.solution }), 'mine.py');
    expect(await problemOf(files, { reference })).toMatchObject({
      reference: PY.solution,
      setting: { name: 'doubling.py' },
    });
  });
});

describe('a plain folder', () => {
  it.for([
    ['doubling.py', 'doubling_solution.py', 'test_doubling.py'],
    ['doubling_starter.py', 'doubling_sol.py', 'doubling_test.py'],
    ['starter.py', 'solution.py', 'tests.py'],
    ['doubling.py', 'solution.py', 'checks.py'],
    ['Starter Code/doubling.py', 'Solutions/doubling.py', 'Tests/test_a.py'],
    ['src/doubling.py', 'reference/answer.py', 'test/test_a.py'],
    ['lab-starter/doubling.py', 'lab-solution/doubling.py', 'lab-starter/test_a.py'],
    ['handout/doubling.py', 'instructor/doubling.py', 'autograder/tests/test_a.py'],
    ['template/doubling.py', 'doubling.py', 'test_a.py'],
  ])('has the starter %s, the solution %s and the tests %s', async ([starter = '', solution = '', test = '']) => {
    const problem = await problemOf({ [starter]: PY.starter, [solution]: PY.solution, [test]: PY.test });
    expect(problem).toMatchObject({
      id: 'lab',
      reference: PY.solution,
      starter: [{ name: 'doubling.py', text: PY.starter }],
    });
    expect(problem.setting).toEqual({ name: 'doubling.py' });
  });

  it('hides the files that are called hidden, and runs unittest under pytest', async () => {
    expect(await problemOf(PLAIN)).toMatchObject({
      title: 'Doubling',
      suite: { framework: 'pytest', hidden: ['tests/hidden_tests.py'] },
    });
  });

  it("gives the modules and data that programs use, and keeps the tests' own", async () => {
    const problem = await problemOf({
      ...PLAIN,
      'solution/doubling.py': `import table\nopen("words.txt")\n${PY.solution}`,
      'solution/table.py': 'N = 1\n',
      'starter/table.py': 'N = 1\n',
      'starter/words.txt': 'a\n',
      'tests/conftest.py': 'import cases\n',
      'tests/cases.py': 'open("answers.txt")\n',
      'tests/answers.txt': '4\n',
      'notes.txt': 'For staff',
    });
    expect(rolesOf(problem)).toMatchObject({
      starter: 'doubling.py',
      given: 'table.py words.txt',
      aids: 'tests/conftest.py tests/cases.py tests/answers.txt',
    });
  });

  it('keeps the packages that the tests import', async () => {
    const test = PY.test.replace('from doubling', 'from sums.doubling');
    const files = { 'src/sums/__init__.py': '', 'src/sums/doubling.py': PY.starter, 'tests/test_a.py': test };
    expect(rolesOf(await problemOf(files))).toMatchObject({ starter: 'sums/doubling.py', given: 'sums/__init__.py' });
  });

  it('tells a C program from its header, its driver and its framework', async () => {
    const problem = await problemOf({
      'include/doubling.h': C.header,
      'src/doubling.c': C.starter,
      'src/main.c': '#include "doubling.h"\nint main(void) { return twice(0); }\n',
      'solution.c': C.solution,
      'tests/test_doubling.c': C.test.replace('doubling.h', '../include/doubling.h'),
      'unity/src/unity.h': '',
      'unity/src/unity.c': '',
      'unity/examples/test_other.c': C.test,
    });
    expect(problem).toMatchObject({ reference: C.solution, suite: { tests: [{ text: C.test }] } });
    expect(rolesOf(problem)).toMatchObject({ starter: 'doubling.c', given: 'doubling.h', aids: 'unity.c unity.h' });
  });

  it("gives a Java solution its class's name", async () => {
    const solution = JAVA.solution.replace('Till', 'TillSolution');
    const files = {
      'Till.java': JAVA.starter,
      'TillSolution.java': solution,
      'Item.java': JAVA.given,
      'TillTest.java': JAVA.test,
    };
    expect(await problemOf(files)).toMatchObject({
      reference: JAVA.solution,
      setting: { files: [{ name: 'Item.java' }] },
    });
  });

  it('takes the doctests of a module', async () => {
    const documented = (code: string) => code.replace(':\n', ':\n    """\n    >>> twice(2)\n    4\n    """\n');
    const files = { 'doubling.py': documented(PY.starter), 'doubling_solution.py': documented(PY.solution) };
    const problem = await problemOf(files);
    expect(problem).toMatchObject({ reference: files['doubling_solution.py'], suite: { framework: 'doctest' } });
    expect(problem.suite?.tests).toEqual([{ name: 'doubling.py', text: files['doubling.py'] }]);
  });

  it.for([
    ['X/starter', 'X/solution', 'X/tests'],
    ['X-starter', 'X-solution', 'X-starter'],
    ['labs/X', 'solutions/X', 'labs/X'],
    ['starter/X', 'solution/X', 'tests/X'],
  ])('may be one of several, in %s, %s and %s', async (folders) => {
    const texts = [PY.starter, PY.solution, PY.test];
    const files = ['lab1', 'lab2'].flatMap((id) =>
      folders.map((folder, at) => [`${folder.replace('X', id)}/${at < 2 ? '' : 'test_'}doubling.py`, texts[at]]),
    );
    const { problems } = await read(Object.fromEntries(files), { exclude: ['lab1'] });
    expect(problems).toMatchObject([{ id: 'lab2', reference: PY.solution, starter: [{ text: PY.starter }] }]);
  });
});

it('a Maven project has its classes, resources and libraries', async () => {
  const problem = await problemOf(MAVEN);
  expect(problem.setting?.libraries).toEqual(['com.google.code.gson:gson:2.10.1']);
  expect(rolesOf(problem)).toMatchObject({ starter: 'Till.java', given: 'Item.java prices.csv', aids: 'baskets.csv' });
});

describe('a Gradescope autograder', () => {
  const zipped = zipSync(
    Object.fromEntries(Object.entries(AUTOGRADER).map(([path, text]) => [path, Buffer.from(String(text))])),
  );

  it('is named after its program, and finds a solution beside its zip or by --reference', async () => {
    const reference = writeFiles({ 'doubling.py': PY.solution, 'test_mine.py': PY.test });
    const { problems } = await read({ 'autograder.zip': zipped }, { path: 'autograder.zip', reference });
    expect(problems).toMatchObject([
      { id: 'doubling', reference: PY.solution, setting: { libraries: ['numpy==2.1.0'] } },
    ]);
    expect(await problemOf({ 'autograder.zip': zipped, 'solution/doubling.py': PY.solution })).toMatchObject({
      reference: PY.solution,
    });
  });

  it('hides every test if its runner does', async () => {
    const problem = await problemOf({ ...AUTOGRADER, 'run_tests.py': 'JSONTestRunner(visibility="after_published")' });
    expect(problem.suite?.hidden).toEqual(['tests/test_simple.py']);
  });

  it('reads folders of input and output, and says which it cannot', async () => {
    const source = await lab({
      run_autograder: 'cp /autograder/submission/echo.c .\nmake echo\n',
      'run.sh': './echo\n',
      'echo.c': 'int main(void) {}\n',
      ...within('test_data/1', { output: 'a\n', 'run.sh': './echo a\n', 'settings.yml': 'visibility: hidden\n' }),
      ...within('test_data/2', { output: '', err: 'Usage\n' }),
      ...within('test_data/3', { output: '', 'run.sh': './echo | sort\n' }),
    });
    expect(source.problems[0]?.tests).toMatchObject([{ public: false, input: { args: ['a'] }, expected: 'a\n' }]);
    expect(describeSkipped(source.skipped).join()).toMatch(/2: it tests standard error.*3: its command does more/);
  });
});

describe('GitHub Classroom', () => {
  it("turns a workflow's graders into tests", async () => {
    expect((await problemOf(CLASSROOM)).tests).toMatchObject([
      { name: 'two', public: true, input: { text: '2\n' }, expected: '4\n', compare: 'lines' },
      { name: 'five', input: { text: '5\n', args: ['--loud', 'a b'] }, compare: { contains: ['10'] } },
    ]);
  });

  it('makes a problem of each program in autograding.json', async () => {
    const tests = [
      { name: 'a', setup: 'gcc -Wall -o one first.c', run: './one', output: '^1+$', comparison: 'regex' },
      { name: 'b', run: 'python3 second.py', input: 'x', output: 'y', comparison: 'included' },
      { name: 'c', run: 'python3 second.py', output: '(?=y)', comparison: 'regex' },
    ];
    const source = await lab({
      '.github/classroom/autograding.json': JSON.stringify({ tests }),
      'first.c': 'int main() {}',
      'second.py': WRONG,
    });
    expect(source.problems).toMatchObject([
      { id: 'lab-one', flags: ['-Wall'], setting: { name: 'first.c' }, tests: [{ compare: { pattern: '^1+$' } }] },
      { id: 'lab-second', tests: [{ name: 'b' }] },
    ]);
    expect(describeSkipped(source.skipped).join()).toContain('RE2');
  });
});

describe('what is no assignment', () => {
  const own = { 'double.py': PY.solution, 'test_double.py': PY.test.replace('doubling', 'double') };
  const doctested = 'def twice(n):\n    """\n    >>> twice(1)\n    2\n    """\n    return n + n\n';

  it.for<[string, Files, number]>([
    ['every student has tests', { ...within('ann', own), ...within('bo', own) }, 2],
    ['one has', { ...within('ann', own), 'bo/double.py': RIGHT, 'cy/double.py': WRONG, 'di/double.py': WRONG }, 4],
    [
      'the tests lie among them',
      within('double', { 'ann.py': RIGHT, 'bo.py': WRONG, 'test_it.py': PY.test, 'conftest.py': 'x = 1' }),
      2,
    ],
    ['they have doctests', within('double', { 'ann.py': doctested, 'bo.py': doctested }), 2],
    [
      'one has doctests, beside the starter',
      within('double', { 'ann.py': doctested, 'bo.py': PY.solution, 'cy.py': WRONG, 'starter.py': PY.starter }),
      4,
    ],
    [
      'the solution and the tests lie among them',
      within('double', { 'ann.py': doctested, 'bo.py': PY.solution, 'solution.py': RIGHT, 'test_it.py': PY.test }),
      3,
    ],
    [
      "they are Classroom's clones",
      {
        ...within('ann', { ...CLASSROOM, ...own, 'doubling.py': null }),
        ...within('bo', { ...CLASSROOM, ...own, 'doubling.py': null }),
      },
      2,
    ],
  ])('submissions are history, and their tests are not, where %s', async ([, files, count]) => {
    const { format, history } = await read(files);
    expect([format, history.length]).toEqual(['submissions', count]);
    expect(history.map(({ code }) => code).join()).not.toContain('assert');
  });

  it('inputs and outputs stay tests, with a script that runs them', async () => {
    const source = await read({ ...TESTS, 'double/test_all.py': 'def test_all():\n    assert run("solution.py")\n' });
    expect(source.format).toBe('tests');
  });

  const pairs = (id: string) => within(id, { 'solution.py': RIGHT, 'tests/1.in': '1\n', 'tests/1.out': '2\n' });

  it.for<Files>([{ 'starter.py': doctested }, { 'starter.py': PY.starter, 'test_it.py': PY.test }])(
    'inputs and outputs stay tests where one problem also has %j',
    async (more) => {
      const { format, problems } = await read({ ...pairs('p1'), ...pairs('p2'), ...within('p2', more) });
      expect([format, ...problems.map(({ tests }) => tests.length)]).toEqual(['tests', 1, 1]);
    },
  );

  it('is reported where it lies among assignments', async () => {
    const lab = within('lab', { ...PLAIN, 'a.in': '1\n', 'a.out': '2\n' });
    const { skipped } = await read({ ...lab, ...within('lab2', PLAIN), ...pairs('p1'), 'demo/show.py': RIGHT });
    expect([...skipped.values()].flat().sort()).toEqual(['demo', 'lab/a.in', 'p1']);
  });

  it('is one after all with --format', async () => {
    expect(await idsOf({ ...within('a', own), ...within('b', own) }, { format: 'assignments' })).toEqual(['a', 'b']);
  });
});
