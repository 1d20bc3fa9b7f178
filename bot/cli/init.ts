import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/common/index.js';
import { EXAMPLE_COURSE, exampleProblems } from '../../core/course/index.js';
import type { Language } from '../../sandboxes/sandbox.js';
import { print } from './output.js';

/** Copies the example course's problems in one language: one tested on standard input, and one by calls. */
export function runInit(folder: string, { language }: { language: Language }): void {
  if (existsSync(join(folder, 'problems'))) {
    throw new InputError(`${folder} holds a course already. Name another folder, or run \`rung check ${folder}\`.`);
  }
  const problems = exampleProblems().filter((problem) => problem.language === language);
  try {
    for (const { id } of problems)
      cpSync(join(EXAMPLE_COURSE, 'problems', id), join(folder, 'problems', id), { recursive: true });
  } catch (error) {
    throw new InputError(
      `Cannot write to ${folder}: ${(error as Error).message}. Name a folder that you can write to.`,
    );
  }

  const lines = problems.map(({ id, tests }) => {
    const kind =
      tests[0]?.input.kind === 'call' ? 'by calls, listed in problem.yaml' : 'on standard input, from tests/';
    return `  problems/${id}  tested ${kind}`;
  });
  print(
    [
      `Started a course in ${folder}, with problems to copy or replace:`,
      ...lines,
      'Each has a problem.yaml, a statement.md and a solution. When yours are in place:',
      `  rung check ${folder}`,
      `  rung import ${folder}`,
    ].join('\n'),
  );
}
