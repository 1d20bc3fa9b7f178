import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { assemble, prepare } from '../core/course/prepare.js';
import { readCourse } from '../core/course/read-course.js';
import { grade } from '../core/grading/grade.js';
import { openSandbox } from '../sandboxes/index.js';
import { EXAMPLE_COURSE, wrongPrograms } from './examples.js';

const course = readCourse(EXAMPLE_COURSE, { problems: [], history: true });

test('the example course reads with no warning, and its history holds none of the programs to try', () => {
  expect(course.warnings).toEqual([]);
  const history = readFileSync(`${EXAMPLE_COURSE}/history.jsonl`, 'utf8');
  for (const { path } of wrongPrograms()) expect(history).not.toContain(JSON.stringify(readFileSync(path, 'utf8')));
});

test.for(course.problems)(
  '$id: the reference passes, and each wrong program fails as its name says',
  async (source) => {
    const sandbox = await openSandbox(source.language);
    onTestFinished(() => sandbox.close());
    const problem = assemble(source, await prepare(sandbox, source));
    const programs = wrongPrograms().filter((program) => program.problem === problem.id);
    expect(programs.length).toBeGreaterThan(1);
    for (const { name, path } of programs) {
      const graded = await grade(sandbox, problem, readFileSync(path, 'utf8'));
      expect(graded, name).toMatchObject(name === 'compile-error' ? { mask: null } : { failure: expect.any(Object) });
      expect(graded, name).not.toMatchObject({ failure: null });
    }
  },
);
