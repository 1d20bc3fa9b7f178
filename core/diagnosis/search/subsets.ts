import { candidateOf } from './candidate.js';
import type { Family, Proposal } from './proposal-queue.js';

/** Edits of a family beyond which its triples are too many to be worth listing. */
const MAX_FOR_TRIPLES = 12;

/** A family's groups, and its edits and groups two or three at a time, that cost less than the bound. */
export function smallSubsets({ edits, groups }: Family, bound: number): Proposal[][] {
  const cheap = (part: Proposal[]): boolean => candidateOf(part).cost < bound;
  const parts = [...edits.map((edit) => [edit]), ...groups].filter(cheap).slice(0, 40);
  const union = (...some: Proposal[][]): Proposal[] => edits.filter((edit) => some.some((part) => part.includes(edit)));
  const subsets = [...groups];
  parts.forEach((first, i) => {
    parts.slice(i + 1).forEach((second, j) => {
      subsets.push(union(first, second));
      if (parts.length <= MAX_FOR_TRIPLES)
        for (const third of parts.slice(i + j + 2)) subsets.push(union(first, second, third));
    });
  });
  return subsets.filter(cheap);
}
