/** When the search has no small fix, a language model is asked. Its answer is only one more guess to shrink and run. */
import type { Splice } from '../../../sandboxes/sandbox.js';
import { applySplices } from '../../../sandboxes/splice.js';
import { type Grade, grade } from '../../problem/index.js';
import { type Program, parseIfSound } from '../../program/index.js';
import type { Mended } from '../compile/mend.js';
import { askModel } from '../proposers/language-model/index.js';
import { inOwnLayout, tokenChanges } from './own-layout.js';
import { polish } from './polish.js';
import { Screener } from './screener.js';
import { Search, smallCost } from './search.js';
import type { RepairTask } from './task.js';
import type { Verifier } from './verifier.js';

/** The share of a budget that is given anew for shrinking an answer, since the search has used up the first. */
const SHRINKING_SHARE = 0.4;
/** Each costs a compilation to undo. An answer with more is no small mend. */
const MAX_MENDING_CHANGES = 12;

/** The task from the moment that an answer has come. */
function afterAnswer(task: RepairTask): RepairTask {
  return task.within(SHRINKING_SHARE * task.budget);
}

/** The model's text, with what it changed outside functions too, if it passes the extra tests as well. */
async function wholeFix(task: RepairTask, own: Program, theirs: Program): Promise<string | null> {
  const { language, source } = own;
  // The first keeps more of the student's spacing, but in Python it may break the blocks.
  for (const text of [applySplices(source, tokenChanges(task.grammar, source, theirs.source)), theirs.source]) {
    const program = parseIfSound(language, inOwnLayout(task.grammar, source, text));
    const [runs] = program ? await new Screener(task, program).screen([[]], task.everyTest) : [];
    if (program && runs?.every((run, test) => task.credit(test, run) === 1)) return polish(task, own, program.source);
  }
  return null;
}

/** Offers the verifier what the model's answer holds. */
export async function offerModelFixes(verifier: Verifier): Promise<void> {
  const { program } = verifier;
  const theirs = await askModel(verifier.task, program, verifier.grade);
  if (!theirs) return;
  const task = afterAnswer(verifier.task);
  await new Search(task, verifier, program).runLastStage();
  if (await verifier.confirmWithin(smallCost(task), task.deadline)) return;
  const code = await wholeFix(task, program, theirs);
  if (code !== null)
    verifier.offerProgram({ code, cost: task.costOf(code), proposer: 'llm', rule: null, rough: false });
}

/** Of a model's fix for a program that does not compile, only the changes that make it compile. */
export async function mendByModel(task: RepairTask, program: Program, graded: Grade): Promise<Mended | null> {
  const { sandbox, problem, grammar, code: original } = task;
  const theirs = await askModel(task, program, graded);
  const fix = theirs && (await wholeFix(afterAnswer(task), program, theirs));
  if (!fix) return null;
  let changes: Splice[] = tokenChanges(grammar, original, fix);
  if (changes.length > MAX_MENDING_CHANGES || task.isRewrite({ code: fix, cost: task.costOf(fix) })) return null;

  let mended: Mended = { code: fix, grade: await grade(sandbox, problem, fix) };
  for (const change of changes.length > 1 ? changes : []) {
    const fewer = changes.filter((other) => other !== change);
    const code = inOwnLayout(grammar, original, applySplices(original, fewer));
    const tried = await grade(sandbox, problem, code);
    if (tried.mask !== null) [changes, mended] = [fewer, { code, grade: tried }];
  }
  return mended;
}
