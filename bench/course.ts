/** Loads problems as an import does, but into memory: a benchmark leaves no data behind. */

import { readText, unixLines } from '../core/common/index.js';
import {
  assemble,
  type CourseSource,
  createSandboxPool,
  type ProblemSource,
  prepare,
  Trial,
  wrongPrograms,
} from '../core/course/index.js';
import { type Attempt, grade, type Problem } from '../core/problem/index.js';
import { loadLanguage } from '../core/program/index.js';
import { openSandbox } from '../sandboxes/index.js';
import type { Language, Sandbox } from '../sandboxes/sandbox.js';
import { timed } from './measure.js';
import { readRows } from './rows.js';

export function exampleTrials(): Trial[] {
  return wrongPrograms().map(({ problem, name, path }) => ({
    id: `${problem}/${name}`,
    problem,
    code: readText(path),
  }));
}

export function readTrials(path: string): Trial[] {
  return readRows(path, Trial).map((trial) => ({ ...trial, code: unixLines(trial.code) }));
}

/** `work` is told how long the sandbox took to start. */
export async function inFreshSandbox<T>(
  language: Language,
  work: (sandbox: Sandbox, startMs: number) => Promise<T>,
): Promise<T> {
  const { value: sandbox, ms } = await timed(() => openSandbox(language));
  return work(sandbox, ms).finally(() => sandbox.close());
}

export async function loadProblem(
  course: CourseSource,
  source: ProblemSource,
): Promise<{ problem: Problem; history: Attempt[] }> {
  await loadLanguage(source.language);
  const pool = createSandboxPool();
  try {
    const problem = assemble(source, await pool.use(source.language, (sandbox) => prepare(sandbox, source)));
    const rows = course.history.filter((row) => row.problem === problem.id);
    const graded = [...new Set(rows.map(({ code }) => code))].map(async (code) => {
      const { mask } = await pool.use(problem.language, (sandbox) => grade(sandbox, problem, code));
      return [code, mask] as const;
    });
    const masks = new Map(await Promise.all(graded));
    const history = rows.map(({ code, student, order }) => ({ code, student, order, mask: masks.get(code) ?? null }));
    return { problem, history };
  } finally {
    await pool.close();
  }
}
