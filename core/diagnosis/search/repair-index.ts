import type { Sandbox } from '../../../sandboxes/sandbox.js';
import {
  type Attempt,
  deriveExtraTests,
  editsIn,
  forReference,
  type Problem,
  passesAll,
  QUORUM,
  type Test,
  type Transition,
  transitionsIn,
} from '../../problem/index.js';
import { GRAMMARS, loadLanguage, parse, slotsOf } from '../../program/index.js';
import { minePatterns, type Pattern } from '../proposers/history/mine.js';
import { buildLibrary, type Library } from '../proposers/peer/library.js';
import { otherChecksOf } from './checks.js';

/** Raised whenever the shape or meaning of an index changes. An index of another version is rebuilt from history. */
export const INDEX_VERSION = 5;

/** A candidate may take this many times the reference's steps, and at least the floor, before it counts as stuck. */
const STEP_FACTOR = 30;
const STEP_FLOOR = 1500;
const REFERENCE_STEPS = 50_000_000;
/** With no reference to measure. A slower program has its limits raised when it is first run. */
const UNMEASURED_STEPS = 20_000;

/** What the search knows of a problem, worked out once at import. Plain data that survives JSON. */
export interface RepairIndex {
  library: Library;
  patterns: Pattern[];
  transitions: Transition[];
  /** Derived inputs that reject candidates. They never change a student's mask. */
  extraTests: Test[];
  /** Whether enough correct programs agreed with the extra tests. Otherwise they rest on the reference alone. */
  vouched: boolean;
  /** For the problem's tests, each with all its checks, and then the extra ones. */
  stepLimits: number[];
}

export async function buildIndex(sandbox: Sandbox, problem: Problem, history: Attempt[]): Promise<RepairIndex> {
  await loadLanguage(problem.language);
  const correct = history.filter(({ mask }) => passesAll(mask)).map(({ code }) => code);
  const extraTests = problem.reference === '' ? [] : await deriveExtraTests(sandbox, problem, correct);
  const edits = editsIn(GRAMMARS[problem.language], history);
  return {
    library: buildLibrary(problem, correct),
    patterns: minePatterns(problem, edits),
    transitions: transitionsIn(edits),
    extraTests,
    vouched: new Set(correct).size >= QUORUM,
    stepLimits: await stepLimits(sandbox, forReference(problem), [...problem.tests, ...extraTests]),
  };
}

async function stepLimits(sandbox: Sandbox, problem: Problem, limited: Test[]): Promise<number[]> {
  if (problem.reference === '') return limited.map(() => UNMEASURED_STEPS);
  const others = otherChecksOf(problem);
  const tests = [...limited, ...others.map(({ test }) => test)];
  const [runs] = await sandbox.screen(
    {
      base: { source: problem.reference, slots: slotsOf(parse(problem.language, problem.reference)) },
      candidates: [[]],
      inputs: tests.map(({ input }) => input),
      stepLimits: tests.map(() => REFERENCE_STEPS),
      outputLimit: outputLimitFor(tests),
      deadline: Number.POSITIVE_INFINITY,
    },
    problem.settings,
  );
  const limitOf = (run: number): number => Math.max(STEP_FLOOR, STEP_FACTOR * (runs?.[run]?.steps ?? 0));
  return limited.map((_, test) =>
    Math.max(limitOf(test), ...others.map(({ owner }, i) => (owner === test ? limitOf(limited.length + i) : 0))),
  );
}

/** Room for the right output with stray prompts and extra separators, and no more. */
export function outputLimitFor(tests: readonly Test[]): number {
  return 400 + 3 * Math.max(...tests.map(({ expected }) => expected.length));
}
