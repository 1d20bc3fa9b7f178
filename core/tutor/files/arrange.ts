/** From the files that were sent to a whole submission: the problem's files by their own names, the main one first. */
import type { SourceFile } from '../../../sandboxes/sandbox.js';
import type { Reply } from '../../common/index.js';
import type { Problem, SubmittedFiles } from '../../problem/index.js';
import { additionsTo, importsMain } from './additions.js';
import { type Doubt, type Match, matchFiles } from './match.js';
import { baseOf, LIKENESS, likeness } from './names.js';
import { type Slot, slotsOf } from './slots.js';
import * as wording from './wording.js';

/** A first course's project has a handful of files. Each is built anew for every run. */
export const SUBMISSION_LIMITS = { files: 30, kilobytes: 256 };

export type Arrangement = { files: SubmittedFiles; notes: Reply } | { refusal: Reply; doubt?: Doubt };

/** The text of a slot's file, given what was sent for it, and what to tell the student of that. */
export type Fill = (slot: Slot, sent: readonly SourceFile[]) => { text: string; notes: Reply };

const asSent: Fill = (_, sent) => ({ text: sent.at(-1)?.text ?? '', notes: [] });

/** Said only where there was a choice, and the name did not settle it. */
function describeMatch({ placed, others }: Match, slots: readonly Slot[], slot: Slot): Reply {
  const hadChoice = slots.length > 1 || others.length > 0;
  const name = placed.get(slot)?.[0]?.name ?? '';
  const isPlain = likeness(name, slot.name) >= LIKENESS.base || name === slot.name;
  return hadChoice && !isPlain ? wording.takenAs(name, slot.name, placed.size === 1) : [];
}

function isTooMuch(files: readonly SourceFile[]): boolean {
  const bytes = files.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
  return files.length > SUBMISSION_LIMITS.files || bytes > SUBMISSION_LIMITS.kilobytes * 1024;
}

/** `last` is the student's latest submission to the problem, which stands in for what they did not send. */
export function arrange(
  sent: readonly SourceFile[],
  problem: Problem,
  last: readonly SourceFile[] = [],
  fill = asSent,
): Arrangement {
  const slots = slotsOf(problem, last);
  const match = matchFiles(sent, slots, problem);
  if ('slots' in match) return { refusal: wording.describeDoubt(match), doubt: match };
  const { placed, given, others } = match;

  const filled = new Map([...placed].map(([slot, files]) => [slot, fill(slot, files)]));
  // Stored code that is empty counts as erased.
  const fileOf = (slot: Slot) => ({ name: slot.name, text: filled.get(slot)?.text || slot.fallback?.text || '\n' });
  const core = slots.filter((slot) => slot.isGiven);
  const earlier = new Map(slots.filter((slot) => !slot.isGiven).map((slot) => [slot, fileOf(slot)]));
  const added = additionsTo(core.map(fileOf), [...others, ...earlier.values()], problem, isTooMuch);
  const kept = [...core, ...[...earlier].flatMap(([slot, file]) => (added.has(file) ? [slot] : []))];
  const [main, ...rest] = [...core.map(fileOf), ...added.values()];

  const names = (files: readonly SourceFile[]) => files.map(({ name }) => name).filter(Boolean);
  const left = others.filter((file) => !added.has(file));
  const passed = [...new Set(names(given).map(baseOf))];
  if (!main || (placed.size === 0 && others.length === 0))
    return {
      refusal: wording.noneOfYours(
        passed,
        core.map(({ name }) => name),
      ),
    };
  if (isTooMuch([main, ...rest]))
    return { refusal: wording.tooMuch(SUBMISSION_LIMITS.files, SUBMISSION_LIMITS.kilobytes) };
  if (importsMain([main, ...rest], left, problem)) return { refusal: wording.MAIN_IS_TAKEN };

  const renamed = [...added].filter(
    ([from, to]) => others.includes(from) && from.name !== '' && likeness(from.name, to.name) < LIKENESS.base,
  );
  const stoodIn = (from: 'last' | 'starter') =>
    wording.stoodIn(
      kept.flatMap((slot) => (!placed.has(slot) && slot.fallback?.from === from ? [slot.name] : [])),
      from,
    );
  const dropped = [...placed.keys()].filter((slot) => !kept.includes(slot)).map(({ name }) => name);
  const notes = [
    ...[...filled].flatMap(([slot, { notes }]) => (notes.length > 0 ? notes : describeMatch(match, slots, slot))),
    ...renamed.slice(0, wording.MAX_NAMED).flatMap(([from, to]) => wording.takenAs(from.name, to.name, false)),
    ...stoodIn('last'),
    ...stoodIn('starter'),
    ...wording.passedOver(passed),
    ...wording.unused([...names(left), ...dropped]),
    ...wording.blocksLeftOut(left.length - names(left).length),
  ];
  return { files: [main, ...rest], notes };
}
