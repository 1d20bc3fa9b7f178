/** Tells an exception that the program throws on purpose from one that the language throws at it. */
import type { Run, Settings, SourceFile } from '../../../sandboxes/sandbox.js';

const TYPE_OF_MESSAGE = /^(?:\w+(?:\.|::))*(\w+)(?:: |$)/;
const THROW = /\b(?:raise|throw)\s+(?:new\s+)?(?:\w+(?:\.|::))*(\w+)/g;

/** The line that threw. C++ gives none, and then it could be any. */
function whereThrown(
  { line, elsewhere }: NonNullable<Run['error']>,
  code: string,
  files: readonly SourceFile[],
): string {
  const lineOf = (text: string | undefined, number: number): string => text?.split('\n')[number - 1] ?? '';
  if (elsewhere) return lineOf(files.find(({ name }) => name === elsewhere.file)?.text, elsewhere.line);
  return line ? lineOf(code, line) : [code, ...files.map(({ text }) => text)].join('\n');
}

export function markOwnThrow(run: Run, code: string, settings: Settings): Run {
  const { error } = run;
  const type = run.ending === 'crashed' && TYPE_OF_MESSAGE.exec(error?.message ?? '')?.[1];
  if (!error || !type) return run;
  const throws = [...whereThrown(error, code, settings.files ?? []).matchAll(THROW)];
  return throws.some(([, thrown]) => thrown === type) ? { ...run, error: { ...error, ownThrow: true } } : run;
}
