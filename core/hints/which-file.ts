/** Of a submission's files, the one that a ladder speaks of. */
import { inline, type Part, type Reply, say } from '../common/index.js';
import type { Diagnosis } from '../diagnosis/index.js';
import { type Problem, type SubmittedFiles, withFilesOf } from '../problem/index.js';

/** What the rungs are worded from: the diagnosed file's text, and the problem as it is for that file. */
export interface DiagnosedFile {
  problem: Problem;
  code: string;
  /** It names its file just when the submission has several. */
  diagnosis: Diagnosis;
}

export function diagnosedFile(problem: Problem, files: SubmittedFiles, { file, ...rest }: Diagnosis): DiagnosedFile {
  const own = files.find(({ name }) => name === file) ?? files[0];
  return {
    problem: withFilesOf(problem, [own, ...files.filter((each) => each !== own)]),
    code: own.text,
    diagnosis: files.length > 1 ? { ...rest, file: own.name } : rest,
  };
}

export const fileCalled = (name: string): Part => (name === '' ? 'your main file' : inline(name));

/** Opens a reply whose lines are all of one file. Nothing where there is only one. */
export const inFile = (file: string | undefined): Reply =>
  file === undefined ? [] : say('In ', fileCalled(file), ':');

/** Words to follow a place, such as " of `stack.h`". None where there is only one file. */
export function whichFile(preposition: 'of' | 'in', file: string | undefined): Part[] {
  return file === undefined ? [] : [` ${preposition} `, fileCalled(file)];
}
