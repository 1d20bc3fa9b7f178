import { type Grade, passesAll } from '../../../problem/index.js';
import type { Program } from '../../../program/index.js';
import type { RepairTask } from '../../search/task.js';
import { familyOf } from '../peer/family.js';
import { matchesWith } from '../peer/index.js';
import type { Propose } from '../proposer.js';
import { programIn } from './answer.js';

/** The language model's version of the program. It is asked once in a request, and later calls get the same answer. */
export async function askModel(task: RepairTask, program: Program, grade: Grade): Promise<Program | null> {
  const { problem, options, models } = task.givens;
  if (!task.uses('llm') || !passesAll(task.goal)) return null;
  const asking = models.llm({ problem, code: program.source, grade, hostedModel: options.hostedModel ?? null });
  const answer = await task.work.excusing(asking);
  return answer === null ? null : programIn(answer, program, problem);
}

/** Takes a model's program as one more peer: each difference from the student's is an edit of the student's text. */
export const proposeFromAnswer: Propose = async (context, suggest) => {
  const { task, program, grade } = context;
  const theirs = grade && (await askModel(task, program, grade));
  if (!theirs) return;
  const families = program.routines.flatMap((routine) => {
    const namesake = theirs.routines.find(({ name }) => name === routine.name);
    const matches = namesake ? matchesWith(context, routine, { program: theirs, routine: namesake }, false) : [];
    return matches.map(({ translation, alignment }) => familyOf(program, translation, alignment.differences));
  });
  const groups = families.flatMap(({ edits, groups }) => [edits, ...groups]);
  suggest.family(
    families.flatMap(({ edits }) => edits),
    groups,
    1,
  );
};
