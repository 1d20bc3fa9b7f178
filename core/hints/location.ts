/** The `location` rung: where to look, an input that shows the bug, the student's own values there, and a question. */

import { type Block, type Reply, text } from '../common/index.js';
import { type Change, causeOf, type Diagnosis, exampleOf, type Finding, type Repair } from '../diagnosis/index.js';
import { type Mask, type Problem, passesAll } from '../problem/index.js';
import { wayToBegin, wayToLook } from './begin.js';
import { describeCause, mistakeOf, worded } from './causes/catalogue.js';
import { showExample } from './example.js';
import { excerpt, linesOf, namedLines, neighbours } from './excerpt.js';
import type { Annotated } from './notes/show.js';
import { showValues } from './values.js';
import { whichFile } from './which-file.js';

const ANY_QUESTION = text('What should happen there for an input that fails, and what does happen?');
const ON_PAPER = text(
  'Follow a failing input through there on paper, and find the first value that is not what you meant.',
);

function distanceToFix({ stepsLeft, step }: Repair, before: Mask | null): string {
  if (step.tooLarge) return 'This needs a change of more than a line.';
  if (stepsLeft === 1) return 'You are one step away.';
  if (passesAll(step.mask)) return 'I found a step that makes the tests pass.';
  if (stepsLeft === null && step.mask !== null && step.mask === before && !step.nearer)
    return 'I found one fault, though mending it alone passes no further test.';
  if (stepsLeft === null) return 'I found a step that helps, but no complete fix that I would suggest.';
  return `You are ${stepsLeft} steps away. Here is the first.`;
}

/** For a doubtful step, which says where the program can be put right but not how. */
function whereabouts(code: string, { step }: Repair, file: string | undefined): Reply {
  const lines = step.changes.map(({ line }) => Math.min(line, linesOf(code).length));
  const [first, last] = [Math.min(...lines), Math.max(...lines)];
  const [place, or] =
    first === last ? [`on line ${first}`, ', or in the values that reach it'] : [`in lines ${first} to ${last}`, ''];
  return [
    text(`I am not sure of the best change, but the trouble seems to be ${place}`, ...whichFile('of', file), `${or}.`),
  ];
}

const addsLines = ({ ownLine, operation }: Change): boolean => ownLine && operation === 'insert';

/** New lines go between the student's, and touch none of them. */
function otherPlaces(code: string, changes: Change[], shown: number[]): Reply {
  const others = changes.filter(({ line }) => !shown.includes(line));
  const touched = new Set(others.flatMap((change) => (addsLines(change) ? [] : change.line)));
  const followed = new Set(others.filter(addsLines).map(({ line }) => neighbours(code, line).before));
  const after = [...followed].filter((line) => line !== null);
  const parts = [
    touched.size > 0 && `touches ${namedLines([...touched])}`,
    after.length > 0 && `adds something after ${namedLines(after)}`,
    followed.has(null) && 'adds something at the very start',
  ].filter(Boolean);
  return parts.length > 0 ? [text(`This step also ${parts.join(', and ')}.`)] : [];
}

function placeOfStep(code: string, repair: Repair, { grade, file }: Diagnosis): Reply {
  const { changes } = repair.step;
  const first = changes[0] as Change;
  const { before, after } = neighbours(code, first.line);
  const gap = addsLines(first);
  const shown = gap ? [before, after].filter((line) => line !== null) : [first.line];
  const place = !gap ? `at line ${first.line}` : after === null ? 'at the end of your code' : `around line ${after}`;
  const look = [
    `${distanceToFix(repair, grade.mask)} Look ${place}`,
    ...whichFile(gap && after === null ? 'in' : 'of', file),
  ];
  const also = otherPlaces(code, changes, [first.line, ...shown]);
  // The last line of a docstring is no place to look.
  if (gap && after === null && /("{3}|'{3})\s*$/.test(linesOf(code)[(before ?? 0) - 1] ?? ''))
    return [text(...look, '.'), ...also];
  return [text(...look, ':'), excerpt(code, shown), ...also];
}

/** What is known to happen there. A crash that a cause speaks of need not be the one that the student was shown. */
function whatHappens(diagnosis: Annotated, finding: Finding): Reply {
  const { evidence } = finding;
  const example = exampleOf(diagnosis);
  const cause = causeOf(finding) ?? mistakeOf(diagnosis);
  const isShown =
    evidence?.kind === 'crash' && (example?.faultLine === evidence.line || example?.test === evidence.test);
  const filled = cause && isShown ? { ...cause, blanks: { ...cause.blanks, which: 'that' } } : cause;
  const seen = worded(filled, 'seen', diagnosis.wordings);
  const isOther = evidence?.kind === 'crash' && example?.test !== undefined && !isShown && seen.length > 0;
  return isOther ? [...seen, text('I saw that on another test than the one shown.')] : seen;
}

function question(diagnosis: Annotated): Block {
  const entries = [mistakeOf(diagnosis), diagnosis.explanation?.observed];
  return entries.flatMap((each) => worded(each, 'question', diagnosis.wordings))[0] ?? ANY_QUESTION;
}

export function locationRung(problem: Problem, code: string, diagnosis: Annotated): Reply {
  const { grade, finding, repair, file } = diagnosis;
  const run = [...showExample(problem, diagnosis), ...showValues(diagnosis)];
  if (!finding) return [...run, ...wayToLook(diagnosis)];
  if (repair?.step.doubtful) return [...whereabouts(code, repair, file), ...run, ON_PAPER];
  const { line, within } = finding.place;
  const place = repair
    ? placeOfStep(code, repair, diagnosis)
    : [text(`Look at line ${line}`, ...whichFile('of', file), ':'), excerpt(code, [line])];

  if (finding.cause === 'not-started' && !repair)
    return [...place, ...describeCause(finding, 'seen', diagnosis.wordings), ...wayToBegin(problem, within, grade)];
  // A program that does not compile has no run to ask about.
  if (grade.mask === null) return [...place, ...describeCause(finding, 'question', diagnosis.wordings)];
  return [...place, ...run, ...whatHappens(diagnosis, finding), question(diagnosis)];
}
