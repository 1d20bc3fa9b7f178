/** The CPU time of a night. A jail's is lost when it is killed, so the whole machine's is counted, less this process's. */
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { sum } from '../../sandboxes/collections.js';

/** The unit of the times in /proc. */
const TICKS_PER_SECOND = 100;

/** In seconds. Nothing for a process or thread that has ended. */
export function cpuOf(folder: string): number | undefined {
  try {
    const fields = readFileSync(`${folder}/stat`, 'utf8').split(') ').at(-1)?.split(' ') ?? [];
    return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
  } catch {
    return undefined;
  }
}

/** Seconds so far: of the stand-in and the students, and of all else on the machine. */
export function machineCpu(): { bench: number; others: number } {
  const bench = cpuOf('/proc/self') ?? 0;
  return { bench, others: sum(cpus().map(({ times }) => times.user + times.nice + times.sys)) / 1000 - bench };
}
