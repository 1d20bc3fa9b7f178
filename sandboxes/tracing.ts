/**
 * What a program with probes in it leaves behind. The probes are `probes.h` in C and C++, `Probes.java` and `probes.py`.
 *
 * The log has a record on each line. It is the program's own process that writes it, so it may be anything.
 *
 * - `vNAME SIZE TEXT`: a variable has a new value. SIZE counts its items, or is -1. TEXT is empty if it cannot be shown.
 * - `@SITE DEPTH PRINTED`: a site is reached, at this depth of calls and after this many bytes of output.
 * - `.`, `+` or `-` in place of `@`: its statement is done, or its condition was true, or false.
 * - `wWATCH DEPTH TEXT`: a watched expression had this value.
 * - `!`: the log is full, at 256 KiB, and the program was stopped.
 */
import type { Run } from './sandbox.js';

export interface ProbedRun {
  run: Run;
  log: string;
}
