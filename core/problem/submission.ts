import type { SourceFile } from '../../sandboxes/sandbox.js';
import type { Problem } from './problem.js';

/** A submission. The first file is the one that is diagnosed, and the runner gives it a name of its own. */
export type SubmittedFiles = readonly [SourceFile, ...SourceFile[]];

/** An upload's name is not kept either, since it may hold the student's. */
export function singleFile(code: string): SubmittedFiles {
  return [{ name: '', text: code }];
}

/** The problem with the submission's other files beside its support files, which a student cannot replace. */
export function withFilesOf(problem: Problem, [, ...others]: SubmittedFiles): Problem {
  const support = problem.settings.files ?? [];
  const [own, ...more] = others.filter(({ name }) => !support.some((given) => given.name === name));
  return own ? { ...problem, settings: { ...problem.settings, files: [own, ...more, ...support] } } : problem;
}
