/** When the search has no small fix, a language model is asked. Its answer is only one more guess to shrink and run. */
import type { Splice } from '../../../sandboxes/sandbox.js';
import { applySplices } from '../../../sandboxes/splice.js';
import { type Grade, grade, passesAll } from '../../problem/index.js';
import { type Program, parseIfSound } from '../../program/index.js';
import type { Mended } from '../compile/mend.js';
import { programIn } from '../proposers/language-model/answer.js';
import { proposeDifferences } from '../proposers/language-model/index.js';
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

async function askModel(task: RepairTask, program: Program, graded: Grade): Promise<Program | null> {
  const { problem, options } = task;
  if (!task.uses('llm') || !passesAll(task.goal)) return null;
  const hostedModel = options.hostedModel ?? null;
  const answer = await task.models.llm({ problem, code: program.source, grade: graded, hostedModel });
  if (answer === null) return null;
  task.deadline = performance.now() + SHRINKING_SHARE * 1000 * options.budgetSeconds * task.effort.patience;
  return programIn(answer, program, problem);
}

/** The model's text, with what it changed outside functions too, if it passes the extra tests as well. */
async function wholeFix(task: RepairTask, { language, source }: Program, theirs: Program): Promise<string | null> {
  // The first keeps more of the student's spacing, but in Python it may break the blocks.
  for (const text of [applySplices(source, tokenChanges(task.grammar, source, theirs.source)), theirs.source]) {
    const program = parseIfSound(language, inOwnLayout(task.grammar, source, text));
    const [runs] = program ? await new Screener(task, program).screen([[]], task.everyTest) : [];
    if (program && runs?.every((run, test) => task.credit(test, run) === 1)) return polish(task, program.source);
  }
  return null;
}

/** Offers the verifier what the model's answer holds. */
export async function offerModelFixes(
  task: RepairTask,
  verifier: Verifier,
  program: Program,
  graded: Grade,
): Promise<void> {
  const theirs = await askModel(task, program, graded);
  if (!theirs) return;
  await new Search(task, verifier, program).follow('llm', proposeDifferences(theirs));
  if (await verifier.confirmWithin(smallCost(task))) return;
  const code = await wholeFix(task, program, theirs);
  if (code !== null) verifier.offerProgram({ code, cost: task.costOf(code), proposer: 'llm', rough: false });
}

/** Of a model's fix for a program that does not compile, only the changes that make it compile. */
export async function mendByModel(task: RepairTask, program: Program, graded: Grade): Promise<Mended | null> {
  const { sandbox, problem, grammar, code: original } = task;
  const theirs = await askModel(task, program, graded);
  const fix = theirs && (await wholeFix(task, program, theirs));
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
