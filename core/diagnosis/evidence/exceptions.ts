/** Where and why a run ended badly: by an exception, or in a loop that it never left. */

import { LEAK_MESSAGE } from '../../../sandboxes/c/leaks.js';
import type { Run } from '../../../sandboxes/sandbox.js';
import { lineAt, type Program } from '../../program/index.js';
import { Screener } from '../search/screener.js';
import { RepairTask } from '../search/task.js';
import { type Clue, type EvidenceSource, type Graded, placeAt } from './clue.js';
import { loopNeverLeft } from './crashes/endless.js';
import { explainCrash } from './crashes/kinds.js';

/** A run that takes this many times the steps allowed to a candidate is taken to be endless. */
const ENDLESS = 20;

const isCutOff = ({ ending }: Run): boolean => ending === 'time' || ending === 'output' || ending === 'memory';

/** An exception that is thrown on purpose is no fault in itself. What leads to it may be. */
export function isOwnThrow({ statements, source }: Program, line: number): boolean {
  return statements.some(
    ({ node }) => /^(raise|throw)_statement$/.test(node.type) && lineAt(source, node.start) === line,
  );
}

function crashClue(task: RepairTask, program: Program, { error }: Run, test: number): Clue[] {
  // A leak's line is where the block was allocated, which is no crash.
  if (!error?.line || error.message === LEAK_MESSAGE) return [];
  const isPublic = task.problem.tests[test]?.public === true;
  const evidence = { kind: 'crash', line: error.line, test: isPublic ? test + 1 : null } as const;
  if (isOwnThrow(program, error.line))
    return [{ cause: 'own-exception', place: placeAt(program, error.line), evidence, certain: false, mends: [] }];
  const { line, ...why } = explainCrash({
    program,
    problem: task.problem,
    line: error.line,
    message: error.message,
    isPublic,
  });
  return [{ ...why, place: placeAt(program, line), evidence, certain: true }];
}

async function endlessClue(task: RepairTask, program: Program, test: number): Promise<Clue[]> {
  const [lines = []] = await new Screener(task, program).cover([test]);
  const loop = loopNeverLeft(program, new Set(lines));
  if (!loop) return [];
  const line = lineAt(program.source, loop.start);
  const evidence = { kind: 'crash', line, test: task.problem.tests[test]?.public ? test + 1 : null } as const;
  return [{ place: placeAt(program, line), cause: 'endless-loop', evidence, certain: true, mends: [] }];
}

/** A grade tells only of the failure that is shown. Screening finds cheaply whether another test ends badly. */
async function amongOthers(task: RepairTask, program: Program, { mask, failure }: Graded): Promise<Clue[]> {
  const { sandbox, problem } = task;
  const failed = task.official.filter((test) => mask[test] === '0' && test + 1 !== failure?.number);
  const screen = async (tests: number[]) =>
    (tests.length > 0 && (await new Screener(task, program).screen([[]], tests))[0]) || [];
  const runs = await screen(failed);
  const crashed = failed.find((_, i) => runs[i]?.ending === 'crashed');
  const input = crashed === undefined ? undefined : problem.tests[crashed]?.input;
  if (crashed !== undefined && input) {
    const execution = await sandbox.execute(program.source, [input], problem.settings, 0);
    const [run] = execution.compiled ? execution.runs : [];
    return run ? crashClue(task, program, run, crashed) : [];
  }
  const slow = failed.find((_, i) => runs[i]?.ending === 'time');
  if (slow === undefined) return [];
  const patient = new RepairTask(task.givens, { ...task.calibration, active: [slow], slowness: ENDLESS });
  const [again] = await new Screener(patient, program).screen([[]], [slow]);
  return again?.[0]?.ending === 'time' ? endlessClue(task, program, slow) : [];
}

export const exceptions: EvidenceSource = {
  async examine(task, program, grade) {
    const { failure } = grade;
    if (failure?.run.error?.line) return crashClue(task, program, failure.run, failure.number - 1);
    if (failure && isCutOff(failure.run)) return endlessClue(task, program, failure.number - 1);
    // C and C++ have no exception that names a line. Their sanitizers do that.
    return task.sandbox.sanitize ? [] : amongOthers(task, program, grade);
  },
};
