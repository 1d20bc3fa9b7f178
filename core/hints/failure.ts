/** A failing public test: its input, what it expects, and what the program did. */
import { inline, listed, type Part, type Reply, say, text } from '../common/index.js';
import { explainDiagnostic } from '../diagnosis/index.js';
import { type Failure, type Problem, type Test, testLabel, testLabels } from '../problem/index.js';
import { clipped } from './clip.js';
import { describeCall, describeReport } from './failures/calls.js';
import { whatWentWrong } from './failures/ending.js';
import { describeGiven } from './failures/given.js';
import { compareOutputs } from './failures/outputs.js';
import { statementsBlock } from './failures/statements.js';

const NAME_CHARS = 80;

/** What follows the word "test". A unit test's name is set apart, or it would run into its sentence. */
export function testName(test: Test, number: number): Part {
  const label = clipped(testLabel(test, number), NAME_CHARS, 1);
  return test.unit || /\s/.test(label) ? inline(label) : label;
}

/** The names of the tests at these places, from 1, as a list. */
export function testNames(tests: readonly Test[], places: readonly number[]): Part[] {
  if (!tests.some(({ unit }) => unit)) return [listed(testLabels(tests, places))];
  return places.flatMap((place, at) => [
    at === 0 ? '' : at === places.length - 1 ? ' and ' : ', ',
    tests[place - 1] ? testName(tests[place - 1] as Test, place) : `#${place}`,
  ]);
}

/** Its call was made by writing out the loops of a helper, and would be harder to follow than the test. */
function isRewritten({ input, unit }: Test): boolean {
  const hasLoop = (code = ''): boolean => /^\s*(for|while)\b/m.test(code);
  return !!unit?.source && input.kind === 'call' && hasLoop(input.setup) && !hasLoop(unit.source);
}

/** No single call shows the failure, so the test speaks for itself. */
function describeWhole(
  subject: Part[],
  { test, run, reported = run.error?.message ?? '' }: Failure,
  { language }: Problem,
): Reply {
  const source = test.unit?.source.trim() ? test.unit.source : null;
  const opening = source
    ? [text(...subject, ' fails. It reads:'), statementsBlock(source)]
    : say(...subject, ' fails.');
  if (run.ending !== 'finished') return [...opening, text('Your code ', ...whatWentWrong(run))];
  if (reported.startsWith('The tests cannot call')) {
    const { explanation } = explainDiagnostic(language, { message: reported, line: null, column: null }, '');
    return [...opening, text(`It cannot run yet. ${explanation}`)];
  }
  return [...opening, ...describeReport('It', reported)];
}

export function describeFailure(failure: Failure, problem: Problem): Reply {
  const { test, number, whole } = failure;
  const subject = ['Test ', testName(test, number)];
  if (whole || isRewritten(test)) return describeWhole(subject, failure, problem);
  if (test.input.kind === 'call') return describeCall({ subject, runs: ' runs this' }, test.input, failure, problem);
  return [...describeGiven(subject, test.input), ...compareOutputs(failure, problem)];
}
