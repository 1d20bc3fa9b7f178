/** Runs in a worker thread. It has no database: all that it knows comes with a job. */
import { once } from 'node:events';
import { openSandbox } from '../../sandboxes/index.js';
import { type Sandbox, SandboxError } from '../../sandboxes/sandbox.js';
import { createSpares } from '../../sandboxes/spares.js';
import type { Problem } from '../course/problem.js';
import { type Grade, grade } from '../grading/grade.js';
import { modelsFor } from '../proposers/models.js';
import { analyse } from '../repair/analyse.js';
import type { Analysis } from '../repair/repair.js';
import { buildIndex, type RepairIndex } from '../repair/repair-index.js';
import type { AnalyseJob, Content, GradeJob, IndexJob, Outcome, WorkerMessage } from './protocol.js';

/** More problems than a course has open in one week. Each holds its parsed peers. */
const MAX_CACHED_PROBLEMS = 32;

const spares = createSpares();
/** In order of last use. */
const cache = new Map<string, { problem: Problem; index: RepairIndex }>();

function tell({ port }: AnalyseJob, message: WorkerMessage): void {
  port.postMessage(message);
}

async function fetchContent(job: AnalyseJob) {
  tell(job, { kind: 'missing' });
  const [{ problem, index }] = (await once(job.port, 'message')) as [Content];
  return { problem, index: JSON.parse(index) as RepairIndex };
}

async function contentOf(job: AnalyseJob) {
  const content = cache.get(job.contentHash) ?? (await fetchContent(job));
  cache.delete(job.contentHash);
  cache.set(job.contentHash, content);
  for (const hash of [...cache.keys()].slice(0, -MAX_CACHED_PROBLEMS)) cache.delete(hash);
  return content;
}

async function inSandbox<T>(opening: Promise<Sandbox>, work: (sandbox: Sandbox) => Promise<T>): Promise<Outcome<T>> {
  try {
    const sandbox = await opening;
    return { value: await work(sandbox).finally(() => sandbox.close()) };
  } catch (error) {
    if (error instanceof SandboxError) return { sandboxFault: error.message };
    throw error;
  }
}

export async function runAnalysis(job: AnalyseJob): Promise<Outcome<Analysis>> {
  tell(job, { kind: 'started' });
  const { problem, index } = await contentOf(job);
  const asked = performance.now();
  return inSandbox(job.keepSpare ? spares.take(problem.language) : openSandbox(problem.language), async (sandbox) => {
    const waited = (performance.now() - asked) / 1000;
    const { code, options } = job;
    const analysis = await analyse({
      sandbox,
      problem,
      index,
      code,
      options,
      models: modelsFor(job.models, problem, (message) => tell(job, { kind: 'modelFault', message })),
      onGrade: (graded) => tell(job, { kind: 'graded', grade: graded }),
    });
    return { ...analysis, seconds: analysis.seconds + waited };
  });
}

export function runGrading({ problem, code }: GradeJob): Promise<Outcome<Grade>> {
  return inSandbox(openSandbox(problem.language), (sandbox) => grade(sandbox, problem, code));
}

export function runIndexing({ problem, history }: IndexJob): Promise<Outcome<string>> {
  return inSandbox(openSandbox(problem.language), async (sandbox) =>
    JSON.stringify(await buildIndex(sandbox, problem, history)),
  );
}

export function release(): Promise<void> {
  return spares.close();
}
