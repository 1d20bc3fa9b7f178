import { groupBy } from '../../../sandboxes/collections.js';
import type { Input } from '../../../sandboxes/sandbox.js';
import { describeInput } from '../describe-input.js';
import type { Observation } from './observe.js';
import { DISTINCT } from './traits.js';

/** An answer that this share of the inputs give is an outcome of its own, such as `false` or `0`. */
const COMMON_SHARE = 0.04;
/** With no more answers than this, every one is an outcome, however rare. */
const FEW_ANSWERS = 6;
/** Of the correct programs, the share that may differ on a valid input: some have bugs that the tests miss. */
const MAX_DISSENT = 0.15;
/** The same for an input unlike the tests, among the programs that are sound on ordinary ones. */
const MAX_SOUND_DISSENT = 0.08;
/** Correct programs needed before their agreement can overrule a trait. */
export const QUORUM = 10;

export const byLength = (a: { input: Input }, b: { input: Input }): number =>
  describeInput(a.input).length - describeInput(b.input).length;

const groupsOf = <T>(items: readonly T[], keyOf: (item: T) => string): T[][] => [...groupBy(items, keyOf).values()];

/** Groups by function and outcome, the rarest first. */
export function byOutcome(observations: readonly Observation[]): Observation[][] {
  const outcomes = groupsOf(observations, ({ family }) => String(family)).flatMap((family) => {
    const answers = groupsOf(family, ({ test }) => test.expected);
    if (answers.length <= FEW_ANSWERS) return answers;
    const isCommon = (group: Observation[]): boolean => group.length > family.length * COMMON_SHARE;
    const varied = answers.filter((group) => !isCommon(group)).flat();
    // The varied answers are most of what the program does, so they get as many turns as the common ones together.
    const turns = Math.max(1, answers.filter(isCommon).length);
    return [...answers.filter(isCommon), ...groupsOf(varied, (each) => String(varied.indexOf(each) % turns))];
  });
  return outcomes.sort((a, b) => a.length - b.length);
}

/** One from each group in turn, so that any prefix is balanced. */
export function interleave<T>(groups: readonly T[][]): T[] {
  const rounds = Math.max(0, ...groups.map(({ length }) => length));
  return Array.from({ length: rounds }, (_, round) => groups.flatMap((group) => group.slice(round, round + 1))).flat();
}

/**
 * Keeps what nearly all correct programs agree on. An input that lacks a trait of the tests needs more: the programs
 * that are sound on ordinary inputs must nearly all agree on every input that lacks that trait alone, and on this one.
 */
export function agreed(observations: Observation[], dissents: Set<Observation>[]): Observation[] {
  const dissenters = (observation: Observation): number =>
    dissents.filter((dissent) => dissent.has(observation)).length;
  const popular = observations.filter((each) => dissenters(each) <= dissents.length * MAX_DISSENT);
  const ordinary = popular.filter(({ doubts }) => doubts.length === 0);
  const sound = dissents.filter((dissent) => !ordinary.some((each) => dissent.has(each)));
  if (sound.length < QUORUM) return ordinary;

  const objectors = (each: Observation): number => sound.filter((dissent) => dissent.has(each)).length;
  const contested = observations.filter((each) => objectors(each) > sound.length * MAX_SOUND_DISSENT);
  const blamed = new Set(contested.flatMap(({ doubts }) => (doubts.length === 1 ? doubts : [])));
  for (const { doubts } of contested) {
    if (!doubts.some((doubt) => blamed.has(doubt))) for (const doubt of doubts) blamed.add(doubt);
  }
  // Programs may settle a tie in different ways, but that says nothing against an input whose ties change no answer.
  const counts = (doubt: string): boolean => blamed.has(doubt) && !doubt.endsWith(DISTINCT);
  return popular.filter((each) => !contested.includes(each) && !each.doubts.some(counts));
}

/** First the shortest input that exposes each faulty program, then short ones of every outcome in turn. */
export function mostTellingFirst(observations: Observation[], dissents: Set<Observation>[]): Observation[] {
  const shortestFirst = observations.toSorted(byLength);
  const exposing = dissents.flatMap((dissent) => shortestFirst.find((each) => dissent.has(each)) ?? []);
  return [...new Set([...exposing, ...interleave(byOutcome(shortestFirst))])];
}
