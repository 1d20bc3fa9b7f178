import { filesOf, isPlainPath } from '../files.js';
import { type Input, SandboxError, type Settings, type SourceFile } from '../sandbox.js';

/** Throws unless a runner may write the files under these names. */
export function requireSafeNames(files: readonly SourceFile[]): void {
  const bad = files.find(({ name }) => !isPlainPath(name));
  if (bad) throw new SandboxError(`A test's file cannot be called ${JSON.stringify(bad.name)}.`);
}

/** What a runner needs to lay the program out among its files: `Project` in runner/workspace.py. */
export function projectOf(settings: Settings, inputs: readonly Input[]) {
  const { prelude, name = '', entry = '', quietPrompts = false } = settings;
  for (const { files = [] } of inputs) requireSafeNames(files);
  return { prelude, files: filesOf(settings), name, entry, quietPrompts };
}
