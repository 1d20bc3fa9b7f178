/** Screening only suggests. An input is shown once the real toolchain has run the reference and the program on it. */

import type { Run } from '../../../sandboxes/sandbox.js';
import { confirm, judge, passes, sample, type Test } from '../../problem/index.js';
import type { Program } from '../../program/index.js';
import { withTraps } from '../evidence/native/returns.js';
import { referenceFilesOf } from '../files/context.js';
import type { RepairTask } from '../search/task.js';
import type { Counterexample } from './counterexamples.js';
import type { Example } from './example.js';
import { asEdit, effectOf, fails, isCutOff, runForReal, screenEdits } from './runs.js';
import { fitOf, type Story } from './story.js';

/** Of all inputs and of the extra tests. The best nearly always holds. */
const RESERVES = 3;
/** Correct programs that are asked about a new input, and the steps that each may take. Most must agree. */
const VOTERS = { count: 3, steps: 200_000 };
/** Characters of a run that are kept. More than a reply shows. */
const KEPT_OUTPUT = 4000;

interface Confirmed {
  example: Example;
  fit: number;
}

/** For when the best does not hold. A run that is cut off would take the whole time limit again. */
function reservesOf({ index }: RepairTask, others: Counterexample[]): Counterexample[] {
  const quick = others.filter(({ run }) => !isCutOff(run));
  // In case shrinking has strayed from what is valid, or from the fault.
  const extra = quick.filter(({ test }) => index.extraTests.includes(test));
  return [...new Set([...quick.slice(0, RESERVES), ...extra.slice(0, RESERVES)])];
}

async function agreedOn(task: RepairTask, program: Program, tests: Test[]): Promise<Test[]> {
  const { sandbox, problem, index } = task;
  const peers = index.library.programs.filter(
    (source) => !referenceFilesOf(problem).some(({ text }) => text === source),
  );
  const voters = sample(peers, VOTERS.count).map((source) => asEdit(program, source));
  if (voters.length === 0 || tests.length === 0) return tests;
  const inputs = tests.map(({ input }) => input);
  const rows = (await screenEdits(task, program, voters, inputs, VOTERS.steps)).filter((runs) => runs !== null);
  await judge(sandbox, problem, tests, rows);
  const dissent = (test: Test, at: number): number =>
    rows.filter((runs) => !passes(test, runs[at] as Run, problem)).length;
  return tests.filter((test, at) => dissent(test, at) <= rows.length / 2);
}

/** An extra test went through the same checks when it was made, and those behind the first need not be tried. */
async function validAmong(task: RepairTask, program: Program, tests: Test[]): Promise<Test[]> {
  const isExtra = (test: Test): boolean => task.index.extraTests.includes(test);
  if (tests[0] && isExtra(tests[0])) return tests.filter(isExtra);
  const agreed = await agreedOn(
    task,
    program,
    tests.filter((test) => !isExtra(test)),
  );
  const clean = await confirm(
    task.sandbox,
    task.problem,
    agreed.map((test) => ({ test })),
  );
  return tests.filter((test) => isExtra(test) || clean.some((each) => each.test === test));
}

/** C and C++ do not say where they crash, and may go wrong without crashing. The sanitizers stop at the first input that does. */
async function placeFault({ sandbox, problem }: RepairTask, program: Program, story: Story, examples: Example[]) {
  const suspects = examples.filter(({ run }) => !isCutOff(run) && (story.fault || run.ending === 'crashed'));
  if (suspects.length === 0) return;
  const inputs = suspects.map(({ input }) => input);
  const fault = (await sandbox.inspect?.(withTraps(program), inputs, problem.settings))?.fault;
  if (fault) (suspects[fault.input] as Example).faultLine = fault.line;
}

function showsFault({ fault }: Story, { run, faultLine }: Example): boolean {
  return fault !== null && (fault.endless ? isCutOff(run) : faultLine === fault.line);
}

function clippedRun({ output, printed, ...rest }: Run): Run {
  return { ...rest, output: output.slice(0, KEPT_OUTPUT), ...(printed && { printed: printed.slice(0, KEPT_OUTPUT) }) };
}

async function bestOf(task: RepairTask, program: Program, story: Story, finalists: Counterexample[]) {
  const valid = await validAmong(
    task,
    program,
    finalists.map(({ test }) => test),
  );
  const own = await runForReal(task, task.code, valid);
  const failed = valid.flatMap((test, at) => (fails(task, test, own?.[at]) ? { test, run: own[at] } : []));
  const stepped =
    story.step === null
      ? null
      : await runForReal(
          task,
          story.step,
          failed.map(({ test }) => test),
        );
  const examples = failed.map(({ test, run }, at): Example => {
    const effect = effectOf(task, test, run, stepped?.[at]);
    const seen = {
      ...(effect !== 'none' && { afterStep: effect }),
      ...(run.error?.line && { faultLine: run.error.line }),
    };
    const { input, expected, compare } = test;
    return { input, expected, ...(compare && { compare }), run: clippedRun(run), ...seen };
  });
  await placeFault(task, program, story, examples);
  const confirmed = examples.map((example) => ({
    example,
    fit: fitOf(example.afterStep ?? 'none', showsFault(story, example)),
  }));
  return confirmed.sort((a, b) => b.fit - a.fit)[0] ?? null;
}

export async function confirmExample(
  task: RepairTask,
  program: Program,
  story: Story,
  [best, ...others]: Counterexample[],
): Promise<Confirmed | null> {
  if (!best) return null;
  const first = await bestOf(task, program, story, [best]);
  // Screening cannot see a fault that only the sanitizers do, so a reserve may show it.
  if (first && first.fit >= best.fit && (!story.fault || showsFault(story, first.example))) return first;
  const second = await bestOf(task, program, story, reservesOf(task, others));
  return second && second.fit > (first?.fit ?? -1) ? second : first;
}
