import type { Input } from '../../../sandboxes/sandbox.js';
import { seededRandom } from '../../common/index.js';
import { describeInput } from '../describe-input.js';
import { definedFunctions } from '../listing.js';
import type { Problem, Test } from '../problem.js';
import { constantsOf, keywordsOf } from './constants.js';
import { type Domains, inferDomains } from './domain.js';
import { mutate } from './mutate.js';
import { readCalls } from './read-call.js';
import { checksOf, hasPlainTests, readChecks } from './read-checks.js';
import { readSnippets } from './read-snippet.js';
import { readStdin } from './read-stdin.js';
import { possibleRelations } from './relations.js';
import { possibleTraits, type Trait } from './traits.js';
import { copyOf, formOf, isGroup, type Value, write } from './value.js';

const SEED = 1;
/** Characters. A longer test is there to measure speed, and variations on it would tell nothing more. */
export const MAX_INPUT_LENGTH = 1000;
/** Some problems have only a handful of valid inputs, so the search for new ones must give up. */
const TRIES_PER_CANDIDATE = 12;
/** Of the tries, where correct programs can vouch for an input that is unlike the tests. */
const VENTURING_SHARE = 0.35;
/** Of the variations on statements. Other values are equal only by chance. */
const TIED_SHARE = 0.6;

/** The inputs of one function, or all those for standard input. */
export interface Family {
  samples: Value[];
  domains: Domains;
  traits: Trait[];
}

/** An input that has not been run yet. */
export interface Candidate {
  input: Input;
  value: Value;
  family: number;
  /** The doubtful traits that it lacks. */
  doubts: string[];
}

/** Makes up to `count` inputs that it has not made before, from the `parents` or else from the problem's tests. */
export type Generator = (count: number, parents?: readonly Candidate[]) => Candidate[];

export function readSamples(problem: Problem): Value[][] {
  const { tests, reference } = problem;
  if (!hasPlainTests(problem)) {
    const checks = new Map(tests.flatMap(checksOf).map((check) => [JSON.stringify(check.input), check]));
    return readChecks(
      problem,
      [...checks.values()].filter(({ input }) => describeInput(input).length <= MAX_INPUT_LENGTH),
    );
  }
  // A snippet that reads has two inputs, which would have to vary together.
  const inputs = tests.map(({ input }) => input).filter((input) => input.kind !== 'snippet' || input.stdin === '');
  const texts = [...new Set(inputs.map(({ text }) => text))].filter(({ length }) => length <= MAX_INPUT_LENGTH);
  if (texts.length === 0) return [];
  if (inputs[0]?.kind === 'snippet') return readSnippets(texts, definedFunctions(reference));
  return inputs[0]?.kind === 'call' ? readCalls(texts) : [readStdin(texts)];
}

/** An input that a student reads is held to `strict` traits too, since it must make sense as well as get the right answer. */
export function familiesOf(problem: Problem, families: Value[][], strict = false): Family[] {
  return inferDomains(families, keywordsOf(problem)).map((domains, index) => {
    const samples = families[index] ?? [];
    const possible = [...possibleTraits(domains, strict), ...possibleRelations(samples, strict)];
    return { samples, domains, traits: possible.filter((trait) => samples.every(trait.holds)) };
  });
}

export function inputOf({ tests }: Problem, value: Value): Input {
  if (value.kind === 'record' && value.form) return value.form.fill(value.items.map(write));
  const [kind, text] = [tests[0]?.input.kind ?? 'stdin', write(value)];
  return kind === 'snippet' ? { kind, text, stdin: '' } : { kind, text };
}

export function candidateOf(problem: Problem, family: number, value: Value, broken: readonly Trait[]): Candidate {
  return { input: inputOf(problem, value), value, family, doubts: broken.map(({ name }) => `${family} ${name}`) };
}

/** The test that a candidate makes with the reference's answer. Null if that answer shows it to be unlike the tests. */
export function testOf({ input, value }: Candidate, expected: string): Test | null {
  const form = formOf(value);
  if (form && !form.isUsual(expected)) return null;
  return { name: '', public: false, input, expected, ...(form?.check.compare && { compare: form.check.compare }) };
}

/** What two statements share, such as a key that is put in and then looked up, stays shared. */
function keepTies(parent: Value, child: Value): void {
  if (!formOf(parent) || !isGroup(parent) || !isGroup(child)) return;
  const before = parent.items.map(write);
  child.items = before.map((text) => copyOf(child.items[before.indexOf(text)] as Value));
}

/** With `mayVenture`, some candidates lack a doubtful trait. Otherwise all have every trait of the tests. */
export function createGenerator(
  problem: Problem,
  mayVenture: boolean,
  families = familiesOf(problem, readSamples(problem)),
): Generator {
  const random = seededRandom(SEED);
  const constants = constantsOf(problem);
  const tests = families.flatMap(({ samples }, family) => samples.map((value) => ({ value, family })));
  const textOf = (value: Value): string => describeInput(inputOf(problem, value));
  const made = new Set(tests.map(({ value }) => textOf(value)));

  function vary(parent: Pick<Candidate, 'value' | 'family'>): Candidate | null {
    const { domains, traits } = families[parent.family] as Family;
    const venturing = mayVenture && random.chance(VENTURING_SHARE);
    const value = mutate({ random, domains, constants, reach: venturing ? 'wide' : 'safe' }, parent.value);
    if (formOf(value) && random.chance(TIED_SHARE)) keepTies(parent.value, value);
    for (const trait of traits) if (!(venturing && trait.doubtful && random.chance(0.3))) trait.restore?.(value);

    const text = textOf(value);
    if (made.has(text) || text.length > MAX_INPUT_LENGTH) return null;
    if (!traits.every((trait) => (trait.doubtful && venturing) || trait.holds(value))) return null;
    const broken = venturing ? traits.filter((trait) => !trait.holds(value)) : [];
    made.add(text);
    return candidateOf(problem, parent.family, value, broken);
  }

  return (count, parents = []) => {
    const seeds = parents.length > 0 ? parents : tests;
    const candidates: Candidate[] = [];
    for (let tries = count * TRIES_PER_CANDIDATE; tries > 0 && seeds.length > 0 && candidates.length < count; tries--) {
      const candidate = vary(random.pick(seeds));
      if (candidate) candidates.push(candidate);
    }
    return candidates;
  };
}
