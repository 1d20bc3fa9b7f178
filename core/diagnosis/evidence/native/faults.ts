import type { Fault } from '../../../../sandboxes/inspection.js';
import type { Program } from '../../../program/index.js';
import { beforeStart } from './before-start.js';
import { useAfterFree } from './freed.js';
import { pastEnd } from './past-end.js';
import { nullPointer, unsetLink } from './pointers.js';
import { ranOff } from './returns.js';
import { stackFull } from './stack.js';
import { unterminated } from './strings.js';
import type { Suspect } from './suspect.js';
import { overflow } from './widen.js';

/** What lies behind a fault that the sanitizers saw. `statement` is the problem's. */
export function explainFault(program: Program, fault: Fault, statement: string): Suspect[] {
  switch (fault.kind) {
    case 'past-end':
      return [pastEnd(program, fault, statement)];
    case 'before-start':
      return [beforeStart(program, fault)];
    case 'unterminated':
      return [unterminated(program, fault)];
    case 'null-pointer':
      return [nullPointer(program, fault)];
    case 'unset-pointer':
      return [unsetLink(program, fault)];
    case 'use-after-free':
      return [useAfterFree(program, fault)];
    case 'overflow':
      return [overflow(program, fault)];
    case 'stack-full':
      return [stackFull(program, fault.line)];
    case 'trap':
      return ranOff(program, fault.line);
    default:
      return [{ cause: fault.kind, line: fault.line }];
  }
}
