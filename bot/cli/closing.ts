import { setClosed } from '../../core/tutor/index.js';
import type { CommonFlags } from './settings.js';
import { atDesk } from './staff.js';

export function runClose(problem: string, closed: boolean, flags: CommonFlags): void {
  atDesk(flags, (desk) => setClosed(desk, problem, closed));
}
