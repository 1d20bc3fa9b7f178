/** Small synthetic problems, and a whole request run on them in the real sandbox. */
import { openSandbox } from '../../../sandboxes/index.js';
import type { Language, Sandbox } from '../../../sandboxes/sandbox.js';
import type { Attempt, Problem } from '../../course/problem.js';
import { analyse } from '../analyse.js';
import { type Analysis, PROPOSERS, type ProposerName } from '../repair.js';
import { buildIndex, type RepairIndex } from '../repair-index.js';

export interface Exercise {
  problem: Problem;
  index: RepairIndex;
}

async function inSandbox<T>(language: Language, work: (sandbox: Sandbox) => Promise<T>): Promise<T> {
  const sandbox = await openSandbox(language);
  return work(sandbox).finally(() => sandbox.close());
}

/** The first test is public. */
export function problemOf(
  language: Language,
  kind: 'call' | 'stdin',
  reference: string,
  tests: [string, string][],
  more: Partial<Problem> = {},
): Problem {
  return {
    id: 'sample',
    title: 'Sample',
    aliases: [],
    language,
    statement: '',
    reference,
    settings: { flags: [], prelude: '', cpuMs: 500 },
    compare: 'exact',
    forbid: [],
    tests: tests.map(([text, expected], i) => ({
      name: String(i + 1),
      public: i === 0,
      input: { kind, text },
      expected,
    })),
    ...more,
  };
}

export async function exerciseOf(problem: Problem, history: Attempt[] = []): Promise<Exercise> {
  return { problem, index: await inSandbox(problem.language, (sandbox) => buildIndex(sandbox, problem, history)) };
}

/** The budget is one that no machine reaches: the search stops because it has found a small fix, or has nothing left. */
export function request(
  { problem, index }: Exercise,
  code: string,
  proposers: readonly ProposerName[] = PROPOSERS,
): Promise<Analysis> {
  const options = { proposers, budgetSeconds: 100 };
  return inSandbox(problem.language, (sandbox) => analyse({ sandbox, problem, index, code, options }));
}
