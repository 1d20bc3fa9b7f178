import type { Input, Run, Sandbox, Screening } from '../../../sandboxes/sandbox.js';
import { passes } from '../grading/compare.js';
import { judge } from '../grading/judge.js';
import type { Problem, Test } from '../problem.js';
import { forReference } from '../submission.js';
import { type Candidate, testOf } from './candidates.js';

/** Every repair pays for the extra tests, so the reference must be quick on them. */
export const REFERENCE_STEPS = 5_000;
/** Room for a correct program that is far less efficient than the reference, yet an endless loop ends at once. */
const PEER_STEPS = 200_000;
/** Characters. */
const MAX_OUTPUT = 2_000;
/** Only a stuck sandbox takes this long. A tighter limit would let load change which tests are derived. */
const PATIENCE_MS = 120_000;

/** A candidate on which the reference finished, with the test that it would make. */
export interface Observation extends Candidate {
  test: Test;
}

const testsOf = (observations: { test: Test }[]): Test[] => observations.map(({ test }) => test);

function screenQuickly(
  sandbox: Sandbox,
  problem: Problem,
  programs: Pick<Screening, 'base' | 'candidates'>,
  inputs: Input[],
  steps: number,
): Promise<(Run[] | null)[]> {
  const limits = {
    stepLimits: inputs.map(() => steps),
    outputLimit: MAX_OUTPUT,
    deadline: sandbox.work.spent + PATIENCE_MS,
  };
  return sandbox.screen({ ...programs, inputs, ...limits }, forReference(problem).settings);
}

/** Runs a correct program. Null if it does not compile together with these inputs. */
export async function runQuickly(
  sandbox: Sandbox,
  problem: Problem,
  source: string,
  inputs: Input[],
  steps: number,
): Promise<Run[] | null> {
  if (inputs.length === 0) return [];
  const [runs] = await screenQuickly(
    sandbox,
    problem,
    { base: { source, slots: [] }, candidates: [[]] },
    inputs,
    steps,
  );
  return runs ?? null;
}

/** As candidates of an empty program, whole programs share gcc's runs. Nothing where that saves no time. */
async function runTogether(sandbox: Sandbox, problem: Problem, sources: string[], inputs: Input[]) {
  const { language, settings } = forReference(problem);
  const isWhole = inputs[0]?.kind === 'stdin' && !settings.files && !settings.quietPrompts;
  if (!isWhole || !['c', 'cpp'].includes(language)) return [];
  const candidates = sources.map((text) => [{ start: 0, end: 0, text }]);
  return screenQuickly(sandbox, problem, { base: { source: '', slots: [] }, candidates }, inputs, PEER_STEPS);
}

/** Runs the reference, and drops the candidates on which it fails, is slow or prints much. */
export async function observe(
  sandbox: Sandbox,
  problem: Problem,
  candidates: Candidate[],
  splitsLeft = 3,
): Promise<Observation[]> {
  const inputs = candidates.map(({ input }) => input);
  const runs = await runQuickly(sandbox, problem, problem.reference, inputs, REFERENCE_STEPS);
  if (!runs) {
    // One call that does not compile takes its whole batch with it.
    if (splitsLeft === 0) return [];
    const middle = Math.ceil(candidates.length / 2);
    const first = await observe(sandbox, problem, candidates.slice(0, middle), splitsLeft - 1);
    return [...first, ...(await observe(sandbox, problem, candidates.slice(middle), splitsLeft - 1))];
  }
  return candidates.flatMap((candidate, index) => {
    const run = runs[index];
    const test = run?.ending === 'finished' && testOf(candidate, run.output);
    return test ? { ...candidate, test } : [];
  });
}

/** Keeps those that the real toolchain repeats exactly, with no undefined behaviour, and that a validator accepts. */
export async function confirm<T extends { test: Test }>(
  sandbox: Sandbox,
  problem: Problem,
  observations: T[],
): Promise<T[]> {
  const { reference, settings } = forReference(problem);
  const inputs = observations.map(({ test }) => test.input);
  if (inputs.length === 0) return [];
  const execution = await sandbox.execute(reference, inputs, settings);
  if (!execution.compiled) return [];
  const clean = await sandbox.sanitize?.(reference, inputs, settings);
  await judge(sandbox, problem, testsOf(observations), [execution.runs]);
  return observations.filter(({ test }, index) => {
    const run = execution.runs[index] as Run;
    return run.output === test.expected && passes(test, run, problem) && clean?.[index] !== false;
  });
}

/** By program, the observations on which it differs from the reference. One that could not be run is left out. */
export async function dissentsOf(
  sandbox: Sandbox,
  problem: Problem,
  sources: string[],
  observations: Observation[],
): Promise<Map<string, Set<Observation>>> {
  const inputs = observations.map(({ input }) => input);
  const together = await runTogether(sandbox, problem, sources, inputs);
  const dissents = new Map<string, Set<Observation>>();
  for (const [at, source] of sources.entries()) {
    const runs = together[at] ?? (await runQuickly(sandbox, problem, source, inputs, PEER_STEPS));
    if (!runs) continue;
    await judge(sandbox, problem, testsOf(observations), [runs]);
    dissents.set(source, new Set(observations.filter(({ test }, index) => !passes(test, runs[index] as Run, problem))));
  }
  return dissents;
}
