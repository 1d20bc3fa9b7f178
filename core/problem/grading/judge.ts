/** Asks a problem's own validator about outputs. With no validator, nothing here does anything. */
import { type Run, type Sandbox, SandboxError, type Verdict } from '../../../sandboxes/sandbox.js';
import type { Problem, Test } from '../problem.js';

type Judged = Pick<Problem, 'compare' | 'validator'>;

/** The validator gave no verdict. Like any fault of the sandbox, this is never shown as a student's mistake. */
export class JudgeError extends SandboxError {
  override name = 'JudgeError';
}

/** Verdicts by output. Most of a search's candidates print what another has. */
const remembered = new WeakMap<Sandbox, WeakMap<Test, Map<string, Verdict>>>();

function verdictsOn(sandbox: Sandbox, test: Test): Map<string, Verdict> {
  const byTest = remembered.get(sandbox) ?? new WeakMap<Test, Map<string, Verdict>>();
  const verdicts = byTest.get(test) ?? new Map<string, Verdict>();
  remembered.set(sandbox, byTest.set(test, verdicts));
  return verdicts;
}

/** Gives each finished run its verdict, as far as the deadline allows. A row holds one program's runs on `tests`. */
export async function judge(
  sandbox: Sandbox,
  { compare, validator }: Judged,
  tests: readonly Test[],
  rows: readonly (readonly Run[] | null)[],
  deadline = Number.POSITIVE_INFINITY,
): Promise<void> {
  if (!validator) return;
  if (!sandbox.validate) throw new SandboxError('This sandbox cannot run a validator.');
  for (const [index, test] of tests.entries()) {
    const runs = rows.flatMap((row) => row?.[index] ?? []).filter(({ ending }) => ending === 'finished');
    const known = verdictsOn(sandbox, test);
    const outputs = [...new Set(runs.map(({ output }) => output))].filter((output) => !known.has(output));
    const comparison = test.compare ?? compare;
    const args = typeof comparison === 'object' && 'args' in comparison ? comparison.args : [];
    const validation = { input: test.input.text, answer: test.answer ?? test.expected, args, outputs, deadline };
    const verdicts = await sandbox.validate(validator, validation);
    for (const [place, verdict] of verdicts.entries()) known.set(outputs[place] as string, verdict);
    for (const run of runs) run.verdict = known.get(run.output);
  }
}

function lacksVerdict({ ending, verdict }: Run): boolean {
  return ending === 'finished' && (verdict === undefined || 'fault' in verdict);
}

/** False if the validator failed on one of the runs, or did not reach it. */
export function isJudged({ validator }: Judged, runs: readonly Run[]): boolean {
  return !validator || !runs.some(lacksVerdict);
}

export function requireVerdicts(problem: Judged, tests: readonly Test[], runs: readonly Run[]): void {
  if (isJudged(problem, runs)) return;
  const index = runs.findIndex(lacksVerdict);
  const verdict = runs[index]?.verdict;
  const cause = verdict && 'fault' in verdict ? verdict.fault : 'no verdict';
  throw new JudgeError(
    `Judge error: the problem's output validator failed on test ${tests[index]?.name} (${cause}). ` +
      'Correct it: it must exit with 42 or 43, whatever a program prints.',
  );
}
