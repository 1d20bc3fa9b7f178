import { DEFAULT_SEARCH } from '../core/common/index.js';
import {
  Ingredients,
  NO_MODELS,
  PROPOSER_LIST,
  type Proposal,
  ProposalQueue,
  type RepairIndex,
  RepairTask,
  Screener,
} from '../core/diagnosis/index.js';
import type { Problem } from '../core/problem/index.js';
import { parse } from '../core/program/index.js';
import { inFreshSandbox } from './course.js';
import { inTurn, timed } from './measure.js';

/** Candidates in one call to the sandbox: about what a round of the search sends. */
const BATCH = 500;

export interface Screened {
  candidates: number;
  compiled: number;
  /** Those that pass every test. */
  passing: number;
  /** The sandbox's start, compilation, runs and comparison. Not proposing, which the naive way would need too. */
  ms: number;
}

/** The likeliest distinct edits. As in a search, the proposers are asked to try harder if the first ones run out. */
async function proposeEdits({ task, program, newVariables }: Screener, count: number): Promise<Proposal[]> {
  const queue = new ProposalQueue(task, program);
  const edits: Proposal[] = [];
  const { problem, index, givens } = task;
  const context = {
    task,
    problem,
    index,
    program,
    routines: program.routines,
    newVariables,
    ingredients: new Ingredients(),
  };
  for (let round = 0; round < 2 && edits.length < count; round++) {
    for (const proposer of givens.proposers.filter(({ stage }) => stage === 'main')) {
      await queue.collect(proposer, { ...context, round, grade: null, mask: '', runs: [], run: async () => null });
    }
    edits.push(...queue.take(count - edits.length, Number.POSITIVE_INFINITY));
  }
  return edits;
}

/** For each edit whether it passes every test, or null if it does not compile. */
async function judge(screener: Screener, edits: Proposal[]): Promise<(boolean | null)[]> {
  const { task } = screener;
  const batches = Array.from({ length: Math.ceil(edits.length / BATCH) }, (_, i) =>
    edits.slice(i * BATCH, (i + 1) * BATCH).map((edit) => [edit]),
  );
  const results = await inTurn(batches, (batch) => screener.screen(batch, task.official));
  return results.flat().map((runs) => runs?.every((run, test) => task.credit(test, run) === 1) ?? null);
}

/** Runs single edits of a program, each on all the problem's tests, in a sandbox that has compiled none of them. */
export function screenEdits(problem: Problem, index: RepairIndex, code: string, count: number): Promise<Screened> {
  return inFreshSandbox(problem.language, async (sandbox, startMs) => {
    const task = new RepairTask({
      sandbox,
      problem,
      index,
      code,
      options: DEFAULT_SEARCH,
      models: NO_MODELS,
      proposers: PROPOSER_LIST,
      deadline: Number.POSITIVE_INFINITY,
    });
    const screener = new Screener(task, parse(problem.language, code));
    const edits = await proposeEdits(screener, count);
    screener.declareNewVariables();
    const { value: verdicts, ms } = await timed(() => judge(screener, edits));
    return {
      candidates: edits.length,
      compiled: verdicts.filter((verdict) => verdict !== null).length,
      passing: verdicts.filter(Boolean).length,
      ms: startMs + ms,
    };
  });
}
