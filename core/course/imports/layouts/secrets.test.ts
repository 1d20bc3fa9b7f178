import { describe, expect, it } from 'vitest';
import type { Files } from '../../../testing/course.js';
import type { ProblemSource } from '../../read-problem.js';
import { C, JAVA, PY, within } from '../testing/assignments.js';
import { read } from '../testing/samples.js';

const names = (files: readonly { name: string }[] = []) => files.map(({ name }) => name).join(' ');
const problemOf = async (files: Files) =>
  (await read(within('lab', files), { path: 'lab' })).problems[0] as ProblemSource;
const rolesOf = ({ starter, setting, suite }: ProblemSource) => [starter, setting?.files, suite?.support].map(names);
const comparing = (model: string) =>
  `import doubling, ${model}\n\ndef test_same():\n    assert doubling.twice(3) == ${model}.twice(3)\n`;
const SOLVED = { 'doubling.py': PY.starter, 'solution/doubling.py': PY.solution, 'test_doubling.py': PY.test };

describe('a model that the tests compare with', () => {
  it.for([
    ['solution', PY.starter],
    ['reference', PY.starter],
    ['doubling_ref', PY.starter],
    ['solution', 'def twice(n):\n    return 0\n'],
    ['solution', '# Write twice here.\n'],
    ['solution', null],
  ] as const)('is the solution if it is called %s, beside %j', async ([model, starter]) => {
    const files = { 'doubling.py': starter, [`${model}.py`]: PY.solution, 'test_doubling.py': comparing(model) };
    const problem = await problemOf(files);
    expect(problem).toMatchObject({ reference: PY.solution, starter: [{ name: 'doubling.py', text: starter ?? '' }] });
    expect(rolesOf(problem)).toEqual(['doubling.py', '', `${model}.py`]);
  });

  it('is the solution in Java too', async () => {
    const problem = await problemOf({
      'Till.java': JAVA.starter,
      'Solution.java': JAVA.solution.replace('Till', 'Solution'),
      'Item.java': JAVA.given,
      'TillTest.java': JAVA.test.replace('(3,', '(new Solution().total(new Item()),'),
    });
    expect(problem.reference).toBe(JAVA.solution);
    expect(rolesOf(problem)).toEqual(['Till.java', 'Item.java', 'Solution.java']);
  });

  it.for<[string, Files]>([
    ['no solution', { 'doubling.py': PY.starter }],
    ['a solution', SOLVED],
  ])("is the suite's under any other name, with %s", async ([, files]) => {
    const problem = await problemOf({ ...files, 'slow.py': PY.solution, 'test_doubling.py': comparing('slow') });
    expect(rolesOf(problem)).toEqual(['doubling.py', '', 'slow.py']);
  });

  it.for(['solution', 'doubling_ref'])("is the suite's if %s.py lies beside another solution", async (model) => {
    const other = 'def twice(n):\n    return n + n\n';
    const problem = await problemOf({ ...SOLVED, [`${model}.py`]: other, 'test_doubling.py': comparing(model) });
    expect([problem.reference, ...rolesOf(problem)]).toEqual([PY.solution, 'doubling.py', '', `${model}.py`]);
  });

  it("is the suite's in C", async () => {
    const problem = await problemOf({
      'doubling.h': C.header,
      'doubling.c': C.starter,
      'reference.h': 'int ref_twice(int n);\n',
      'reference.c': 'int ref_twice(int n) { return 2 * n; }\n',
      'test_doubling.c': `#include "reference.h"\n${C.test.replace('(4,', '(ref_twice(2),')}`,
    });
    expect(rolesOf(problem)).toEqual(['doubling.c', 'doubling.h', 'reference.c reference.h']);
  });

  it('is not the solution.py that students write', async () => {
    const test = PY.test.replace('from doubling', 'import nodes\nfrom solution');
    const files = { 'solution.py': PY.starter, 'nodes.py': 'def link(a):\n    return a\n', 'test_it.py': test };
    expect(await problemOf(files)).toMatchObject({ reference: '', setting: { name: 'solution.py' } });
  });
});

it.for(['test_hidden.py', 'test_more.py'])("gives no program what only %s's hidden tests use", async (name) => {
  const mark = name === 'test_more.py' ? '@visibility("hidden")\n' : '';
  const problem = await problemOf({
    ...SOLVED,
    'test_doubling.py': `import shapes\nopen("data/small.txt")\n${PY.test}`,
    [name]: `import cases\n${mark}def test_b():\n    assert open("expected.txt") != open("data/big.txt")\n`,
    'shapes.py': 'N = 1\n',
    'cases.py': 'N = 2\n',
    'expected.txt': '9',
    ...within('data', { 'small.txt': '1', 'big.txt': '2' }),
  });
  expect(rolesOf(problem)).toEqual(['doubling.py', 'shapes.py data/small.txt', 'cases.py data/big.txt expected.txt']);
});
