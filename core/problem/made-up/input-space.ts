/** The inputs that are taken to be valid for a problem, and the ways from one to another. */
import type { Input } from '../../../sandboxes/sandbox.js';
import { describeInput } from '../describe-input.js';
import {
  type Candidate,
  candidateOf,
  createGenerator,
  type Family,
  familiesOf,
  inputOf,
  MAX_INPUT_LENGTH,
  readSamples,
} from '../extra-tests/candidates.js';
import { byLength, interleave } from '../extra-tests/select.js';
import { USUAL_SIZE } from '../extra-tests/traits.js';
import { formOf, sitesOf, type Value } from '../extra-tests/value.js';
import { withoutBlanks } from '../grading/failure-kind.js';
import type { Problem, Test } from '../problem.js';
import { shapeCheck } from './line-shapes.js';
import { simplifications } from './shrink.js';
import { sizeOf } from './size.js';

/** Changes that are tried for each one that is wanted. Most of those to a long input are invalid, or repeats. */
const TRIES_PER_CANDIDATE = 4;

export interface InputSpace {
  /** The extra tests that are valid by the stricter rules here, the shortest first. */
  extraTests: Test[];
  /** A test or an extra test as a tree. Undefined if it could not be taken apart. */
  read(input: Input): Candidate | undefined;
  /** Up to `count` valid inputs that are smaller, the boldest changes of each kind first. */
  shrink(parent: Candidate, count: number): Candidate[];
  /** Up to `count` valid variations. */
  vary(parents: readonly Candidate[], count: number): Candidate[];
}

/** The same for inputs that differ only in spacing. */
export function inputKey(input: Input): string {
  const text = describeInput(input);
  return input.kind === 'stdin' ? text.trim().split(/\s+/).join(' ') : withoutBlanks(text).replace(/;$/, '');
}

/**
 * The ways in which it makes a poor example, however short: each trait of the tests that it lacks, such as having no ties,
 * and each name of a value that the reader cannot see.
 */
export function countOddities({ doubts, value }: Candidate): number {
  const isUnseen = (part: Value): boolean => part.kind === 'name' && !/^(true|false|none|null(ptr)?)$/i.test(part.text);
  const lacked = doubts.filter((doubt) => !doubt.endsWith(USUAL_SIZE));
  return lacked.length + sitesOf(value).filter((site) => isUnseen(site.value)).length;
}

/** An input must have every trait of the tests, but for those that correct programs have voted an extra test free of. */
export function inputSpaceOf(problem: Problem, extraTests: readonly Test[]): InputSpace {
  const extra = new Set(extraTests.map(({ input }) => inputKey(input)));
  const isExtra = (value: Value): boolean => extra.has(inputKey(inputOf(problem, value)));
  const samples = readSamples({ ...problem, tests: [...problem.tests, ...extraTests] });
  const families = familiesOf(
    problem,
    samples.map((values) => values.filter((value) => !isExtra(value))),
    true,
  );

  function candidate(family: number, value: Value): Candidate {
    const broken = (families[family] as Family).traits.filter((trait) => !trait.holds(value));
    return candidateOf(problem, family, value, broken);
  }

  const known = samples.flatMap((values, family) => values.map((value) => candidate(family, value)));
  // A test's own literals may be spelt otherwise than they are written back.
  const byKey = new Map(known.map((each) => [inputKey(formOf(each.value)?.check.input ?? each.input), each]));
  const firm = families.flatMap(({ traits }, family) =>
    traits.flatMap(({ name, doubtful }) => (doubtful ? [] : `${family} ${name}`)),
  );
  const waived = new Set(known.flatMap(({ doubts }) => doubts).filter((doubt) => !firm.includes(doubt)));
  const hasUsualShape = shapeCheck(
    problem.tests.flatMap(({ input }) => (input.text.length <= MAX_INPUT_LENGTH ? input : [])),
  );
  const isValid = ({ input, doubts }: Pick<Candidate, 'input' | 'doubts'>): boolean =>
    doubts.every((doubt) => waived.has(doubt)) && hasUsualShape(input);

  function shrink(parent: Candidate, count: number): Candidate[] {
    const { domains, traits } = families[parent.family] as Family;
    const [size, smaller] = [sizeOf(parent.input), new Map<string, Candidate>()];
    for (const simplify of interleave(simplifications(parent.value, domains)).slice(0, count * TRIES_PER_CANDIDATE)) {
      const value = simplify();
      for (const trait of traits) if (!trait.doubtful) trait.restore?.(value);
      const text = describeInput(inputOf(problem, value));
      if (smaller.has(text)) continue;
      const child = candidate(parent.family, value);
      if (isValid(child) && sizeOf(child.input) < size) smaller.set(text, child);
      if (smaller.size === count) break;
    }
    return [...smaller.values()];
  }

  const read = (input: Input): Candidate | undefined => byKey.get(inputKey(input));
  return {
    extraTests: extraTests.filter(({ input }) => isValid(read(input) ?? { input, doubts: [] })).sort(byLength),
    read,
    shrink,
    vary: (parents, count) => createGenerator(problem, waived.size > 0, families)(count, parents).filter(isValid),
  };
}
