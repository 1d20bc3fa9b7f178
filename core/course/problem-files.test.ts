/** What a problem's folder may say, through to its grade. */
import { describe, expect, it, onTestFinished } from 'vitest';
import { openSandbox } from '../../sandboxes/index.js';
import { plainText } from '../common/reply.js';
import { testsRung } from '../hints/results.js';
import { grade } from '../problem/grading/grade.js';
import { testLabels } from '../problem/grading/labels.js';
import { EVERYTHING, type Files, importFiles, query, temporaryFolder, writeFiles } from '../testing/course.js';
import { parseManifest } from './manifest.js';
import { assemble, prepare } from './prepare.js';
import { readCourse } from './read-course.js';
import type { ProblemSource } from './read-problem.js';

const inFolder = (files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`problems/one/${name}`, text]));

async function load(files: Files) {
  const source = readCourse(writeFiles(inFolder(files)), EVERYTHING).problems[0] as ProblemSource;
  const sandbox = await openSandbox(source.language);
  onTestFinished(() => sandbox.close());
  const problem = assemble(source, await prepare(sandbox, source));
  return { problem, run: (code: string) => grade(sandbox, problem, code) };
}

describe('an unknown key', () => {
  function faultsOf(key: string): string[] {
    const notes = { faults: [], warnings: [] };
    parseManifest(`title: x\nlanguage: c\n${key}: [a]\n`, 'problem.yaml', notes);
    return notes.faults;
  }

  it('is accepted if it only describes the problem', () => {
    const keys =
      'tags topics author difficulty points class file files time timestamp published complexity competition';
    expect(keys.split(' ').flatMap(faultsOf)).toEqual([]);
  });

  it.for([
    ['flag', 'flags'],
    ['falgs', 'flags'],
    ['cflags', 'flags'],
    ['pubilc', 'public'],
    ['forbidden', 'forbid'],
    ['alias', 'aliases'],
    ['tolerence', 'tolerance'],
    ['comparison', 'compare'],
    ['time-limit', 'time_limit_ms'],
    ['strict-types', 'strict_types'],
  ] as const)('is refused if it is %s, for %s', ([key, meant]) => {
    expect(faultsOf(key)).toEqual([expect.stringContaining(`Did you mean ${meant}?`)]);
  });
});

describe('a function test', () => {
  const half = (more = '') => ({
    'problem.yaml': `title: Half\nlanguage: python\n${more}calls: [{call: half(50), expect: 25}]\n`,
    'solution.py': 'def half(n):\n    return n // 2\n',
  });
  const DIVIDING = 'def half(n):\n    return n / 2\n';

  it('tells 25.0 from 25 only with strict_types', async () => {
    expect((await (await load(half())).run(DIVIDING)).mask).toBe('1');
    expect((await (await load(half('strict_types: true\n'))).run(DIVIDING)).mask).toBe('0');
  });

  it('has its history graded again when the key or the rules have changed, and only then', async () => {
    const data = temporaryFolder();
    const masksAfter = async (more?: string) => {
      const history = JSON.stringify({ problem: 'one', code: DIVIDING });
      await importFiles(data, { ...inFolder(half(more)), 'history.jsonl': history });
      return query(data, 'SELECT mask FROM history');
    };
    expect(await masksAfter('strict_types: true\n')).toEqual([{ mask: '0' }]);
    expect(await masksAfter()).toEqual([{ mask: '1' }]);
    query(data, "UPDATE history SET mask = '0'");
    expect(await masksAfter()).toEqual([{ mask: '0' }]);
    query(data, 'UPDATE problems SET source_hash = substr(source_hash, 3)');
    expect(await masksAfter()).toEqual([{ mask: '1' }]);
  });

  it.for([
    ['c', 'int next(int);\nint twice(int n) { return next(next(n)); }\n'],
    ['java', 'int twice(int n) { return next(next(n)); }\n'],
  ] as const)("in %s may go through a prelude that calls the student's function", async ([language, prelude]) => {
    const { run } = await load({
      'problem.yaml': `title: Next\nlanguage: ${language}\ncalls: [{call: twice(1), expect: 3}]\n`,
      [`prelude.${language}`]: prelude,
      [`solution.${language}`]: 'int next(int n) { return n + 1; }\n',
    });
    expect((await run('int next(int n) { return n + 2; }')).mask).toBe('0');
    if (language === 'java') expect((await run('class A { static int next(int n) { return ++n; } }')).mask).toBe('1');
  });
});

it('calls a test by its name, though the mask is in the order of names as text', async () => {
  const names = [...Array.from({ length: 11 }, (_, i) => String(i + 1)), 'empty', 'negative'];
  const { problem, run } = await load({
    'problem.yaml': 'title: Echo\nlanguage: python\npublic: [2, empty]\n',
    'solution.py': 'print(input())\n',
    ...Object.fromEntries(names.flatMap((name) => ['in', 'out'].map((end) => [`tests/${name}.${end}`, name]))),
  });
  const code = 'print(input().replace("2", ""))\n';
  const graded = await run(code);
  expect(graded.mask).toBe('1110111111111');
  expect(plainText(testsRung(problem, code, graded))).toContain('Test 2 gives');
  expect(testLabels(problem.tests, [2, 4, 12])).toEqual(['2', '10', 'empty']);
  expect(testLabels(problem.tests, [13])).toEqual(['#13']);
});
