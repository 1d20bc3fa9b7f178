/** The words of each rung, for a first-year student. Each says only what it adds to those below it. */

import { codeBlock, LEVELS, type Level, listed, type Reply, text } from '../common/index.js';
import {
  type Change,
  type Diagnosis,
  type Finding,
  hiddenTestDetector,
  hunksBetween,
  type Repair,
} from '../diagnosis/index.js';
import { countPassed, type Grade, gained, type Mask, type Problem, passesAll, testLabels } from '../problem/index.js';
import { wayToBegin, wayToLook } from './begin.js';
import { describeCause } from './causes/catalogue.js';
import { showExample } from './example.js';
import { excerpt, linesOf } from './excerpt.js';
import { marks, results } from './results.js';
import { showValues } from './values.js';

/** Changes of one step that are spelt out. */
const MAX_CHANGES = 4;

const NO_FIX = text(
  'I looked for a change that makes it pass and found none that I could check, so I will not guess. A TA can help you from here.',
);

const NO_TIME = text(
  'So many people are asking that I had too little time to look for a fix. Ask for more help in a minute, and I will look again.',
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

/** Whether the search ended for want of time with no bug to name, and so is worth running again. */
export function wasCutShort({ finding, effort }: Diagnosis): boolean {
  return (finding === null || finding.evidence?.kind === 'difference') && effort !== undefined;
}

function whyNothing({ effort, confidence }: Diagnosis): Reply {
  if (effort) return [effort === 'timed-out' ? TIMED_OUT : NO_TIME];
  return confidence === 'tests' ? [NO_FIX] : [];
}

/** What the diagnosis adds to the test results: luck, the line of a crash that they show, or why there is no hint. */
function afterTests(code: string, diagnosis: Diagnosis): Reply {
  const { grade, finding } = diagnosis;
  if (!finding || wasCutShort(diagnosis)) return passesAll(grade.mask) ? [] : whyNothing(diagnosis);
  if (passesAll(grade.mask)) {
    const { line } = finding.place;
    const warning = text(`But it passes by luck, and may fail on another machine. Look at line ${line}:`);
    return [warning, excerpt(code, [line]), ...describeCause(finding, 'seen')];
  }
  return [];
}

/** The crash that a cause speaks of need not be the failure that the student was shown. */
function whatHappens(grade: Grade, finding: Finding): Reply {
  const seen = [...describeCause(finding, 'seen'), ...describeCause(finding, 'question')];
  const shown = grade.mask === null ? null : grade.failure;
  const isOther = shown && finding.evidence?.kind === 'crash' && finding.evidence.test !== shown.number;
  return isOther && seen.length > 0 ? [...seen, text('I saw that on another test than the one shown.')] : seen;
}

/** A certain fault, or a function to write, with no checked change to go with it. */
function withoutStep(level: Level, problem: Problem, code: string, grade: Grade, finding: Finding): Reply {
  const { line, within } = finding.place;
  if (level === 'code') return [NO_STEP];
  if (level === 'operation') return describeCause(finding, 'idea');
  const begin = finding.cause === 'not-started' ? wayToBegin(problem, within) : [];
  return [text(`Look at line ${line}:`), excerpt(code, [line]), ...whatHappens(grade, finding), ...begin];
}

/** A rung above the diagnosis's confidence says why there is nothing more, and offers a TA. */
export function rung(level: Level, problem: Problem, code: string, diagnosis: Diagnosis): Reply {
  const { grade, finding, repair, writtenIn, confidence } = diagnosis;
  if (level === 'tests') {
    if (writtenIn) return [text('This code is not written in the language that the problem asks for.')];
    return [...results(problem, code, diagnosis), ...afterTests(code, diagnosis)];
  }
  if (passesAll(grade.mask))
    return finding ? describeCause(finding, 'idea') : [text('Every test passes, so there is nothing to change.')];
  if (!finding && confidence === 'tests') return whyNothing(diagnosis);
  if (!finding) return level === 'location' ? wayToLook(grade) : [NO_STEP];
  if (!repair) return withoutStep(level, problem, code, grade, finding);
  if (repair.step.doubtful) return level === 'location' ? whereabouts(code, repair) : [DOUBTFUL];
  if (LEVELS.indexOf(level) > LEVELS.indexOf(confidence)) return [TOO_LARGE];
  if (level === 'location')
    return [
      ...locationRung(code, repair),
      ...showExample(problem, code, diagnosis),
      ...showValues(problem, code, diagnosis),
      ...whatHappens(grade, finding),
    ];
  if (level === 'operation') return [...describeCause(finding, 'idea'), ...operationRung(code, repair)];
  // The search checks this too, but a stored step may be older than that check.
  if (hiddenTestDetector(problem, code)(repair.step.code)) return [TELLS_HIDDEN_TEST];
  return codeRung(problem, code, grade.mask, repair);
}

function distanceToFix({ stepsLeft, step }: Repair): string {
  if (step.tooLarge) return 'This needs a change of more than a line.';
  if (stepsLeft === null && passesAll(step.mask)) return 'I found a step that makes the tests pass.';
  if (stepsLeft === null) return 'I found a step that helps, but no complete fix.';
  return stepsLeft === 1 ? 'You are one step away.' : `You are ${stepsLeft} steps away. Here is the first.`;
}

/** The lines with something on them just before and from a line on. */
function neighbours(code: string, line: number): { before: number | null; after: number | null } {
  const lines = linesOf(code);
  const before = lines.findLastIndex((each, i) => i < line - 1 && each.trim() !== '');
  const after = lines.findIndex((each, i) => i >= line - 1 && each.trim() !== '');
  return { before: before < 0 ? null : before + 1, after: after < 0 ? null : after + 1 };
}

/** For a doubtful step, which says where the program can be put right but not how. */
function whereabouts(code: string, { step }: Repair): Reply {
  const lines = step.changes.map(({ line }) => Math.min(line, linesOf(code).length));
  const [first, last] = [Math.min(...lines), Math.max(...lines)];
  const place = first === last ? `on line ${first}, or in the values that reach it` : `in lines ${first} to ${last}`;
  return [
    text(`I am not sure of the best change, but the trouble seems to be ${place}.`),
    text('Follow a failing input through there on paper, and find the first value that is not what you meant.'),
  ];
}

function locationRung(code: string, repair: Repair): Reply {
  const { changes } = repair.step;
  const first = changes[0] as Change;
  const { before, after } = neighbours(code, first.line);
  const gap = first.ownLine && first.operation === 'insert';
  const shown = gap ? [before, after].filter((line) => line !== null) : [first.line];
  const place = !gap ? `at line ${first.line}` : after === null ? 'at the end of your code' : `around line ${after}`;
  const others = [...new Set(changes.map(({ line }) => line))].filter(
    (line) => line !== first.line && !shown.includes(line),
  );
  const also =
    others.length === 0
      ? []
      : [text(`This step also touches ${others.length === 1 ? 'line' : 'lines'} ${listed(others.slice(0, 8))}.`)];
  return [text(`${distanceToFix(repair)} Look ${place}:`), excerpt(code, shown), ...also];
}

function instruction(code: string, { operation, what, line, ownLine }: Change): string {
  if (what === 'indentation') return `Change the indentation that starts on line ${line}.`;
  if (operation === 'move') return `Move the ${what} on line ${line}: it is right, but in the wrong place.`;
  if (operation === 'delete')
    return `Remove ${ownLine ? 'the' : article(what)} ${what} ${ownLine ? 'on' : 'from'} line ${line}.`;
  if (operation === 'replace') return `Replace the ${what} on line ${line}.`;
  if (!ownLine) return `Add ${article(what)} ${what} on line ${line}.`;
  const { before, after } = neighbours(code, line);
  const place =
    before && after ? `between lines ${before} and ${after}` : before ? `after line ${before}` : 'at the very start';
  return `Add ${article(what)} ${what} ${place}.`;
}

function article(noun: string): string {
  return /^[aeiou]/.test(noun) ? 'an' : 'a';
}

function operationRung(code: string, { step }: Repair): Reply {
  const sentences = [...new Set(step.changes.map((change) => instruction(code, change)))];
  const rest = sentences.length - MAX_CHANGES;
  return [
    ...sentences.slice(0, MAX_CHANGES),
    ...(rest > 0 ? [`The step has ${rest} more ${rest === 1 ? 'change' : 'changes'} after these.`] : []),
  ].map((sentence) => text(sentence));
}

function outcome(problem: Problem, before: Mask | null, { step, fix }: Repair): string {
  if (step.mask === null) return 'I ran this: it mends that error, but your code does not compile yet.';
  if (step.slow) return 'I ran this: it compiles, but takes so long that I could not run every test.';
  const beyond =
    fix === step.code
      ? ''
      : ' I could not confirm that it is right on other inputs, so try some unusual ones yourself.';
  if (passesAll(step.mask)) return `I ran this: ${marks(step.mask)}every test passes.${beyond}`;
  const rest = fix === null ? ' I found no complete fix beyond it.' : '';
  if (before === null)
    return `I ran this: ${marks(step.mask)}it compiles, and passes ${countPassed(step.mask)} of ${step.mask.length} tests.${rest}`;
  const won = testLabels(problem.tests, gained(before, step.mask));
  if (step.nearer)
    return 'I ran this: no further test passes yet, but more of the output is right before the first mistake, on the failing test and on other inputs. There is more to do after it.';
  if (won.length === 0 && fix === null)
    return 'I ran this: it mends this one mistake and breaks no test, but no further test passes yet. The same slip may be elsewhere too.';
  if (won.length === 0)
    return 'I ran this: it is part of a fix that passes every test, but no further test passes until the next steps are done too.';
  const tests =
    won.length > 6
      ? `${won.length} more tests pass`
      : won.length === 1
        ? `test ${won[0]} now passes`
        : `tests ${listed(won)} now pass`;
  return `I ran this: ${marks(step.mask)}${tests}.${rest}`;
}

function codeRung(problem: Problem, code: string, before: Mask | null, repair: Repair): Reply {
  const lines = linesOf(code);
  let shownUpTo = 0;
  const rows = hunksBetween(lines.join('\n'), repair.step.code).flatMap(({ at, removed, added }) => {
    // An added line means little without the one that it follows.
    const previous = removed.length === 0 ? neighbours(code, at + 1).before : null;
    const context = previous !== null && previous > shownUpTo ? [`  ${lines[previous - 1]}`] : [];
    const heading = at > shownUpTo || shownUpTo === 0 ? [`@@ line ${context.length > 0 ? previous : at + 1} @@`] : [];
    shownUpTo = at + removed.length;
    return [...heading, ...context, ...removed.map((line) => `- ${line}`), ...added.map((line) => `+ ${line}`)];
  });
  const signs = [
    rows.some((row) => row.startsWith('-')) ? 'take out what is marked -' : '',
    rows.some((row) => row.startsWith('+')) ? 'put in what is marked +' : '',
  ];
  return [
    text(`Here is the next step: ${signs.filter(Boolean).join(', and ')}.`),
    codeBlock(rows.map((row) => row.trimEnd()).join('\n'), 'diff'),
    text(outcome(problem, before, repair)),
  ];
}
