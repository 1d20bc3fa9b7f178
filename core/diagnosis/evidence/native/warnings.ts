import type { Warning, WarningKind } from '../../../../sandboxes/inspection.js';
import type { Input } from '../../../../sandboxes/sandbox.js';
import type { Program } from '../../../program/index.js';
import type { RepairTask } from '../../search/task.js';
import {
  addressCompared,
  assignmentAsTest,
  chainedComparison,
  fallthrough,
  noEffect,
  stringAsCharacter,
} from './conditions.js';
import { formatType } from './formats.js';
import { type ReadSlip, suspectsOf } from './slips.js';
import type { Suspect } from './suspect.js';

/** The most telling first. Plain facts find the other kinds, in every language. */
const READERS: [WarningKind, ReadSlip][] = [
  ['format-type', formatType],
  ['format-count', (_, { line }) => ({ cause: 'missing-argument', line })],
  ['address-compared', addressCompared],
  ['string-as-character', stringAsCharacter],
  ['assignment-as-test', assignmentAsTest],
  ['chained-comparison', chainedComparison],
  ['fallthrough', fallthrough],
  ['no-effect', noEffect],
  ['size-of-pointer', (_, { line }) => ({ cause: 'size-of-pointer', line })],
];

/** The slips that warnings point to, whatever the runs show. */
export function explainWarnings(program: Program, warnings: readonly Warning[]): Suspect[] {
  const slips = READERS.flatMap(([wanted, read]) =>
    warnings.filter(({ kind }) => kind === wanted).flatMap((warning) => read(program, warning) ?? []),
  );
  return suspectsOf(program, slips);
}

/** Whether a changed program draws more warnings of some kind than the student's own. */
export async function drawsNewWarning(task: RepairTask, code: string, inputs: readonly Input[]): Promise<boolean> {
  const kindsIn = async (source: string): Promise<WarningKind[]> => {
    const warnings = (await task.sandbox.warnings?.(source, inputs, task.problem.settings)) ?? [];
    // These two are guesses, about layout and about paths that may never be taken.
    return warnings
      .map(({ kind }) => kind)
      .filter((kind) => kind !== 'misleading-indentation' && kind !== 'maybe-unset');
  };
  const after = await kindsIn(code);
  const before = after.length > 0 ? await kindsIn(task.code) : [];
  const count = (kinds: WarningKind[], kind: WarningKind) => kinds.filter((each) => each === kind).length;
  return after.some((kind) => count(after, kind) > count(before, kind));
}
