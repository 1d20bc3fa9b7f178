/** Which problems `rung check` looks at, and with which accepted solutions. */
import { InputError } from '../common/index.js';
import { passesAll } from '../problem/index.js';
import { type Store, selectClosedIds, selectHistory, selectNamedProblems } from '../store/index.js';
import { type CheckReport, checkProblem, failedReport } from './check.js';
import type { Progress } from './history/grading.js';
import { batchesOf, masksOf } from './history/masks.js';
import { track } from './import.js';
import type { CourseSource } from './read-course.js';
import type { ProblemSource } from './read-problem.js';
import { createSandboxPool, type SandboxPool } from './sandbox-pool.js';
import { settle } from './settle.js';

type Check = (pool: SandboxPool) => Promise<CheckReport>;

/** With none named, all that are open. */
export function storedChecks(store: Store, named?: string[], exclude?: string[]): Check[] {
  const excluded = exclude ? selectNamedProblems(store, exclude).map(({ problemId }) => problemId) : [];
  const leftOut = new Set([...excluded, ...(named ? [] : selectClosedIds(store))]);
  const chosen = selectNamedProblems(store, named ?? []).filter(({ problemId }) => !leftOut.has(problemId));
  if (chosen.length === 0) throw new InputError('Every problem is closed or excluded. Name one with --problem.');
  return chosen.map(({ problem, problemId }) => {
    const accepted = selectHistory(store, problemId).flatMap(({ code, mask }) => (passesAll(mask) ? [code] : []));
    return (pool) => pool.use(problem.language, (sandbox) => checkProblem(sandbox, problem, accepted));
  });
}

async function checkSource(pool: SandboxPool, source: ProblemSource, programs: string[]): Promise<CheckReport> {
  try {
    const problem = await pool.use(source.language, (sandbox) => settle(sandbox, source));
    const masks = (
      await Promise.all(
        batchesOf(programs).map((batch) => pool.use(source.language, (sandbox) => masksOf(sandbox, problem, batch))),
      )
    ).flat();
    const accepted = programs.filter((_, index) => passesAll(masks[index] ?? null));
    return await pool.use(source.language, (sandbox) => checkProblem(sandbox, problem, accepted));
  } catch (error) {
    if (error instanceof InputError) return failedReport(source.id, error.message);
    throw error;
  }
}

export function sourceChecks({ problems, history }: CourseSource): Check[] {
  return problems.map((source) => {
    const programs = new Set(history.flatMap(({ problem, code }) => (problem === source.id ? [code] : [])));
    return (pool) => checkSource(pool, source, [...programs]);
  });
}

export function runChecks(checks: Check[], progress: Progress): Promise<CheckReport[]> {
  const pool = createSandboxPool();
  return track({ progress }, 'Checking problems', checks, (check) => check(pool)).finally(() => pool.close());
}
