import { type Program, parsesCleanly, transcribe } from '../../program/index.js';
import { editBetween } from '../search/hunks.js';
import type { Offer } from '../search/offer.js';
import { inOwnLayout } from '../search/own-layout.js';
import { Screener } from '../search/screener.js';
import type { RepairTask } from '../search/task.js';
import { iterativeTrials, singlePass } from './ccm-trials.js';

/** The first of the model's trial programs that passes, taken whole: the search neither combines nor shrinks them. */
export async function firstPassingTrial(task: RepairTask, program: Program): Promise<Offer | undefined> {
  const trialsOf = task.givens.options.ccm === 'published' ? iterativeTrials : singlePass;
  const trials = (await task.givens.models.ccm((model) => trialsOf(model, transcribe(program)))) ?? [];
  const programs = [...new Set(trials)].filter((code) => parsesCleanly(program.grammar, code));
  const results = await new Screener(task, program).screen(
    programs.map((code) => [editBetween(program.source, code)]),
    task.everyTest,
  );
  const passing = programs.find((_, i) => results[i]?.every((run, test) => task.credit(test, run) === 1));
  if (passing === undefined) return undefined;
  const code = inOwnLayout(task.grammar, task.code, passing);
  return { code, cost: task.costOf(code), proposer: 'ccm', rule: null, rough: false };
}
