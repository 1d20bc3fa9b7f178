import {
  isSame,
  LITTER,
  litter,
  litteredBuild,
  REPORT_STATUS,
  runChecked,
  type Subject,
  sanitizedBuild,
  sanitizing,
} from './checked-builds.js';
import { leakFinder } from './leaks.js';

/** How much more time a sanitized program gets. */
const SLOWDOWN = 4;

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
  const { executable: littered } = await litteredBuild(subject);
  const sanitized = littered && (await sanitizedBuild(subject)).executable;
  if (!littered || !sanitized) return subject.inputs.map(() => false);
  const verdicts: boolean[] = [];
  const findLeak = leakFinder(subject.workshop, subject.source, subject.inputs, subject.settings);
  for (const index of subject.inputs.keys()) {
    verdicts.push((await isClean(subject, index, sanitized, littered)) && !(await findLeak(index)));
  }
  return verdicts;
}
