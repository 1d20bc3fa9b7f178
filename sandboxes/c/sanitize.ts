import {
  checkedBuilds,
  isSame,
  LITTER,
  litter,
  REPORT_STATUS,
  runChecked,
  type Subject,
  sanitizing,
} from './checked-builds.js';
import { leakFinder, SLOWDOWN } from './leaks.js';

async function isClean(subject: Subject, index: number, sanitized: Buffer, littered: Buffer): Promise<boolean> {
  const run = (executable: Buffer, env: readonly string[]) =>
    runChecked(subject, { executable, index, env, cpuMs: subject.settings.cpuMs * SLOWDOWN });
  const first = await run(sanitized, sanitizing('symbolize=0'));
  if (first.stopped || first.exitCode === null || first.exitCode === REPORT_STATUS) return false;
  for (const byte of [0, LITTER]) if (!isSame(first, await run(littered, litter(byte)))) return false;
  return true;
}

/**
 * A run is clean if ASan and UBSan report nothing, and its result does not depend on what unset memory holds, which
 * they do not check. Where leaks count, it must also have none.
 */
export async function sanitize(subject: Subject): Promise<boolean[]> {
  const built = await checkedBuilds(subject);
  if (!built) return subject.inputs.map(() => false);
  const runs = await Promise.all(
    subject.inputs.map((_, index) => isClean(subject, index, built.sanitized, built.littered)),
  );
  const verdicts: boolean[] = [];
  const findLeak = leakFinder(subject.workshop, subject.source, subject.inputs, subject.settings);
  for (const [index, wasClean] of runs.entries()) verdicts.push(wasClean && !(await findLeak(index)));
  return verdicts;
}
