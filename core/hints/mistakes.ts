/** What makes two students' bugs on one problem the same mistake. */
import { allCauses, type Diagnosis, type Example, exampleOf, nameByGaps } from '../diagnosis/index.js';
import { type Problem, passesAll, type SubmittedFiles } from '../problem/index.js';
import { mistakeOf as entryOf } from './causes/catalogue.js';
import type { Wordings } from './causes/wording.js';
import { COMPILE_ERRORS, kindOfError } from './grouping/compile-errors.js';
import { EFFECTS, type Effect, effectOf, placeOfGap, placeOfStrayByte } from './grouping/effects.js';
import { diagnosedFile } from './which-file.js';

const NOT_COMPILED = 'compile-error';
const UNNAMED = 'unnamed';
const STRAY_BYTE = 'stray-byte';

/** The catalogue has an entry for each way of finding a mistake. These are one mistake under another entry's name. */
const USUAL_NAMES: Record<string, string> = {
  'aliased-field': 'second-name',
  'assignment-as-test': 'assigns-in-test',
  'extra-print': 'stray-print',
  'fraction-dropped': 'integer-division',
  'loop-too-far': 'loop-runs-on',
  'missing-free': 'never-freed',
  'range-stops-early': 'loop-stops-early',
  'stray-output': 'stray-print',
  'ties-missed': 'equal-left-out',
  'too-narrow': 'narrow-type',
  'unbraced-body': 'missing-braces',
  'zero-divisor': 'division-by-zero',
};

/** These say only what kind of change is needed, so different bugs share them. What the run does tells those apart. */
const BROAD = new Set(
  `condition-too-narrow condition-too-wide early-exit extra-term inside-branch inside-loop missing-case missing-else
   missing-guard missing-loop missing-print missing-reset missing-term missing-update needless-alternative
   needless-requirement needless-update opposite-test outside-branch outside-loop stray-print wrong-comparison
   wrong-constant wrong-order wrong-variable`.split(/\s+/),
);

/** The same gap is another mistake in another place: a margin that is too wide is not a double space. */
const GAPS = new Set(['missing-line-end', 'extra-line-end', 'missing-space', 'extra-space', 'wrong-separator']);

/** The entry that the ladder words. One that gives only a place to look names no mistake, nor does a doubtful step. */
function toldCause(diagnosis: Diagnosis): string | undefined {
  const { finding, repair, explanation } = diagnosis;
  if (repair?.step.doubtful || (finding?.evidence?.kind === 'difference' && !explanation?.mistake)) return undefined;
  const cause = entryOf(diagnosis)?.cause;
  return cause && (USUAL_NAMES[cause] ?? cause);
}

/** The output shows these mistakes for certain, whichever change the search found to mend them. */
function seenInOutput(problem: Problem, example: Example): string | undefined {
  const stray = placeOfStrayByte(example);
  if (stray) return `${STRAY_BYTE}/${stray}`;
  const cause = nameByGaps(problem, example) ?? undefined;
  return cause && GAPS.has(cause) ? `${cause}/${placeOfGap(problem, example)}` : cause;
}

/**
 * The key under which a diagnosis is grouped, and by which a note of the staff's finds it: a cause, perhaps followed by
 * `/` and what tells its kinds apart. It is written in course folders, so it is readable and lasts from term to term,
 * and it holds nothing of a student's code. Null for a program that passes, or is in another language.
 */
export function mistakeOf(problem: Problem, files: SubmittedFiles, diagnosis: Diagnosis): string | null {
  const { grade, symptom, writtenIn } = diagnosis;
  if (passesAll(grade.mask) || writtenIn) return null;
  const told = toldCause(diagnosis);
  if (grade.mask === null) {
    const { code } = diagnosedFile(problem, files, diagnosis);
    return told ?? `${NOT_COMPILED}/${kindOfError(problem.language, grade.diagnostics[0], code)}`;
  }
  // The test results say this, ahead of any other cause.
  if (symptom?.kind === 'prompt') return 'prompt-printed';
  const example = exampleOf(diagnosis);
  const saysLess = told === undefined || BROAD.has(told) || GAPS.has(told) || told === 'stray-separator';
  const seen = example && saysLess && seenInOutput(problem, example);
  if (seen) return seen;
  if (told && !BROAD.has(told)) return told;
  const effect = symptom?.kind === 'slow' ? 'too-slow' : example && effectOf(problem, example);
  return [told ?? UNNAMED, ...(effect ? [effect] : [])].join('/');
}

const causeIn = (mistake: string): string => mistake.split('/')[0] as string;

/** A key as staff may write it, with any entry of the catalogue, under the name that its programs are grouped by. */
export function usualKey(mistake: string): string {
  const cause = causeIn(mistake);
  return Object.hasOwn(USUAL_NAMES, cause) ? USUAL_NAMES[cause] + mistake.slice(cause.length) : mistake;
}

/** Whether a key says what is wrong, and not just how the run ends. */
export const isNamedMistake = (mistake: string): boolean => causeIn(mistake) !== UNNAMED;

/** Whether a key says no more than that a test fails. */
export const isVagueMistake = (mistake: string): boolean => [UNNAMED, `${UNNAMED}/wrong-answer`].includes(mistake);

/** Whether a program of the second key may still have the mistake of the first, which can show in another way. */
export function isSameMistake(one: string, other: string): boolean {
  return one === other || (causeIn(one) === causeIn(other) && causeIn(one) !== NOT_COMPILED);
}

/** A mistake as a lecturer would name it, in the course's own words if it has any. A key that this release does not know is spelt out. */
export function describeMistake(mistake: string, wordings: Wordings = {}): string {
  const [cause = '', detail] = mistake.split('/');
  const spelt = (key: string) => key.replaceAll('-', ' ');
  if (cause === NOT_COMPILED) {
    const known = detail && Object.hasOwn(COMPILE_ERRORS, detail) ? COMPILE_ERRORS[detail]?.[0] : undefined;
    return detail ? `Does not compile: ${known ?? spelt(detail)}` : 'Does not compile';
  }
  const effect = detail && (Object.hasOwn(EFFECTS, detail) ? EFFECTS[detail as Effect] : spelt(detail));
  if (cause === UNNAMED) return effect ? effect.charAt(0).toUpperCase() + effect.slice(1) : 'An unnamed mistake';
  const known = Object.hasOwn(allCauses(), cause) ? (wordings[cause]?.name ?? allCauses()[cause]?.name) : undefined;
  const name = cause === STRAY_BYTE ? 'Printing a byte that is no text, such as EOF' : (known ?? spelt(cause));
  return effect ? `${name} (${effect})` : name;
}
