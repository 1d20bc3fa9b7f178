import type { SourceFile } from '../../sandboxes/sandbox.js';
import type { Problem } from './problem.js';

/** A submission. The first file is the one that is run or diagnosed, and the others lie beside it. */
export type SubmittedFiles = readonly [SourceFile, ...SourceFile[]];

/** An upload's name is not kept either, since it may hold the student's. It stands for the problem's main file. */
export function singleFile(code: string): SubmittedFiles {
  return [{ name: '', text: code }];
}

/** The first of each name. */
function distinct(files: readonly SourceFile[]): SourceFile[] {
  return files.filter(({ name }, at) => files.findIndex((other) => other.name === name) === at);
}

/**
 * The problem as it is for the submission's first file: under that file's name, with the others beside it, and with
 * the starter's version of any that was not sent. A student cannot replace a support file.
 */
export function withFilesOf(given: Problem, [first, ...others]: SubmittedFiles): Problem {
  const imported = given.imported ?? given;
  const { settings, starter = [] } = imported;
  const name = first.name || settings.name;
  const [beside, ...more] = distinct([...(settings.files ?? []), ...others, ...starter]).filter(
    (file) => file.name !== name,
  );
  if (name === settings.name && !beside && !imported.referenceFiles) return imported;
  const { files: _, ...rest } = settings;
  const entry = name === settings.name ? undefined : settings.name;
  return {
    ...imported,
    imported,
    settings: { ...rest, ...(name && { name }), ...(entry && { entry }), ...(beside && { files: [beside, ...more] }) },
  };
}

/** The problem under which its reference runs, and any other correct program that is written as one file. */
export function forReference(problem: Problem): Problem {
  const { reference, referenceFiles = [] } = problem.imported ?? problem;
  return withFilesOf(problem, [{ name: '', text: reference }, ...referenceFiles]);
}

/** All of a submission as one text, for a log. Each of several files has its name above it. */
export function joinFiles(files: SubmittedFiles): string {
  if (files.length === 1) return files[0].text;
  return files.map(({ name, text }) => `==> ${name || 'main file'} <==\n${text.trimEnd()}\n`).join('\n');
}
