/** Works out why a program goes wrong: from the shape of the step that mends it, and from runs with and without it. */
import type { Input } from '../../../sandboxes/sandbox.js';
import { outerText } from '../../problem/index.js';
import { type Program, parseIfSound, tryParse } from '../../program/index.js';
import type { Diagnosis } from '../diagnosis.js';
import { lineOf } from '../evidence/clue.js';
import { type Example, exampleOf } from '../showing/example.js';
import { recordExample } from '../tracing/example.js';
import { isLiteral } from '../tracing/expressions.js';
import { record, type Stage } from '../tracing/record.js';
import type { Recording } from '../tracing/trace.js';
import { align } from './alignment.js';
import { nameByGaps } from './by-gaps.js';
import { nameByOutput } from './by-output.js';
import { allCauses, causeOf } from './catalogue.js';
import { type Difference, type Revised, revised } from './differences.js';
import type { Explanation, Filled } from './explanation.js';
import { nameMistake } from './mistake.js';
import { observationOf, workingOf } from './observation.js';
import { eventsOf, firstParting } from './parting.js';
import { plays } from './roles.js';
import { contradicts, ledByRun, wasSeenToHelp } from './support.js';

/** A step with more differences and no name reworks the program, and its variables may no longer mean what they did. */
const MAX_DIFFERENCES = 6;

/** Whether the answer is what a function returns. That of `f(0) == ERROR` or of `errno` is not. */
function answersWithReturn(input: Input): boolean {
  if (input.kind !== 'call' || input.raises || input.prints) return false;
  return /^(new )?[\w.:()]+\)$/.test(outerText(input.text.trim()).replace(/<[\w:<>, ]*>/g, ''));
}

/** Runs the program with the step too, and tells where the student's own run parts from that one. */
async function compareRuns(stage: Stage, step: Revised, own: Recording, example: Example): Promise<Filled | null> {
  const { before, after, differences } = step;
  const { input, expected, run } = example;
  const mended = await record(stage, after, input);
  if (!mended) return null;
  const { originals, edited } = align(before, after);
  const events = eventsOf(before, own, originals);
  const pieces = differences.flatMap((difference) => difference.before ?? []);
  const parting = firstParting(events, eventsOf(after, mended, originals), edited);
  // A statement that gives way to another is neither needless nor missing.
  const isReplaced = [before, after].every(({ statements }) => statements.some((each) => !originals.has(each)));
  if (isReplaced && (parting?.kind === 'extra' || parting?.kind === 'missing')) return null;
  const call = answersWithReturn(input) ? { output: run.output, expected } : undefined;
  return observationOf({ program: before, events, edited, pieces, call }, parting);
}

function changesPrint({ before, after, differences }: Revised): boolean {
  return differences.some((each) =>
    each.before ? plays(before, each.before, 'output') : plays(after, each.after, 'output'),
  );
}

/** The run would only repeat a mistake of printing, of where a statement stands, or of a value that is written out. */
function speaksForItself(step: Revised, { cause }: Filled): boolean {
  const { before, differences } = step;
  const isConstant = ({ before: node }: Difference): boolean =>
    node !== null && isLiteral(before, node) && plays(before, node, 'stored');
  return changesPrint(step) || differences.every(isConstant) || !allCauses()[cause]?.edits;
}

/** Beside a named mistake, an observation must be of a line that the step changes, and have values to add. */
function supports({ blanks }: Filled, mistake: Filled, { before: program, differences }: Revised): boolean {
  const isChanged = differences.some(({ before }) => before && String(lineOf(program, before)) === blanks.line);
  const onlyAdds = /^missing-(case|check)$/.test(mistake.cause) || differences.every(({ before }) => before === null);
  return (
    (onlyAdds || isChanged || blanks.line === mistake.blanks.line) &&
    ['values', 'value', 'passes', 'test', 'answer'].some((blank) => blank in blanks)
  );
}

/** The mistake as the step's shape shows it, unless the failure is one of spacing, which the outputs show better. */
function mistakeOf({ problem }: Stage, step: Revised, diagnosis: Diagnosis): Filled | null {
  const known = causeOf(diagnosis.finding)?.cause ?? null;
  const example = exampleOf(diagnosis);
  const mistake = nameMistake(step, known);
  const isOfOutput = example?.afterStep === 'right' || (changesPrint(step) && !mistake);
  const spacing = !known && example && isOfOutput ? nameByGaps(problem, example) : null;
  if (spacing && mistake?.cause !== 'stray-separator')
    return mistake?.cause === spacing ? mistake : { cause: spacing, blanks: {} };
  // One edit that a whole fix needs is a mistake, even if no test shows that before the other edits are made.
  const isNeeded = !!diagnosis.repair?.fix && step.differences.length === 1;
  // A known cause has evidence of its own, and so has printed text that is unlike the expected one.
  return known || isNeeded || wasSeenToHelp(diagnosis) || nameByOutput(step) ? mistake : null;
}

async function explanationOf(stage: Stage, whole: Revised, diagnosis: Diagnosis): Promise<Explanation> {
  const example = exampleOf(diagnosis);
  // The values that `location` shows have made this recording already.
  const own = example?.afterStep && (await recordExample(stage, whole.before, diagnosis));
  const step = own ? ledByRun(whole, own) : whole;
  const mistake = mistakeOf(stage, step, diagnosis) ?? undefined;
  if (!example || !own) return { mistake };
  const known = causeOf(diagnosis.finding);
  const named = mistake ?? known;
  if (named && (known || speaksForItself(step, named)))
    return { mistake, observed: workingOf(step.before, own, named.blanks.code) ?? undefined };
  if (!mistake && step.differences.length > MAX_DIFFERENCES) return {};
  const observed = (await compareRuns(stage, step, own, example)) ?? undefined;
  if (!mistake || (observed && contradicts(observed, mistake))) return { observed };
  return observed && supports(observed, mistake, step) ? { mistake, observed } : { mistake };
}

export async function explain(stage: Stage, before: Program, diagnosis: Diagnosis): Promise<Diagnosis> {
  const { grade, finding, repair } = diagnosis;
  // The compiler's own error says why a program does not compile.
  if (grade.mask === null || !finding || !repair || repair.step.doubtful) return diagnosis;
  const after = (before.hasErrors ? tryParse : parseIfSound)(before.language, repair.step.code);
  if (!after) return diagnosis;
  const step = revised(before, after, finding.place.line);
  // The parser may misread part of a program that compiles. One token for another is still plain to see.
  const isPlain = step.differences.every((each) => each.before?.text && each.after?.text);
  if (before.hasErrors && !isPlain) return diagnosis;
  const { mistake, observed } = await explanationOf(stage, step, diagnosis);
  if (!mistake && !observed) return diagnosis;
  return { ...diagnosis, explanation: { ...(mistake && { mistake }), ...(observed && { observed }) } };
}
