import { readdirSync, readFileSync } from 'node:fs';
import { sum } from '../sandboxes/collections.js';

/** Shorter than a compiler's run, and long enough that sampling takes little from what it measures. */
const SAMPLE_MS = 25;

interface Process {
  pid: number;
  parent: number;
  residentKiB: number;
}

function readProcess(pid: number): Process[] {
  let status: string;
  try {
    status = readFileSync(`/proc/${pid}/status`, 'utf8');
  } catch {
    // It ended after it was listed.
    return [];
  }
  const field = (pattern: RegExp) => Number(pattern.exec(status)?.[1] ?? 0);
  return [{ pid, parent: field(/^PPid:\s*(\d+)/m), residentKiB: field(/^VmRSS:\s*(\d+)/m) }];
}

/** A process, and then its descendants. */
export function processTree(root: number): Process[] {
  const all = readdirSync('/proc').map(Number).filter(Number.isInteger).flatMap(readProcess);
  const from = (top: Process): Process[] => [top, ...all.filter(({ parent }) => parent === top.pid).flatMap(from)];
  return all.filter(({ pid }) => pid === root).flatMap(from);
}

/** Pages that processes share count once for each, so this errs on the high side. */
export function residentMiB(processes: Process[]): number {
  return sum(processes.map(({ residentKiB }) => residentKiB)) / 1024;
}

/** The most resident memory that a process and its descendants were seen to hold together, until `ended` settles. */
export async function peakMiB(root: number, ended: Promise<unknown>): Promise<number> {
  let peak = 0;
  const sampler = setInterval(() => {
    peak = Math.max(peak, residentMiB(processTree(root)));
  }, SAMPLE_MS);
  await ended.finally(() => clearInterval(sampler));
  return peak;
}
