import type { Sandbox } from '../../../sandboxes/sandbox.js';
import { GRAMMARS } from '../../program/index.js';
import type { Problem, Test } from '../problem.js';
import { createGenerator } from './candidates.js';
import { confirm, dissentsOf, type Observation, observe } from './observe.js';
import { agreed, byOutcome, interleave, mostTellingFirst, QUORUM } from './select.js';

/** Every fix is run on all of them. */
const MAX_TESTS = 100;
/** Inputs tried on the reference in each round. */
const ROUND_SIZES = [200, 120, 120];
/** Inputs put to the vote: more than are wanted, since some lose it. */
const SHORTLIST_SIZE = 130;
/** Each costs a compilation, and this many already tell a tenth of dissenters from a third. */
const MAX_VOTERS = 24;
/** All of these grow by this much in a language where neither a call nor a voter has to be compiled. */
const UNCOMPILED_SCALE = 3;
/** They shrink to this for the calls of C++ unit tests, which take some 10 ms each to compile, in every hint. */
const CPP_SUITE_SCALE = 0.5;
/** Of each outcome, so that later rounds start from rare outcomes as often as from common ones. */
const PARENTS_PER_OUTCOME = 5;

/** Spread over the whole list, because neighbours in a history are often one student's attempts. */
export function sample(programs: string[], most: number): string[] {
  const count = Math.min(most, programs.length);
  return Array.from({ length: count }, (_, index) => programs[Math.floor((index * programs.length) / count)] as string);
}

async function explore(sandbox: Sandbox, problem: Problem, mayVenture: boolean, scale: number): Promise<Observation[]> {
  const generate = createGenerator(problem, mayVenture);
  const explored: Observation[] = [];
  for (const size of ROUND_SIZES) {
    const ordinary = explored.filter(({ doubts }) => doubts.length === 0);
    const parents = byOutcome(ordinary).flatMap((outcome) => outcome.slice(-PARENTS_PER_OUTCOME));
    explored.push(...(await observe(sandbox, problem, generate(size * scale, parents))));
  }
  return explored;
}

function scaleOf({ language, suites }: Problem): number {
  if (language === 'cpp' && suites) return CPP_SUITE_SCALE;
  return GRAMMARS[language].typed ? 1 : UNCOMPILED_SCALE;
}

/** Varied inputs, with the reference's confirmed answer to each. */
export async function shortlistOf(sandbox: Sandbox, problem: Problem, mayVenture: boolean): Promise<Observation[]> {
  if (problem.reference === '') return [];
  const scale = scaleOf(problem);
  const explored = await explore(sandbox, problem, mayVenture, scale);
  return confirm(sandbox, problem, interleave(byOutcome(explored)).slice(0, SHORTLIST_SIZE * scale));
}

/**
 * Hidden tests beyond the problem's own, the most telling first, for rejecting fixes that only fit the tests. They
 * never count towards a mask. `correct` holds the history's programs that pass every test, and may be empty.
 */
export async function deriveExtraTests(sandbox: Sandbox, problem: Problem, correct: string[]): Promise<Test[]> {
  const scale = scaleOf(problem);
  const voters = sample(
    [...new Set(correct)].filter((source) => source !== problem.reference),
    MAX_VOTERS * scale,
  );
  const shortlist = await shortlistOf(sandbox, problem, voters.length >= QUORUM);
  const dissents = [...(await dissentsOf(sandbox, problem, voters, shortlist)).values()];
  return mostTellingFirst(agreed(shortlist, dissents), dissents)
    .slice(0, MAX_TESTS * scale)
    .map(({ test }, index) => ({ ...test, name: `extra-${index + 1}` }));
}
