/** What a new submission is, beside the one before it. */
import { isDeepStrictEqual } from 'node:util';
import type { Language } from '../../../sandboxes/sandbox.js';
import { type Part, type Reply, say } from '../../common/index.js';
import { hunksBetween } from '../../diagnosis/index.js';
import { type DiagnosedFile, testNames } from '../../hints/index.js';
import { countPassed, type Grade, gained, passesAll, type SubmittedFiles, type Test } from '../../problem/index.js';
import { essence } from '../../program/index.js';
import type { Move } from './policy.js';

export interface Diagnosed extends DiagnosedFile {
  files: SubmittedFiles;
}

/** Tests that are named one by one. With more, the count says it better. */
export const MAX_NAMED = 6;

/** A submission of an earlier release has no name for its one file. */
const textsOf = (files: SubmittedFiles, read: (text: string) => string): string[] =>
  files.map(({ name, text }, at) => `${at === 0 ? '' : name}\n${read(text)}`).sort();

export function haveSameText(one: SubmittedFiles, other: SubmittedFiles, read = (text: string) => text): boolean {
  return isDeepStrictEqual(textsOf(one, read), textsOf(other, read));
}

/** The new text of the file that the last diagnosis was of. */
export function nowOf(before: Diagnosed, files: SubmittedFiles): string {
  return (files.find(({ name }) => name === before.diagnosis.file) ?? files[0]).text;
}

export function moveBetween(before: Diagnosed | undefined, after: Diagnosed, language: Language): Move {
  if (!before) return 'start';
  const [was, now] = [before.diagnosis, after.diagnosis];
  const bare = (code: string) => essence(code, language);
  if (haveSameText(before.files, after.files, bare) && was.grade.mask === now.grade.mask) return 'again';

  const progressed =
    passesAll(was.grade.mask) ||
    countPassed(now.grade.mask) > countPassed(was.grade.mask) ||
    (was.grade.mask === null && now.grade.mask !== null) ||
    // A step can be right and still turn no test.
    (was.repair !== null && bare(nowOf(before, after.files)) === bare(was.repair.step.code)) ||
    // So can removing a fault.
    (was.finding !== null && was.repair === null && now.finding?.cause !== was.finding.cause) ||
    (now.repair?.stepsLeft ?? Number.POSITIVE_INFINITY) < (was.repair?.stepsLeft ?? 0);
  return progressed ? 'start' : 'edit';
}

function testsThat(tests: readonly Test[], places: number[], one: string, many: string): Part[] {
  if (places.length === 0) return [];
  if (places.length > MAX_NAMED) return [`${places.length} tests ${many}.`];
  const [noun, verb] = places.length === 1 ? ['Test ', one] : ['Tests ', many];
  return [noun, ...testNames(tests, places), ` ${verb}.`];
}

/** How the test results differ from last time. */
export function describeProgress(tests: readonly Test[], before: Grade, after: Grade): Reply {
  const [was, now] = [before.mask, after.mask];
  if (now === null) return was === null ? [] : say('Your last version ran, so look at what you changed.');
  if (was === null) return say('That error is gone: your code runs now.');
  // A test that was not run has neither passed nor failed.
  if ('skipped' in before || 'skipped' in after) return [];
  const won = testsThat(tests, gained(was, now), 'passes now', 'pass now');
  const lost = testsThat(tests, gained(now, was), 'passed before, and fails now', 'passed before, and fail now');
  if (won.length > 0 && lost.length > 0) return say(...won, ' ', ...lost);
  if (won.length + lost.length > 0) return say(...won, ...lost);
  return passesAll(now) ? [] : say('The test results are the same as last time.');
}

/** The first and last line of the new text that stand where a line of the old one did. */
function whereNow(before: string, after: string, line: number): [number, number] {
  let shift = 0;
  for (const { at, removed, added } of hunksBetween(before, after)) {
    if (line <= at) break;
    if (line <= at + removed.length) return [at + shift + 1, at + shift + Math.max(1, added.length)];
    shift += added.length - removed.length;
  }
  return [line + shift, line + shift];
}

export const NEW_BUG = say('On to a new bug.');

/** Whether the next step is where the last one was. Nothing is said when either has no step in one place. */
export function describeBug(before: Diagnosed, after: Diagnosed, move: Move): Reply {
  const [was, now] = [before.diagnosis.repair, after.diagnosis.repair];
  const last = was?.step.changes[0];
  // A new compiler error is another bug, wherever it is, and the old one is out of sight behind it.
  const isBroken = before.diagnosis.grade.mask !== null && after.diagnosis.grade.mask === null;
  if (!last || !now || isBroken) return [];
  const [first, end] = whereNow(before.code, after.code, last.line);
  const fileOf = ({ diagnosis, files }: Diagnosed) => (diagnosis.file === files[0].name ? undefined : diagnosis.file);
  const samePlace =
    fileOf(before) === fileOf(after) && now.step.changes.some(({ line }) => first <= line && line <= end);
  if (move === 'start') return samePlace ? say('That is progress, and the same place needs more.') : NEW_BUG;
  return say(samePlace ? 'It is still the same bug.' : 'The next step is now a different bug.');
}
