import { factsOf, subjectOf } from '../../evidence/facts/index.js';
import type { Context, Suggestions } from '../proposer.js';

/** The guesses that come with plain facts. In a program that the search has made, their mends are new too. */
export function mendFacts({ program, problem, task }: Context, suggest: Suggestions): void {
  for (const { cause, certain, mends = [], guesses = [] } of factsOf(subjectOf(program, problem, null))) {
    for (const edit of [...(program.source === task.code ? [] : mends), ...guesses]) {
      if (edit) suggest.under(cause).edit(certain ? 2 : 0.8, () => edit);
    }
  }
}
