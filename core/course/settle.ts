/** Makes a problem of its source, which may come with no solution. */

import { NotInstalled } from '../../sandboxes/libraries.js';
import type { Sandbox } from '../../sandboxes/sandbox.js';
import { InputError } from '../common/index.js';
import type { Problem } from '../problem/index.js';
import { assemble, prepare } from './prepare.js';
import type { ProblemSource } from './read-problem.js';

/** There is no reference to measure. This is ample for a first course's programs. */
const UNMEASURED_CPU_MS = 1000;

/** A project may hold the instructor's own program, with nothing to tell it from a starter but that it passes. */
function asSolved({ starter = [], ...source }: ProblemSource): ProblemSource | undefined {
  const main = starter.find(({ name }) => name === source.setting?.name);
  if (source.reference || !main?.text) return undefined;
  const others = starter.filter((file) => file !== main);
  const blanks = starter.map(({ name }) => ({ name, text: '' }));
  return { ...source, reference: main.text, starter: blanks, ...(others.length > 0 && { referenceFiles: others }) };
}

/** For a source that has not changed since `stored` was made of it. */
export function resettle(source: ProblemSource, stored: Problem): Problem {
  return assemble((stored.reference && asSolved(source)) || source, stored);
}

async function prepareAny(sandbox: Sandbox, source: ProblemSource): Promise<Problem> {
  const solved = asSolved(source);
  try {
    if (solved) return assemble(solved, await prepare(sandbox, solved));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  if (source.reference || source.suite || !source.starter) return assemble(source, await prepare(sandbox, source));
  const { flags, prelude, cpuMs, setting, tests } = source;
  return assemble(source, { settings: { flags, prelude, cpuMs: cpuMs ?? UNMEASURED_CPU_MS, ...setting }, tests });
}

/** Throws an `InputError` for whatever the instructor can mend, a missing library too. */
export async function settle(sandbox: Sandbox, source: ProblemSource): Promise<Problem> {
  try {
    return await prepareAny(sandbox, source);
  } catch (error) {
    throw error instanceof NotInstalled ? new InputError(`${source.place ?? source.id}: ${error.message}`) : error;
  }
}
