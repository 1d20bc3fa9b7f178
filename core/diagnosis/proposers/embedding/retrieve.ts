/** Chooses the past edits to learn from. */
import type { BankedEdit } from '../../../../models/embedding/bank.js';
import { apart, meanOf, plus, type Vector } from '../../../../models/embedding/vectors.js';
import { differing, type Mask } from '../../../problem/index.js';

/** Where a program stands, and where it should go. */
export interface Move {
  vector: Vector;
  mask: Mask;
  wanted: Mask;
}

/** What a test that differs costs, before and after, beside the mean distance between two programs. */
const PER_TEST = { before: 0.1, after: 1 };

function gapOf({ mask, wanted }: Move, { before, after }: BankedEdit): number {
  return PER_TEST.before * differing(mask, before.mask) + PER_TEST.after * differing(wanted, after.mask);
}

/** The edits with this transition, or else with the nearest ones. */
export function nearestTransition(edits: readonly BankedEdit[], move: Move): BankedEdit[] {
  const least = Math.min(...edits.map((edit) => gapOf(move, edit)));
  return edits.filter((edit) => gapOf(move, edit) === least);
}

/**
 * Best first, no two with the same result. The transition's mean embedding says where the program should land, and
 * an edit ranks by how near to that it ended, as well as by its own transition.
 */
export function retrieve(edits: readonly BankedEdit[], move: Move, count: number): BankedEdit[] {
  const landing = plus(move.vector, meanOf(nearestTransition(edits, move).map(({ embedding }) => embedding)));
  const distances = edits.map(({ after }) => apart(landing, after.vector));
  const usual = distances.reduce((sum, distance) => sum + distance) / distances.length || 1;
  const ranked = edits
    .map((edit, i) => ({ edit, cost: gapOf(move, edit) + (distances[i] as number) / usual }))
    .sort((a, b) => a.cost - b.cost);
  const chosen: BankedEdit[] = [];
  for (const { edit } of ranked) {
    if (chosen.some(({ after }) => apart(after.vector, edit.after.vector) === 0)) continue;
    if (chosen.push(edit) === count) break;
  }
  return chosen;
}
