/** Makes a problem of its source, which may come with no solution. */

import { NotInstalled } from '../../sandboxes/libraries.js';
import type { Sandbox } from '../../sandboxes/sandbox.js';
import { InputError } from '../common/index.js';
import type { Problem } from '../problem/index.js';
import { assemble, prepare } from './prepare.js';
import type { ProblemSource } from './read-problem.js';
import { withSafeStarter } from './starter.js';

/** There is no reference to measure. This is ample for a first course's programs. */
const UNMEASURED_CPU_MS = 1000;

/** A project may hold the instructor's own program, with nothing to tell it from a starter but that it passes. */
function asSolved({ starter = [], ...source }: ProblemSource): ProblemSource | undefined {
  const main = starter.find(({ name }) => name === source.setting?.name);
  if (!main?.text) return undefined;
  const others = starter.filter((file) => file !== main);
  const blanks = starter.map(({ name }) => ({ name, text: '' }));
  return { ...source, reference: main.text, starter: blanks, ...(others.length > 0 && { referenceFiles: others }) };
}

/** Without a solution, more of the files pass for the students' own. The stored problem says which of them are. */
function withStoredReference(source: ProblemSource, { reference, referenceFiles, starter, settings }: Problem) {
  const { files: given = [], ...setting } = source.setting ?? {};
  const name = settings.name ?? setting.name ?? '';
  const present = [...(source.starter ?? []), ...given];
  const written = (starter ?? [{ name }]).map(
    (file) => present.find((each) => each.name === file.name) ?? { name: file.name, text: '' },
  );
  const [file, ...files] = present.filter((each) => !written.includes(each));
  return {
    ...source,
    reference,
    ...(referenceFiles && { referenceFiles }),
    starter: written,
    setting: { ...setting, name, ...(file && { files: [file, ...files] }) },
  } satisfies ProblemSource;
}

/** For a source that has not changed since `stored` was made of it. */
export function resettle(source: ProblemSource, stored: Problem): Problem {
  const { starter, referenceFiles } = stored;
  return assemble({ ...source, ...(starter && { starter }), ...(referenceFiles && { referenceFiles }) }, stored);
}

/** The problem, or why the reference will not do. */
async function tryReference(sandbox: Sandbox, source: ProblemSource): Promise<Problem | InputError> {
  try {
    return assemble(source, await prepare(sandbox, source));
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** For a source that has no solution. An import never leaves a problem without the reference that it had. */
async function findReference(sandbox: Sandbox, source: ProblemSource, stored?: Problem): Promise<Problem | undefined> {
  const own = asSolved(source);
  const kept = stored?.reference ? withStoredReference(source, stored) : undefined;
  // With no starter code, the stored reference may be an earlier version of the folder's own program.
  const candidates = stored?.starter?.some(({ text }) => text) ? [kept, own] : [own, kept];
  let fault: InputError | undefined;
  for (const candidate of candidates.filter((each) => each !== undefined)) {
    const tried = await tryReference(sandbox, candidate);
    if (!(tried instanceof InputError)) return tried;
    if (candidate === kept) fault = tried;
  }
  if (!fault) return undefined;
  throw new InputError(
    `${fault.message}\nThat solution is kept from an earlier import. Name another with --reference, ` +
      `or start afresh with --replace ${source.id}.`,
  );
}

async function prepareAny(sandbox: Sandbox, source: ProblemSource, stored?: Problem): Promise<Problem> {
  const solved = source.reference ? undefined : await findReference(sandbox, source, stored);
  if (solved) return solved;
  if (source.reference || source.suite || !source.starter) return assemble(source, await prepare(sandbox, source));
  const { flags, prelude, cpuMs, setting, tests } = source;
  return assemble(source, { settings: { flags, prelude, cpuMs: cpuMs ?? UNMEASURED_CPU_MS, ...setting }, tests });
}

/** `stored` is its earlier version. Throws an `InputError` for whatever the instructor can mend, a missing library too. */
export async function settle(sandbox: Sandbox, source: ProblemSource, stored?: Problem): Promise<Problem> {
  try {
    return await withSafeStarter(sandbox, source, await prepareAny(sandbox, source, stored));
  } catch (error) {
    throw error instanceof NotInstalled ? new InputError(`${source.place ?? source.id}: ${error.message}`) : error;
  }
}
