import type { Propose } from './proposer.js';

/** The edits that come with the evidence. They are of the student's own text, so fit no other program. */
export const proposeMends: Propose = async ({ task, program }, suggest) => {
  for (const { cause, certain, mends } of program.source === task.code ? task.clues : []) {
    for (const [rank, mend] of mends.entries()) suggest.under(cause).edit((certain ? 4 : 1) / (1 + rank), () => mend);
  }
};
