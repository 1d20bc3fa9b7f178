/**
 * An edit that reshapes a block makes a variant of the whole block. Tried with each of a hundred further edits, it would
 * have the block compiled a hundred times. So it is pinned: made once in a schema of its own, which switches the others.
 */
import { append, sum } from '../collections.js';
import type { Base, Span, Splice } from '../sandbox.js';
import type { Plan } from './plan.js';
import { COMMENT } from './shape.js';

export interface Planned {
  splices: readonly Splice[];
  plan: Plan;
}

/** Characters. A shorter variant is a statement or two, and not worth saving. */
const BULKY = 150;
const COMMENTS = new RegExp(COMMENT, 'g');

/** The characters that the plan has compiled for this candidate alone. */
function bulkOf({ source }: Base, { fixed, variants }: Plan): number {
  if (fixed.length > 0) return source.length;
  return sum(variants.map(({ text }) => (text.length > BULKY ? text.length : 0)));
}

/** What stands next to a splice may be governed by it, as by a new `if (x)` or `else`. */
function touches(source: string, a: Span, b: Span): boolean {
  return source.slice(Math.min(a.end, b.end), Math.max(a.start, b.start)).replace(COMMENTS, '').trim() === '';
}

export function createPinner(base: Base, planOf: (splices: readonly Splice[]) => Plan, worthChars: number) {
  /** By the splices' text. A candidate that comes back for more tests must find the program that it had. */
  const pinned = new Map<string, Plan>();
  const keyOf = ({ splices }: Planned) => splices.map(({ start, end, text }) => `${start} ${end} ${text}`).join('\0');
  const bulk = (some: Planned[]) => sum(some.map(({ plan }) => bulkOf(base, plan)));

  function pin(sharers: Planned[]): void {
    const fixed =
      sharers[0]?.splices.filter((splice) => sharers.every(({ splices }) => splices.includes(splice))) ?? [];
    for (const candidate of sharers) {
      const rest = planOf(candidate.splices.filter((splice) => !fixed.includes(splice)));
      const isApart = rest.variants.every(({ place }) => fixed.every((splice) => !touches(base.source, place, splice)));
      if (!isApart || rest.fixed.length > 0) continue;
      candidate.plan = { fixed, variants: rest.variants };
      pinned.set(keyOf(candidate), candidate.plan);
    }
  }

  /** Gives a better plan to those of the candidates that share a bulky edit. */
  return (candidates: Planned[]): void => {
    const bySplice = new Map<Splice, Planned[]>();
    for (const candidate of candidates.filter(({ plan }) => bulkOf(base, plan) > 0)) {
      const known = pinned.get(keyOf(candidate));
      if (known) candidate.plan = known;
      else for (const splice of candidate.splices) append(bySplice, splice, candidate);
    }
    const seen = new Set<Planned>();
    for (const all of [...bySplice.values()].sort((a, b) => b.length - a.length)) {
      const sharers = all.filter((candidate) => !seen.has(candidate));
      if (bulk(sharers) < worthChars + 2 * base.source.length) continue;
      for (const candidate of sharers) seen.add(candidate);
      pin(sharers);
    }
  };
}
