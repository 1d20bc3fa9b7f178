import { SandboxError, type Settings, type SourceFile } from './sandbox.js';

/** No folder, and nothing that a compiler would take for an option. */
const PLAIN_NAME = /^\w[\w.-]{0,99}$/;
/** What the runners call the program, and what they build it with. */
const RESERVED_NAME = /^(main(\.(c|cpp|py))?|student\.py|precompiled\.h.*)$/;

/** The files to put beside a program. Runners write them under these names with no further check. */
export function filesOf({ files }: Pick<Settings, 'files'>): readonly SourceFile[] {
  const names = (files ?? []).map(({ name }) => name);
  const bad = names.find((name, at) => !PLAIN_NAME.test(name) || RESERVED_NAME.test(name) || names.indexOf(name) < at);
  if (bad !== undefined) throw new SandboxError(`A file beside a program cannot be called ${JSON.stringify(bad)}.`);
  return files ?? [];
}
