/** The thread that runs tests. It only waits on sandboxes, so it serves several requests at once and never blocks. */
import { gradeFiles, inSandbox } from './in-sandbox.js';
import type { Graded, GradeJob } from './machine.js';

export { prepare, release } from './in-sandbox.js';

export function runGrading(job: GradeJob): Promise<Graded> {
  const started = performance.now();
  return inSandbox(job.problem.language, (sandbox) => gradeFiles(sandbox, job, started));
}
