import { type Program, parsesCleanly, transcribe } from '../../program/index.js';
import { iterativeTrials, singlePass } from '../proposers/ccm/trials.js';
import { editBetween } from './hunks.js';
import { inOwnLayout } from './own-layout.js';
import { Screener } from './screener.js';
import type { RepairTask } from './task.js';
import type { Offer } from './verifier.js';

/** The first of the model's trial programs that passes, taken whole: the search neither combines nor shrinks them. */
export async function firstPassingTrial(task: RepairTask, program: Program): Promise<Offer | undefined> {
  const trialsOf = task.options.ccm === 'published' ? iterativeTrials : singlePass;
  const trials = (await task.models.ccm((model) => trialsOf(model, transcribe(program)))) ?? [];
  const programs = [...new Set(trials)].filter((code) => parsesCleanly(program.grammar, code));
  const results = await new Screener(task, program).screen(
    programs.map((code) => [editBetween(program.source, code)]),
    task.everyTest,
  );
  const passing = programs.find((_, i) => results[i]?.every((run, test) => task.credit(test, run) === 1));
  if (passing === undefined) return undefined;
  const code = inOwnLayout(task.grammar, task.code, passing);
  return { code, cost: task.costOf(code), proposer: 'ccm', rough: false };
}
