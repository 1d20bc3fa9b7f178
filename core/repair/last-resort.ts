/** When the search has no small fix, a language model is asked. Its answer is only one more guess to shrink and run. */
import type { Splice } from '../../sandboxes/sandbox.js';
import { applySplices } from '../../sandboxes/splice.js';
import type { Mended } from '../compile/mend.js';
import { type Grade, grade } from '../grading/grade.js';
import { passesAll } from '../grading/mask.js';
import { programIn } from '../proposers/llm/answer.js';
import { proposeDifferences } from '../proposers/llm/index.js';
import { type Program, parseIfSound } from '../syntax/program.js';
import { Bench } from './bench.js';
import type { Job } from './job.js';
import { inOwnLayout, tokenChanges } from './own-layout.js';
import { polish } from './polish.js';
import { Search, smallCost } from './search.js';
import type { Verifier } from './verifier.js';

/** The share of a budget that is given anew for shrinking an answer, since the search has used up the first. */
const SHRINKING_SHARE = 0.4;
/** Each costs a compilation to undo. An answer with more is no small mend. */
const MAX_MENDING_CHANGES = 12;

async function askModel(job: Job, program: Program, graded: Grade): Promise<Program | null> {
  const { problem, options } = job;
  if (!job.uses('llm') || !passesAll(job.goal)) return null;
  const hostedModel = options.hostedModel ?? null;
  const answer = await job.models.llm({ problem, code: program.source, grade: graded, hostedModel });
  if (answer === null) return null;
  job.deadline = performance.now() + SHRINKING_SHARE * 1000 * options.budgetSeconds * job.effort.patience;
  return programIn(answer, program, problem);
}

/** The model's text, with what it changed outside functions too, if it passes the extra tests as well. */
async function wholeFix(job: Job, { language, source }: Program, theirs: Program): Promise<string | null> {
  // The first keeps more of the student's spacing, but in Python it may break the blocks.
  for (const text of [applySplices(source, tokenChanges(job.grammar, source, theirs.source)), theirs.source]) {
    const program = parseIfSound(language, inOwnLayout(job.grammar, source, text));
    const [runs] = program ? await new Bench(job, program).screen([[]], job.everyTest) : [];
    if (program && runs?.every((run, test) => job.credit(test, run) === 1)) return polish(job, program.source);
  }
  return null;
}

/** Offers the verifier what the model's answer holds. */
export async function offerModelFixes(job: Job, verifier: Verifier, program: Program, graded: Grade): Promise<void> {
  const theirs = await askModel(job, program, graded);
  if (!theirs) return;
  await new Search(job, verifier, program).follow('llm', proposeDifferences(theirs));
  if (await verifier.confirmWithin(smallCost(job))) return;
  const code = await wholeFix(job, program, theirs);
  if (code !== null) verifier.offerProgram({ code, cost: job.costOf(code), proposer: 'llm', rough: false });
}

/** Of a model's fix for a program that does not compile, only the changes that make it compile. */
export async function mendByModel(job: Job, program: Program, graded: Grade): Promise<Mended | null> {
  const { sandbox, problem, grammar, code: original } = job;
  const theirs = await askModel(job, program, graded);
  const fix = theirs && (await wholeFix(job, program, theirs));
  if (!fix) return null;
  let changes: Splice[] = tokenChanges(grammar, original, fix);
  if (changes.length > MAX_MENDING_CHANGES || job.isRewrite({ code: fix, cost: job.costOf(fix) })) return null;

  let mended: Mended = { code: fix, grade: await grade(sandbox, problem, fix) };
  for (const change of changes.length > 1 ? changes : []) {
    const fewer = changes.filter((other) => other !== change);
    const code = inOwnLayout(grammar, original, applySplices(original, fewer));
    const tried = await grade(sandbox, problem, code);
    if (tried.mask !== null) [changes, mended] = [fewer, { code, grade: tried }];
  }
  return mended;
}
