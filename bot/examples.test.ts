import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { EXAMPLE_COURSE, exampleProblems, wrongPrograms } from '../core/course/examples.js';
import { prepare } from '../core/course/prepare.js';
import { readCourse } from '../core/course/read-course.js';
import { settle } from '../core/course/settle.js';
import { grade } from '../core/problem/grading/grade.js';
import { singleFile, withFilesOf } from '../core/problem/submission.js';
import { openSandbox } from '../sandboxes/index.js';

const course = readCourse(EXAMPLE_COURSE, { problems: [], history: true });

test('the example course reads with no warning, and its history holds none of the programs to try', () => {
  expect(course.warnings).toEqual([]);
  const history = readFileSync(`${EXAMPLE_COURSE}/history.jsonl`, 'utf8');
  for (const { path } of wrongPrograms()) expect(history).not.toContain(JSON.stringify(readFileSync(path, 'utf8')));
});

test.for(exampleProblems())(
  '$id: the reference passes, and each wrong program fails as its name says',
  async (problem) => {
    const sandbox = await openSandbox(problem.language);
    onTestFinished(() => sandbox.close());
    expect((await grade(sandbox, problem, problem.reference)).mask).toMatch(/^1+$/);

    // In C and C++ every call is a build, so the rest use no more tests than they need.
    const first = problem.tests.slice(0, 1);
    expect((await prepare(sandbox, { ...problem, ...problem.settings, tests: first })).tests).toEqual(first);

    const shown = { ...problem, tests: problem.tests.filter((each) => each.public) };
    const programs = wrongPrograms().filter((program) => program.problem === problem.id);
    expect(programs.length).toBeGreaterThan(1);
    for (const { name, path } of programs) {
      const { mask } = await grade(sandbox, shown, readFileSync(path, 'utf8'));
      expect(mask, name).toEqual(name === 'compile-error' ? null : expect.stringContaining('0'));
    }
  },
);

test.for(course.problems.filter(({ suite }) => suite))(
  '$id: its framework fails the wrong program on one public test',
  async (source) => {
    const sandbox = await openSandbox(source.language);
    onTestFinished(() => sandbox.close());
    const problem = await settle(sandbox, source);
    expect(problem.tests.filter((each) => !each.public)).toHaveLength(1);
    const code = readFileSync(wrongPrograms([source.id])[0]?.path as string, 'utf8');
    expect(await grade(sandbox, withFilesOf(problem, singleFile(code)), code)).toMatchObject({
      mask: expect.stringMatching(/^1*01*$/),
      failure: { test: { public: true } },
    });
  },
);
