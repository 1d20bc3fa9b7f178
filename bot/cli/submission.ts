/** The programs that staff hand in at the command line. */
import { InputError, plainText, type Reply } from '../../core/common/index.js';
import { type Problem, readCodeFile, type SubmittedFiles } from '../../core/problem/index.js';
import { arrange, filesAt, unreadable } from '../../core/tutor/index.js';
import type { SourceFile } from '../../sandboxes/sandbox.js';

/** Of files, folders and zip files. An empty file among others is one that is not written yet. */
export async function readFiles(paths: readonly string[]): Promise<SourceFile[]> {
  const found = await Promise.all(paths.map(async (path) => (await filesAt(path)).map((file) => ({ ...file, path }))));
  return found.flat().flatMap(({ name, bytes, path }, _, all) => {
    const file = readCodeFile(bytes);
    if ('code' in file) return [{ name, text: file.code }];
    if (file.unreadable === 'empty' && all.length > 1) return [];
    throw new InputError(
      `${path.endsWith(name) ? path : `${path}, ${name}`}: ${plainText(unreadable(file.unreadable))}`,
    );
  });
}

/** Matches files to the problem's, as a student's are. `place` opens an error. */
export function submissionOf(
  files: readonly SourceFile[],
  problem: Problem,
  place: string,
): { files: SubmittedFiles; notes: Reply } {
  const arranged = arrange(files, problem);
  if ('files' in arranged) return arranged;
  const remedy = arranged.doubt ? ' Give one file for each, under its own name.' : '';
  throw new InputError(`${place}: ${plainText(arranged.refusal)}${remedy}`);
}
