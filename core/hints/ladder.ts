/** The words of each rung, for a first-year student. Each says only what it adds to those below it. */

import { LEVELS, type Level, plainText, type Reply, text } from '../common/index.js';
import { type Diagnosis, hiddenTestDetector, withoutExample } from '../diagnosis/index.js';
import { type Problem, passesAll } from '../problem/index.js';
import { describeCause } from './causes/catalogue.js';
import { codeRung } from './diff.js';
import { excerpt } from './excerpt.js';
import { locationRung } from './location.js';
import { type Annotated, noteReply } from './notes/show.js';
import { operationRung } from './operation.js';
import { results } from './results.js';
import { whichFile } from './which-file.js';

const NO_FIX = 'I looked for a change that makes it pass and found none that I could check, so I will not guess.';

const NO_TIME = text(
  'I was so busy that I did not get to your code in time. Ask for more help, and I will look again.',
);

const TELLS_HIDDEN_TEST = text(
  'I cannot show this step as code, because it would give away a hidden test. A TA can help.',
);

const TIMED_OUT = text(
  'My search ran out of time before it found a fix, which says nothing about your approach. Ask for more help, and I will look again.',
);

const TOO_LARGE = text(
  'The next step is too large to show as code: that would be writing it for you. A TA can talk it through with you.',
);

const DOUBTFUL = text(
  'I found no change that I trust enough to show, so I will not guess. A TA can help you from here.',
);

const NO_STEP = text('I have no change to show that I could check, so I will not guess. A TA can help you from here.');

const isAbove = (level: Level, other: Level): boolean => LEVELS.indexOf(level) > LEVELS.indexOf(other);

/** Whether the search ended for want of time with no bug to name, and so is worth running again. */
export function wasCutShort({ finding, effort }: Diagnosis): boolean {
  return (finding === null || finding.evidence?.kind === 'difference') && effort !== undefined;
}

function whyNothing({ effort, confidence, notes = [] }: Annotated): Reply {
  if (effort) return [effort === 'timed-out' ? TIMED_OUT : NO_TIME];
  if (confidence !== 'tests') return [];
  return [text(notes.length > 0 ? NO_FIX : `${NO_FIX} A TA can help you from here.`)];
}

/** What the diagnosis adds to the test results: luck, the line of a crash that they show, or why there is no hint. */
function afterTests(code: string, diagnosis: Annotated): Reply {
  const { grade, finding } = diagnosis;
  if (!finding || wasCutShort(diagnosis)) return passesAll(grade.mask) ? [] : whyNothing(diagnosis);
  if (passesAll(grade.mask)) {
    const { line } = finding.place;
    const warning = text(
      `But it passes by luck, and may fail on another machine. Look at line ${line}`,
      ...whichFile('of', diagnosis.file),
      ':',
    );
    return [warning, excerpt(code, [line]), ...describeCause(finding, 'seen', diagnosis.wordings)];
  }
  return [];
}

/** A rung above the diagnosis's confidence says why there is nothing more, and offers a TA. */
function ownRung(level: Level, problem: Problem, code: string, diagnosis: Annotated): Reply {
  const { grade, finding, repair, writtenIn, confidence } = diagnosis;
  if (level === 'tests') {
    if (writtenIn) return [text('This code is not written in the language that the problem asks for.')];
    return [...results(problem, code, diagnosis), ...afterTests(code, diagnosis)];
  }
  if (passesAll(grade.mask))
    return finding
      ? describeCause(finding, 'idea', diagnosis.wordings)
      : [text('Every test passes, so there is nothing to change.')];
  if (!finding && confidence === 'tests') return whyNothing(diagnosis);
  if (level === 'location') return locationRung(problem, code, diagnosis);
  if (!finding) return [NO_STEP];
  if (repair?.step.doubtful) return [DOUBTFUL];
  if (level === 'operation') return operationRung(code, diagnosis);
  if (!repair) return [NO_STEP];
  if (isAbove(level, confidence)) return [TOO_LARGE];
  // The search checks this too, but a stored step may be older than that check.
  if (hiddenTestDetector(problem, code)(repair.step.code)) return [TELLS_HIDDEN_TEST];
  return codeRung(problem, code, grade.mask, repair, diagnosis.file);
}

/** The highest rung that has something to reveal, whether of Rung's own or of the staff's. */
export function topOf({ confidence, notes = [] }: Annotated): Level {
  return notes.reduce((top, { level }) => (isAbove(level, top) ? level : top), confidence);
}

/** Whether Rung has nothing for a rung that the staff's notes keep within the ladder. */
function isLeftToStaff(level: Level, diagnosis: Annotated): boolean {
  return isAbove(level, diagnosis.confidence) && !isAbove(level, topOf(diagnosis));
}

/** The rungs between Rung's last and a note that is higher up. */
export function emptyRungs(diagnosis: Annotated): Level[] {
  return LEVELS.filter(
    (level) => isLeftToStaff(level, diagnosis) && !diagnosis.notes?.some((note) => note.level === level),
  );
}

/** Rung's own words, and then the staff's. */
export function rung(level: Level, problem: Problem, code: string, diagnosis: Annotated): Reply {
  const notes = diagnosis.notes?.filter((note) => note.level === level) ?? [];
  return [
    ...(isLeftToStaff(level, diagnosis) ? [] : ownRung(level, problem, code, diagnosis)),
    ...notes.flatMap((note) => noteReply(note, problem.tests)),
  ];
}

/** Discord's 2,000 for a message, less what opens and ends a reply. */
const MAX_REPLY_CHARS = 1400;

/** Several rungs for one message. While they are too long, the values are left out, and then the made-up input. */
export function rungsAtOnce(levels: readonly Level[], problem: Problem, code: string, diagnosis: Annotated): Reply {
  const told = (each: Annotated): Reply => levels.flatMap((level) => rung(level, problem, code, each));
  if (levels.length < 2 && !diagnosis.notes?.length) return told(diagnosis);
  const { trace: _, ...untraced } = diagnosis;
  // What was observed gives the values that matter, so they need not be read twice.
  const repeats =
    levels.length > 1 && levels.includes('operation') && diagnosis.explanation?.observed?.blanks.values !== undefined;
  const fitting = [repeats ? untraced : diagnosis, untraced]
    .map(told)
    .find((reply) => plainText(reply).length <= MAX_REPLY_CHARS);
  return fitting ?? told(withoutExample(diagnosis));
}
