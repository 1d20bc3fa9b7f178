import { nameByEdit } from './by-edit.js';
import { nameByOutput } from './by-output.js';
import { nameByStructure } from './by-structure.js';
import { allCauses, type Cause } from './catalogue.js';
import type { Revised } from './differences.js';
import type { Filled } from './explanation.js';

/**
 * The mistake that a step mends, if its shape shows one. A step that was made for a `known` cause keeps that cause,
 * unless an entry says that it lies behind it.
 */
export function nameMistake(
  step: Revised,
  known: string | null,
  causes: Record<string, Cause> = allCauses(),
): Filled | null {
  const entries = Object.entries(causes).filter(
    ([, { edits, behind }]) => edits && (!known || behind?.includes(known)),
  );
  return (known ? null : (nameByOutput(step) ?? nameByStructure(step))) ?? nameByEdit(step, entries);
}
