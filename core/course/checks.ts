/** Which problems `rung check` looks at, and with which accepted solutions. */
import { InputError } from '../common/index.js';
import { type Problem, passesAll } from '../problem/index.js';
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

interface Settling {
  /** The problem's earlier version, whose reference serves if the source has none. */
  stored?: Problem | undefined;
  /** Told what an import would make of the source. */
  onSettled?(problem: Problem): void;
}

/** `programs` are past attempts, right or wrong. */
export function checkSource(source: ProblemSource, programs: string[], { stored, onSettled }: Settling = {}): Check {
  return async (pool) => {
    try {
      const problem = await pool.use(source.language, (sandbox) => settle(sandbox, source, stored));
      onSettled?.(problem);
      const grade = (batch: string[]) => pool.use(source.language, (sandbox) => masksOf(sandbox, problem, batch));
      const masks = (await Promise.all(batchesOf(programs).map(grade))).flat();
      const accepted = programs.filter((_, index) => passesAll(masks[index] ?? null));
      return await pool.use(source.language, (sandbox) => checkProblem(sandbox, problem, accepted));
    } catch (error) {
      if (error instanceof InputError) return failedReport(source.id, error.message);
      throw error;
    }
  };
}

export function sourceChecks({ problems, history }: CourseSource): Check[] {
  return problems.map((source) => {
    const programs = new Set(history.flatMap(({ problem, code }) => (problem === source.id ? [code] : [])));
    return checkSource(source, [...programs]);
  });
}

export function runChecks(checks: Check[], progress: Progress): Promise<CheckReport[]> {
  const pool = createSandboxPool();
  return track({ progress }, 'Checking problems', checks, (check) => check(pool)).finally(() => pool.close());
}
