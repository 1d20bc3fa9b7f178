/** How well a distance tells similar edits, those with the same masks before and after, from the problem's others. */
import type { Mask } from '../../../problem/index.js';

type Transition = Record<'before' | 'after', { mask: Mask }>;

interface Pair {
  distance: number;
  /** Each edit counts once as the first of a similar pair and once of a dissimilar one, however many it has. */
  weight: number;
  similar: boolean;
}

function pairsFrom<Edit extends Transition>(
  first: Edit,
  edits: readonly Edit[],
  apart: (a: Edit, b: Edit) => number,
): Pair[] {
  const others = edits.filter((edit) => edit !== first);
  const isSimilar = ({ before, after }: Edit) => before.mask === first.before.mask && after.mask === first.after.mask;
  const alike = others.filter(isSimilar).length;
  if (alike === 0 || alike === others.length) return [];
  return others.map((second) => {
    const similar = isSimilar(second);
    return { distance: apart(first, second), similar, weight: 1 / (similar ? alike : others.length - alike) };
  });
}

/**
 * The area under the ROC curve: the chance that a similar pair is nearer than a dissimilar one. `problems` holds the
 * edits of each, since a pair across problems is too easy to tell apart. Null if there is no pair of each kind.
 */
export function separation<Edit extends Transition>(
  problems: readonly (readonly Edit[])[],
  apart: (a: Edit, b: Edit) => number,
): number | null {
  const pairs = problems.flatMap((edits) => edits.flatMap((first) => pairsFrom(first, edits, apart)));
  if (pairs.length === 0) return null;
  const byDistance = new Map<number, { similar: number; other: number }>();
  for (const { distance, weight, similar } of pairs.sort((a, b) => a.distance - b.distance)) {
    const tied = byDistance.get(distance) ?? { similar: 0, other: 0 };
    tied[similar ? 'similar' : 'other'] += weight;
    byDistance.set(distance, tied);
  }
  let [nearer, area] = [0, 0];
  for (const { similar, other } of byDistance.values()) {
    area += other * (nearer + similar / 2);
    nearer += similar;
  }
  return area / nearer ** 2;
}
