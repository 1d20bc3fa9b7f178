import type { Input } from '../../../sandboxes/sandbox.js';
import { seededRandom } from '../../common/index.js';
import { definedFunctions } from '../listing.js';
import type { Problem } from '../problem.js';
import { constantsOf } from './constants.js';
import { type Domains, inferDomains } from './domain.js';
import { mutate } from './mutate.js';
import { readCalls } from './read-call.js';
import { readSnippets } from './read-snippet.js';
import { readStdin } from './read-stdin.js';
import { possibleRelations } from './relations.js';
import { possibleTraits, type Trait } from './traits.js';
import { type Value, write } from './value.js';

const SEED = 1;
/** Characters. A longer test is there to measure speed, and variations on it would tell nothing more. */
export const MAX_INPUT_LENGTH = 1000;
/** Some problems have only a handful of valid inputs, so the search for new ones must give up. */
const TRIES_PER_CANDIDATE = 12;
/** Of the tries, where correct programs can vouch for an input that is unlike the tests. */
const VENTURING_SHARE = 0.35;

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

export function readSamples({ tests, reference }: Problem): Value[][] {
  // A snippet that reads has two inputs, which would have to vary together.
  const inputs = tests.map(({ input }) => input).filter((input) => input.kind !== 'snippet' || input.stdin === '');
  const texts = [...new Set(inputs.map(({ text }) => text))].filter(({ length }) => length <= MAX_INPUT_LENGTH);
  if (texts.length === 0) return [];
  if (inputs[0]?.kind === 'snippet') return readSnippets(texts, definedFunctions(reference));
  return inputs[0]?.kind === 'call' ? readCalls(texts) : [readStdin(texts)];
}

/** An input that a student reads is held to `strict` traits too, since it must make sense as well as get the right answer. */
export function familiesOf(families: Value[][], strict = false): Family[] {
  return inferDomains(families).map((domains, index) => {
    const samples = families[index] ?? [];
    const possible = [...possibleTraits(domains, strict), ...possibleRelations(samples, strict)];
    return { samples, domains, traits: possible.filter((trait) => samples.every(trait.holds)) };
  });
}

export function candidateOf({ tests }: Problem, family: number, value: Value, broken: readonly Trait[]): Candidate {
  const [kind, text] = [tests[0]?.input.kind ?? 'stdin', write(value)];
  const input: Input = kind === 'snippet' ? { kind, text, stdin: '' } : { kind, text };
  return { input, value, family, doubts: broken.map(({ name }) => `${family} ${name}`) };
}

/** With `mayVenture`, some candidates lack a doubtful trait. Otherwise all have every trait of the tests. */
export function createGenerator(
  problem: Problem,
  mayVenture: boolean,
  families = familiesOf(readSamples(problem)),
): Generator {
  const random = seededRandom(SEED);
  const constants = constantsOf(problem);
  const tests = families.flatMap(({ samples }, family) => samples.map((value) => ({ value, family })));
  const made = new Set(tests.map(({ value }) => write(value)));

  function vary(parent: Pick<Candidate, 'value' | 'family'>): Candidate | null {
    const { domains, traits } = families[parent.family] as Family;
    const venturing = mayVenture && random.chance(VENTURING_SHARE);
    const value = mutate({ random, domains, constants, reach: venturing ? 'wide' : 'safe' }, parent.value);
    for (const trait of traits) if (!(venturing && trait.doubtful && random.chance(0.3))) trait.restore?.(value);

    const text = write(value);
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
