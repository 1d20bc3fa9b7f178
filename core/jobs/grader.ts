/** The thread that runs tests. It only waits on sandboxes, so it serves several requests at once and never blocks. */
import { unixLines } from '../common/index.js';
import { grade } from '../problem/index.js';
import { inSandbox } from './in-sandbox.js';
import type { Graded, GradeJob } from './machine.js';

export { prepare, release } from './in-sandbox.js';

export function runGrading({ problem, code }: GradeJob): Promise<Graded> {
  const started = performance.now();
  return inSandbox(problem.language, async (sandbox) => ({
    // With the line ends that the search will see.
    grade: await grade(sandbox, problem, unixLines(code)),
    seconds: (performance.now() - started) / 1000,
  }));
}
