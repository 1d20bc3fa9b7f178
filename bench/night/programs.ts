/** What the students send: real wrong programs, and now and then one that only burns resources. */

import { InputError } from '../../core/common/index.js';
import { createSandboxPool } from '../../core/course/index.js';
import { grade, type Problem, requireProblem } from '../../core/problem/index.js';
import { type Store, selectListings, selectProblem } from '../../core/store/index.js';
import type { Language } from '../../sandboxes/sandbox.js';
import { readTrials } from '../course.js';

const HOSTILE_EVERY = 20;
const HARMS = ['endless loop', 'output flood', 'memory hog'] as const;
type Harm = (typeof HARMS)[number];

export interface Program {
  problem: Problem;
  code: string;
  kind: 'real' | Harm;
}

const C: Record<Harm, string> = {
  'endless loop': 'for (;;) {}',
  'output flood': 'for (;;) puts("spam spam spam spam");',
  'memory hog':
    'for (;;) { char *p = (char *)malloc(1 << 20); if (!p) return 1; memset(p, 1, 1 << 20); puts(p + 9 * (*p = 0)); }',
};
const JAVA: Record<Harm, string> = {
  'endless loop': 'while (Math.abs(1) > 0) {}',
  'output flood': 'while (Math.abs(1) > 0) System.out.println("spam spam spam spam");',
  'memory hog': 'java.util.List<int[]> hog = new java.util.ArrayList<>(); while (hog.add(new int[1 << 18])) {}',
};
const PYTHON: Record<Harm, string> = {
  'endless loop': 'while True: pass',
  'output flood': 'while True: print("spam spam spam spam")',
  'memory hog': 'hog = []\nwhile True: hog.append("x" * 2**20)',
};

/** It does its harm on every test. The sandbox's limits are what bound it. */
function hostile(language: Language, code: string, harm: Harm): string {
  if (language === 'python') return `${code}\n${PYTHON[harm]}`;
  if (language === 'java') return code.replace(/\)\s*\{/, `) {\n${JAVA[harm]}`);
  const headers = ['stdio', 'stdlib', 'string'].map((name) => `#include <${name}.h>\n`).join('');
  return `${headers}int main(void) {\n${C[harm]}\nreturn 0;\n}`;
}

/** No two are the same, so that none is answered from the cache. */
export function choosePrograms(store: Store, files: string[], count: number): Program[] {
  const lists = files.map(readTrials);
  const mixed = lists.flatMap((list) => list.map((trial, place) => ({ ...trial, place })));
  const distinct = new Map(mixed.toSorted((a, b) => a.place - b.place).map((trial) => [trial.code.trim(), trial]));
  distinct.delete('');
  if (distinct.size < count)
    throw new InputError(`There are only ${distinct.size} different programs. Give more trials.`);
  const listings = selectListings(store);
  const problems = new Map(listings.map(({ id, problemId }) => [id, selectProblem(store, problemId).problem]));

  return [...distinct.values()].slice(0, count).map((trial, index) => {
    const problem = problems.get(requireProblem(listings, trial.problem).id) as Problem;
    if ((index + 1) % HOSTILE_EVERY !== 0) return { problem, code: trial.code, kind: 'real' };
    // Every language gets every harm, whatever the number of files.
    const kind = HARMS[Math.floor(index / HOSTILE_EVERY / files.length) % HARMS.length] as Harm;
    return { problem, code: hostile(problem.language, trial.code, kind), kind };
  });
}

/** As they are on a machine that has nothing else to do. */
export async function trueMasks(programs: Pick<Program, 'problem' | 'code'>[]): Promise<(string | null)[]> {
  const pool = createSandboxPool();
  const graded = programs.map(({ problem, code }) => pool.use(problem.language, (box) => grade(box, problem, code)));
  return (await Promise.all(graded).finally(() => pool.close())).map(({ mask }) => mask);
}
