/** Small synthetic problems, and a whole request run on them in the real sandbox. */
import { openSandbox } from '../../../../sandboxes/index.js';
import type { Language, Sandbox } from '../../../../sandboxes/sandbox.js';
import { DEFAULT_SEARCH, PROPOSERS, type ProposerName } from '../../../common/search-options.js';
import { passesAll } from '../../../problem/grading/mask.js';
import type { Attempt, Problem } from '../../../problem/problem.js';
import { loadLanguage } from '../../../program/syntax/program.js';
import { problemOf } from '../../../testing/problems.js';
import { diagnose } from '../../diagnose.js';
import type { Diagnosis } from '../../diagnosis.js';
import { buildLibrary } from '../../proposers/peer/library.js';
import { buildIndex, type RepairIndex } from '../repair-index.js';

export interface Exercise {
  problem: Problem;
  index: RepairIndex;
}

async function inSandbox<T>(language: Language, work: (sandbox: Sandbox) => Promise<T>): Promise<T> {
  const sandbox = await openSandbox(language);
  return work(sandbox).finally(() => sandbox.close());
}

/** Outputs must match exactly, and only the first test is public. */
export function strictProblemOf(
  language: Language,
  kind: 'call' | 'stdin',
  reference: string,
  tests: [string, string][],
  more: Partial<Problem> = {},
): Problem {
  const plain = problemOf(language, kind, tests, { reference });
  return { ...plain, compare: 'exact', tests: plain.tests.map((test, i) => ({ ...test, public: i === 0 })), ...more };
}

export async function exerciseOf(problem: Problem, history: Attempt[] = []): Promise<Exercise> {
  return { problem, index: await inSandbox(problem.language, (sandbox) => buildIndex(sandbox, problem, history)) };
}

/** What the index learns from a history, without the seconds that deriving its extra tests again would take. */
export async function withHistory({ problem, index }: Exercise, history: Attempt[]): Promise<Exercise> {
  const { patterns, transitions } = (await exerciseOf({ ...problem, reference: '' }, history)).index;
  const correct = history.filter(({ mask }) => passesAll(mask)).map(({ code }) => code);
  return { problem, index: { ...index, patterns, transitions, library: buildLibrary(problem, correct) } };
}

/** With no extra tests, which would reject most fixes that fit one test before any other check saw them. */
export async function unguarded(problem: Problem, peers: string[] = []): Promise<Exercise> {
  await loadLanguage(problem.language);
  const [library, stepLimits] = [buildLibrary(problem, peers), problem.tests.map(() => 99_999)];
  return { problem, index: { library, stepLimits, patterns: [], transitions: [], extraTests: [], vouched: false } };
}

/** By default the budget is one that no machine reaches: the search stops because it has found a small fix, or has nothing left. */
export function request(
  { problem, index }: Exercise,
  code: string,
  proposers: readonly ProposerName[] = PROPOSERS,
  budgetSeconds = 100,
): Promise<Diagnosis> {
  const options = { ...DEFAULT_SEARCH, proposers, budgetSeconds };
  return inSandbox(problem.language, (sandbox) => diagnose({ sandbox, problem, index, code, options }));
}
