/** Tells, with no compiler, whether a program is likely still to compile after an edit. */
import { writeAt } from '../../../diagnosis/index.js';
import {
  contains,
  countFlowErrors,
  type Edit,
  type Program,
  parseIfSound,
  parsesCleanly,
} from '../../../program/index.js';
import { startsUnset } from './variables.js';

/** Whether the edit takes away an assignment that a local with no first value may depend on. */
function dropsFirstValue(program: Program, { pieces }: Edit): boolean {
  const writes = program.variables
    .filter(startsUnset)
    .flatMap(({ uses }) => uses.filter((use) => writeAt(program, use)));
  return writes.some((use) => pieces.some((each) => contains(each, use)));
}

/** Of the four languages, only Java refuses a program for how control flows through it. */
export function mayCompile(program: Program, edit: Edit, code: string): boolean {
  if (program.language !== 'java') return parsesCleanly(program.grammar, code);
  const edited = dropsFirstValue(program, edit) ? null : parseIfSound(program.language, code);
  return edited !== null && countFlowErrors(edited) <= countFlowErrors(program);
}
