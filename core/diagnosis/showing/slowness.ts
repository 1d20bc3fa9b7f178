/** A program that is right but too slow, and where its time goes. */
import type { Input, Run } from '../../../sandboxes/sandbox.js';
import { dataOf, isShowable, isSmall, judge, type Test } from '../../problem/index.js';
import { type Body, compose, insertStatements, lineAt, type Program } from '../../program/index.js';
import type { Graded } from '../evidence/clue.js';
import { reachedFrom, routinesNamedIn } from '../evidence/compare/calls.js';
import { spread } from '../search/candidate.js';
import type { RepairTask } from '../search/task.js';
import { knownInputs } from './known-inputs.js';
import { fails, screenEdits } from './runs.js';
import type { Hotspot, Symptom } from './symptom.js';

/** Extra tests that the program must get right, and the steps that it may take on each. */
const SAMPLE = { inputs: 40, steps: 50_000 };
/** Even trying every subset or order is quick up to here. A run that is cut off on such numbers never ends. */
const MODEST_NUMBER = 12;
/** Each is run twice. */
const MAX_PLACES = 24;
/** A statement that does nothing, and that screening counts as one step. */
const IDLE = {
  c: 'do {} while (0);',
  cpp: 'do {} while (0);',
  java: 'for (int rungTurn = 0; rungTurn < 1; rungTurn++) {}',
  python: 'pass',
};

function isLarge(input: Input): boolean {
  return !isSmall(input) || dataOf(input).some((datum) => Math.abs(Number(datum)) > MODEST_NUMBER);
}

function onlyRunsOutOfTime({ problem }: RepairTask, { mask, failure, hidden = [] }: Graded): boolean {
  const endings = [...hidden, ...(failure ? [failure.run.ending] : [])];
  const passesSmallOnes = problem.tests.every(({ input }, test) => mask[test] === '1' || isLarge(input));
  return mask.includes('1') && endings.every((ending) => ending === 'time') && passesSmallOnes;
}

function placesIn(program: Program): (Hotspot & { body: Body })[] {
  const lineOf = ({ start }: { start: number }): number => lineAt(program.source, start);
  const loops = program.statements.flatMap(({ kind, node, bodies: [body] }) =>
    kind === 'loop' && body ? { kind, line: lineOf(node), body } : [],
  );
  const recursive = program.routines.filter((routine) =>
    routinesNamedIn(program, routine.body).some((used) => reachedFrom(program, used).includes(routine)),
  );
  return [...recursive.map(({ node, body }) => ({ kind: 'recursion' as const, line: lineOf(node), body })), ...loops];
}

/** One more idle statement in a body costs one more step each time that the body is entered, in any language. */
async function hotspotOn(task: RepairTask, program: Program, test: Test): Promise<Hotspot | null> {
  const idle = IDLE[program.language];
  const probed = placesIn(program)
    .slice(0, MAX_PLACES)
    .flatMap(({ body, ...place }) => {
      const edits = [idle, `${idle}\n${idle}`].flatMap((text) => insertStatements(program, body, 0, text) ?? []);
      return edits.length > 0 ? { place, candidates: edits.map((edit) => compose([edit]) ?? []) } : [];
    });
  if (probed.length === 0) return null;
  const candidates = probed.flatMap((each) => each.candidates);
  const rows = await screenEdits(task, program, candidates, [test.input], 4 * SAMPLE.steps);
  const steps = rows.map((runs) => (runs?.[0]?.ending === 'finished' && runs[0].steps) || Number.NaN);
  const [busiest] = probed
    .map(({ place }, at) => ({ place, count: (steps[2 * at + 1] as number) - (steps[2 * at] as number) }))
    .filter(({ count }) => count > 1)
    .sort((a, b) => b.count - a.count);
  return busiest
    ? { ...busiest.place, measured: { count: busiest.count, input: test.input, madeUp: !test.public } }
    : null;
}

/** Set if the program gets right all that it finishes, made-up inputs too, and fails to finish only on large inputs. */
export async function slownessOf(
  task: RepairTask,
  program: Program,
  grade: Graded,
): Promise<(Symptom & { kind: 'slow' }) | null> {
  if (!onlyRunsOutOfTime(task, grade)) return null;
  const { sandbox, problem, index } = task;
  const tests = [...problem.tests.filter((test) => test.public), ...spread(index.extraTests, SAMPLE.inputs)];
  const inputs = tests.map(({ input }) => input);
  const [runs] = await screenEdits(task, program, [[]], inputs, SAMPLE.steps);
  if (!runs) return null;
  await judge(sandbox, problem, tests, [runs]);
  const results = tests.map((test, at) => ({ test, run: runs[at] as Run }));
  if (results.some(({ test, run }) => (run.ending === 'time' ? !isLarge(test.input) : fails(task, test, run))))
    return null;

  const { mayShow } = knownInputs(task);
  const [longest] = results
    .filter(({ test, run }) => run.ending === 'finished' && (test.public ? isShowable : mayShow)(test.input))
    .sort((a, b) => (b.run.steps ?? 0) - (a.run.steps ?? 0));
  return { kind: 'slow', hotspot: longest ? await hotspotOn(task, program, longest.test) : null };
}
