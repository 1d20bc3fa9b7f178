/** The sandboxes of one thread. Each serves a single job. */
import { workerData } from 'node:worker_threads';
import { openSandbox } from '../../sandboxes/index.js';
import type { Language, Sandbox } from '../../sandboxes/sandbox.js';
import { createSpares } from '../../sandboxes/spares.js';
import { unixLines } from '../common/index.js';
import { abridgedGrade, grade, withFilesOf } from '../problem/index.js';
import type { Graded, GradeJob } from './machine.js';
import type { ThreadData } from './protocol.js';
import { withSecondLook } from './second-look.js';

const { keepSpare, use } = workerData as ThreadData;
const open = (language: Language) => openSandbox(language, use);
const spares = createSpares(open);
const inUse = new Set<Sandbox>();

export async function inSandbox<T>(language: Language, work: (sandbox: Sandbox) => Promise<T>): Promise<T> {
  const sandbox = await (keepSpare ? spares.take(language) : open(language));
  inUse.add(sandbox);
  try {
    return await work(withSecondLook(sandbox));
  } finally {
    inUse.delete(sandbox);
    await sandbox.close();
  }
}

export const prepare = (language: Language): void => spares.prepare(language);

/** The last task of a thread. A jail that outlived it would be killed, but never reaped. */
export async function release(): Promise<void> {
  await Promise.allSettled([spares.close(), ...[...inUse].map((sandbox) => sandbox.close())]);
}

/** With the line ends that the search will see. The time is counted from `started`. */
export async function gradeFiles(sandbox: Sandbox, { problem, files }: GradeJob, started: number): Promise<Graded> {
  const result = await grade(sandbox, withFilesOf(problem, files), unixLines(files[0].text));
  // It may wait in a queue with hundreds of others.
  return { grade: abridgedGrade(result), seconds: (performance.now() - started) / 1000 };
}
