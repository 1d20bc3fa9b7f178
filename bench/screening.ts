import {
  DEFAULT_SEARCH,
  Ingredients,
  type Proposal,
  ProposalQueue,
  proposeFromHistory,
  proposeMutations,
  proposePeerEdits,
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
function proposeEdits({ task, program, newVariables }: Screener, count: number): Proposal[] {
  const queue = new ProposalQueue(task);
  const ingredients = new Ingredients();
  const edits: Proposal[] = [];
  for (let round = 0; round < 2 && edits.length < count; round++) {
    const context = { program, problem: task.problem, index: task.index, newVariables, ingredients, round };
    proposePeerEdits(context, queue.suggestionsFrom('peer'));
    proposeFromHistory(context, queue.suggestionsFrom('history'));
    proposeMutations(context, queue.suggestionsFrom('mutation'));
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
    const task = new RepairTask(sandbox, problem, index, code, DEFAULT_SEARCH, Number.POSITIVE_INFINITY);
    const screener = new Screener(task, parse(problem.language, code));
    const edits = proposeEdits(screener, count);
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
