import type { Problem } from '../core/course/problem.js';
import { proposeFromHistory } from '../core/proposers/history/index.js';
import { Ingredients } from '../core/proposers/ingredients.js';
import { proposeMutations } from '../core/proposers/mutation/index.js';
import { proposePeerEdits } from '../core/proposers/peer/index.js';
import { Bench } from '../core/repair/bench.js';
import { Job } from '../core/repair/job.js';
import { Pool, type Proposal } from '../core/repair/pool.js';
import { DEFAULT_SEARCH } from '../core/repair/repair.js';
import type { RepairIndex } from '../core/repair/repair-index.js';
import { parse } from '../core/syntax/program.js';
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
function proposeEdits({ job, program, newVariables }: Bench, count: number): Proposal[] {
  const pool = new Pool(job);
  const ingredients = new Ingredients();
  const edits: Proposal[] = [];
  for (let round = 0; round < 2 && edits.length < count; round++) {
    const context = { program, problem: job.problem, index: job.index, newVariables, ingredients, round };
    proposePeerEdits(context, pool.suggestionsFrom('peer'));
    proposeFromHistory(context, pool.suggestionsFrom('history'));
    proposeMutations(context, pool.suggestionsFrom('mutation'));
    edits.push(...pool.take(count - edits.length, Number.POSITIVE_INFINITY));
  }
  return edits;
}

/** For each edit whether it passes every test, or null if it does not compile. */
async function judge(bench: Bench, edits: Proposal[]): Promise<(boolean | null)[]> {
  const { job } = bench;
  const batches = Array.from({ length: Math.ceil(edits.length / BATCH) }, (_, i) =>
    edits.slice(i * BATCH, (i + 1) * BATCH).map((edit) => [edit]),
  );
  const results = await inTurn(batches, (batch) => bench.screen(batch, job.official));
  return results.flat().map((runs) => runs?.every((run, test) => job.credit(test, run) === 1) ?? null);
}

/** Runs single edits of a program, each on all the problem's tests, in a sandbox that has compiled none of them. */
export function screenEdits(problem: Problem, index: RepairIndex, code: string, count: number): Promise<Screened> {
  return inFreshSandbox(problem.language, async (sandbox, startMs) => {
    const job = new Job(sandbox, problem, index, code, DEFAULT_SEARCH, Number.POSITIVE_INFINITY);
    const bench = new Bench(job, parse(problem.language, code));
    const edits = proposeEdits(bench, count);
    bench.declareNewVariables();
    const { value: verdicts, ms } = await timed(() => judge(bench, edits));
    return {
      candidates: edits.length,
      compiled: verdicts.filter((verdict) => verdict !== null).length,
      passing: verdicts.filter(Boolean).length,
      ms: startMs + ms,
    };
  });
}
