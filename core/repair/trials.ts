import { iterativeTrials, singlePass } from '../proposers/ccm/trials.js';
import { transcribe } from '../symbols/transcript.js';
import type { Program } from '../syntax/program.js';
import { parsesCleanly } from '../syntax/tree.js';
import { Bench } from './bench.js';
import { editBetween } from './hunks.js';
import type { Job } from './job.js';
import { inOwnLayout } from './own-layout.js';
import type { Offer } from './verifier.js';

/** The first of the model's trial programs that passes, taken whole: the search neither combines nor shrinks them. */
export async function firstPassingTrial(job: Job, program: Program): Promise<Offer | undefined> {
  const trialsOf = job.options.ccm === 'published' ? iterativeTrials : singlePass;
  const trials = (await job.models.ccm((model) => trialsOf(model, transcribe(program)))) ?? [];
  const programs = [...new Set(trials)].filter((code) => parsesCleanly(program.grammar, code));
  const results = await new Bench(job, program).screen(
    programs.map((code) => [editBetween(program.source, code)]),
    job.everyTest,
  );
  const passing = programs.find((_, i) => results[i]?.every((run, test) => job.credit(test, run) === 1));
  if (passing === undefined) return undefined;
  const code = inOwnLayout(job.grammar, job.code, passing);
  return { code, cost: job.costOf(code), proposer: 'ccm', rough: false };
}
