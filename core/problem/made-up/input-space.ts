/** The inputs that are taken to be valid for a problem, and the ways from one to another. */
import type { Input } from '../../../sandboxes/sandbox.js';
import {
  type Candidate,
  candidateOf,
  createGenerator,
  type Family,
  familiesOf,
  readSamples,
} from '../extra-tests/candidates.js';
import { interleave } from '../extra-tests/select.js';
import { DISTINCT } from '../extra-tests/traits.js';
import { sitesOf, type Value, write } from '../extra-tests/value.js';
import { withoutBlanks } from '../grading/failure-kind.js';
import type { Problem, Test } from '../problem.js';
import { simplifications } from './shrink.js';
import { sizeOf } from './size.js';

/** Changes that are tried for each one that is wanted. Most of those to a long input are invalid, or repeats. */
const TRIES_PER_CANDIDATE = 4;

export interface InputSpace {
  /** A test or an extra test as a tree. Undefined if it could not be taken apart. */
  read(input: Input): Candidate | undefined;
  /** Up to `count` valid inputs that are smaller, the boldest changes of each kind first. */
  shrink(parent: Candidate, count: number): Candidate[];
  /** Up to `count` valid variations. */
  vary(parents: readonly Candidate[], count: number): Candidate[];
}

/** The same for inputs that differ only in spacing. */
export function inputKey({ kind, text }: Input): string {
  return kind === 'stdin' ? text.trim().split(/\s+/).join(' ') : withoutBlanks(text).replace(/;$/, '');
}

/**
 * Whether it makes a poor example, however short: it has a tie where no test has one, which the problem may rule out, or
 * names a value that the reader cannot see.
 */
export function isObscure({ doubts, value }: Candidate): boolean {
  const isUnseen = (part: Value): boolean => part.kind === 'name' && !/^(true|false|none|null(ptr)?)$/i.test(part.text);
  return doubts.some((doubt) => doubt.endsWith(DISTINCT)) || sitesOf(value).some((site) => isUnseen(site.value));
}

/** An input must have every trait of the tests, but for those that correct programs have voted an extra test free of. */
export function inputSpaceOf(problem: Problem, extraTests: readonly Test[]): InputSpace {
  const extra = new Set(extraTests.map(({ input }) => inputKey(input)));
  const isExtra = (value: Value): boolean => extra.has(inputKey(candidateOf(problem, 0, value, []).input));
  const samples = readSamples({ ...problem, tests: [...problem.tests, ...extraTests] });
  const families = familiesOf(samples.map((values) => values.filter((value) => !isExtra(value))));

  function candidate(family: number, value: Value): Candidate {
    const broken = (families[family] as Family).traits.filter((trait) => !trait.holds(value));
    return candidateOf(problem, family, value, broken);
  }

  const known = samples.flatMap((values, family) => values.map((value) => candidate(family, value)));
  const byKey = new Map(known.map((each) => [inputKey(each.input), each]));
  const waived = new Set(known.flatMap(({ doubts }) => doubts));
  const isValid = ({ doubts }: Candidate): boolean => doubts.every((doubt) => waived.has(doubt));

  function shrink(parent: Candidate, count: number): Candidate[] {
    const { domains, traits } = families[parent.family] as Family;
    const [size, smaller] = [sizeOf(parent.input), new Map<string, Candidate>()];
    for (const simplify of interleave(simplifications(parent.value, domains)).slice(0, count * TRIES_PER_CANDIDATE)) {
      const value = simplify();
      for (const trait of traits) if (!trait.doubtful) trait.restore?.(value);
      if (smaller.has(write(value))) continue;
      const child = candidate(parent.family, value);
      if (isValid(child) && sizeOf(child.input) < size) smaller.set(child.input.text, child);
      if (smaller.size === count) break;
    }
    return [...smaller.values()];
  }

  return {
    read: (input) => byKey.get(inputKey(input)),
    shrink,
    vary: (parents, count) => createGenerator(problem, waived.size > 0, families)(count, parents).filter(isValid),
  };
}
