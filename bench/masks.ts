/** The masks of many edited versions of one program. Screening finds them, at a small part of the cost of grading. */
import { tokenChanges } from '../core/diagnosis/index.js';
import { judge, type Mask, type Problem, passes } from '../core/problem/index.js';
import { type Program, slotsOf } from '../core/program/index.js';
import type { Run, Sandbox } from '../sandboxes/sandbox.js';

/** Ample for an exercise, and quick for a program that never ends. */
const STEP_LIMIT = 100_000;
const OUTPUT_LIMIT = 20_000;

/** Null for one that does not compile. */
export async function screenMasks(
  sandbox: Sandbox,
  problem: Problem,
  program: Program,
  codes: readonly string[],
): Promise<(Mask | null)[]> {
  const { tests, settings } = problem;
  const screening = {
    base: { source: program.source, slots: slotsOf(program) },
    candidates: codes.map((code) => tokenChanges(program.grammar, program.source, code)),
    inputs: tests.map(({ input }) => input),
    stepLimits: tests.map(() => STEP_LIMIT),
    outputLimit: OUTPUT_LIMIT,
    deadline: Number.POSITIVE_INFINITY,
  };
  const results = await sandbox.screen(screening, settings);
  await judge(sandbox, problem, tests, results);
  return results.map((runs) => runs && tests.map((test, i) => Number(passes(test, runs[i] as Run, problem))).join(''));
}
