/** Chooses the failure that a student is shown, and says what kind of failure it is. */
import { describeInput, gained, hasPlainTests, isSmall, isTiny, passesAll } from '../../problem/index.js';
import type { Program } from '../../program/index.js';
import type { Diagnosis } from '../diagnosis.js';
import { type Graded, placeAt } from '../evidence/clue.js';
import type { RepairTask } from '../search/task.js';
import { confirmExample } from './confirm-example.js';
import { Counterexamples } from './counterexamples.js';
import type { Example } from './example.js';
import { asChecks } from './runs.js';
import { slownessOf } from './slowness.js';
import { bestFit, fitOfTest, storyOf, withFittingFailure } from './story.js';
import { inputSymptom } from './symptom.js';

/** In place of a long public test that fits as well, a made-up input may have at most this share of its length. */
const WORTH_SHRINKING = 0.7;

/** Some findings are worded from the public test itself. */
function needsItsTest({ finding }: Diagnosis): boolean {
  return finding?.evidence?.kind === 'difference' || finding?.cause === 'not-started';
}

function turnsATest({ grade, repair }: Diagnosis): boolean {
  return repair !== null && !repair.step.doubtful && gained(grade.mask, repair.step.mask).length > 0;
}

/**
 * A lone reference may answer an input that the statement rules out. So a variation on a unit test is shown only if the
 * student's program agrees with the reference after the step, or goes wrong where it does on a real test.
 */
function needsSecondOpinion({ problem, index }: RepairTask): boolean {
  return !index.vouched && !hasPlainTests(problem);
}

/** An input that fits the story better than the failing public test does, or as well and is much shorter. */
async function madeUpExample(task: RepairTask, program: Program, diagnosis: Diagnosis): Promise<Example | null> {
  const { mask, failure: shown } = diagnosis.grade as Graded;
  const failure = shown?.whole ? null : shown;
  const isOnTrial = needsSecondOpinion(task);
  const story = { ...storyOf(diagnosis), ...(isOnTrial && { isFix: false }) };
  if (task.problem.reference === '' || (isOnTrial && !story.step && !story.fault)) return null;
  const isShort = failure !== null && isSmall(failure.test.input);
  const graded = failure ? fitOfTest(diagnosis, failure.number) : -1;
  if (failure && (needsItsTest(diagnosis) || (isShort && graded === bestFit(story)))) return null;

  const found = new Counterexamples(task, program, story);
  await found.begin(task.problem.tests.filter((_, test) => mask[test] === '0').flatMap(asChecks));
  // Screening sees what the step does to the public test, but not where its run goes wrong.
  const toBeat = failure ? Math.max(graded, found.fitOn(failure.test)) : -1;
  if (found.fit < toBeat + Number(isShort)) return null;
  await found.widen();
  await found.shrink(failure ? isSmall : isTiny);
  const confirmed = await confirmExample(task, program, story, found.open);
  if (!confirmed) return null;
  const { example, fit } = confirmed;
  // A step that turns a test and does nothing for this input is about another bug.
  if (turnsATest(diagnosis) && !example.afterStep) return null;
  if (isOnTrial && example.afterStep !== 'right' && !(example.faultLine && example.faultLine === story.fault?.line))
    return null;
  const length = describeInput(example.input).length;
  const isShorter = !!failure && !isShort && length <= WORTH_SHRINKING * describeInput(failure.test.input).length;
  return fit > toBeat || (fit === toBeat && isShorter) ? example : null;
}

/** The diagnosis of a program that is right but slow. It keeps a step only if that gets a further test through in time. */
async function asSlow(
  task: RepairTask,
  program: Program,
  grade: Graded,
  diagnosis: Diagnosis,
): Promise<Diagnosis | null> {
  const symptom = await slownessOf(task, program, grade);
  if (!symptom) return null;
  const { finding } = diagnosis;
  const { hotspot } = symptom;
  if (turnsATest(diagnosis)) return { ...diagnosis, symptom };
  // A loop that large inputs never leave, and that small ones hardly enter, is a bug.
  if (finding?.cause === 'endless-loop' && finding.place.line !== hotspot?.line) return null;
  const { effort: _, ...rest } = diagnosis;
  if (!hotspot) return { ...rest, symptom, finding: null, repair: null, confidence: 'location' };
  const { line, kind } = hotspot;
  const slow = { place: placeAt(program, line), cause: `slow-${kind}`, names: { line: String(line) }, evidence: null };
  return { ...rest, symptom, finding: slow, repair: null, confidence: 'operation' };
}

export async function showFailure(task: RepairTask, program: Program, diagnosis: Diagnosis): Promise<Diagnosis> {
  const { grade } = diagnosis;
  if (grade.mask === null || passesAll(grade.mask)) return diagnosis;
  const slow = await asSlow(task, program, grade, diagnosis);
  if (slow) return slow;
  const shown = await withFittingFailure(task, grade, diagnosis);
  const example = await madeUpExample(task, program, shown);
  const symptom = inputSymptom(task, program, grade.failure ? null : example);
  return { ...shown, ...(example && { example }), ...(symptom && { symptom }) };
}
