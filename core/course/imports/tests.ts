/** What the readers of problems share. */

import type { Language } from '../../../sandboxes/sandbox.js';
import { InputError, readText } from '../../common/index.js';
import type { Test } from '../../problem/index.js';
import { noting } from '../faults.js';
import { MAX_CPU_MS, MIN_CPU_MS } from '../manifest.js';
import type { Context } from './format.js';
import { languageOf, type Tree } from './tree.js';

/** The most that a program may print in every language's sandbox. A larger test measures speed, which no hint mends. */
const MAX_TEST_BYTES = 2 ** 20;
/** Of a problem's tests together. They are all sent to the sandbox for each batch of candidate fixes. */
const MAX_PROBLEM_BYTES = 16 * 2 ** 20;

export interface Pair extends Pick<Test, 'name' | 'public' | 'compare'> {
  input: string;
  output: string;
}

/** Reads pairs of files as stdin tests, in order, as far as the limits allow. */
export function readPairs(tree: Tree, pairs: readonly Pair[], context: Context): Test[] {
  let room = MAX_PROBLEM_BYTES;
  return pairs.flatMap(({ input, output, ...test }): Test[] => {
    const [inputBytes, outputBytes] = [tree.size(input), tree.size(output)];
    const tooLarge = Math.max(inputBytes, outputBytes) > MAX_TEST_BYTES;
    if (tooLarge || inputBytes + outputBytes > room) {
      const limit = tooLarge
        ? `${MAX_TEST_BYTES / 2 ** 20} MiB a file`
        : `${MAX_PROBLEM_BYTES / 2 ** 20} MiB a problem`;
      context.skip(tree.label(input), `tests are limited to ${limit}`);
      return [];
    }
    room -= inputBytes + outputBytes;
    const read = (file: string) => noting(context.faults, () => tree.read(file)) ?? '';
    return [{ ...test, input: { kind: 'stdin', text: read(input) }, expected: read(output) }];
  });
}

/** A limit in seconds, brought within Rung's range. Null if none is given. */
export function cpuMsOf(seconds: string | undefined, place: string, context: Context): number | null {
  if (!seconds?.trim()) return null;
  const ms = Math.round(1000 * Number(seconds));
  if (!(ms > 0)) throw new InputError(`${place}: the time limit "${seconds}" is not a number of seconds, such as 1.5.`);
  if (ms > MAX_CPU_MS)
    context.skip(place, `its time limit is cut to ${MAX_CPU_MS / 1000} s, the most that Rung allows`);
  return Math.min(MAX_CPU_MS, Math.max(MIN_CPU_MS, ms));
}

export interface Reference {
  label: string;
  language: Language;
  code: string;
}

/** The file that `--reference` names, if it names one. */
export function givenReference({ options: { reference: label } }: Context): Reference | undefined {
  if (label === undefined) return undefined;
  const language = languageOf(label);
  if (!language) throw new InputError(`${label}: the name of a reference must end in .c, .cpp, .java or .py.`);
  return { label, language, code: readText(label) };
}
