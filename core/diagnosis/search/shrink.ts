import { type Candidate, candidateOf, failing, identityOf, runOn, score, spread } from './candidate.js';
import type { Proposal } from './proposal-queue.js';
import type { Screener } from './screener.js';

/** A candidate being shrunk, with the groups of its edits that only work together. */
export interface Shrinking {
  best: Candidate;
  groups: Proposal[][];
}

const MAX_ROUNDS = 3;

/**
 * Takes out every edit that the candidates can do without. All are shrunk side by side, since a round costs about the
 * same however many it holds. Gives back every candidate that was scored on the way.
 */
export async function shrink(screener: Screener, original: Candidate, all: Shrinking[]): Promise<Candidate[]> {
  const seen: Candidate[] = [];
  let live = all;
  for (let round = 0; round < MAX_ROUNDS && live.length > 0; round++) {
    const singly = await survivors(screener, original, live, removals);
    const jointly = await survivors(screener, original, live, (each) => accumulated(each.best, singly.get(each) ?? []));
    live = live.filter((each) => {
      const smaller = [...(singly.get(each) ?? []), ...(jointly.get(each) ?? [])];
      seen.push(...smaller);
      const [next] = smaller.sort((a, b) => b.score - a.score || a.cost - b.cost);
      if (next) each.best = next;
      return next && next.edits.length > 1;
    });
  }
  return seen;
}

function removals({ best, groups }: Shrinking): Proposal[][] {
  const { edits } = best;
  const neighbours = edits.slice(1).map((edit, i) => [edits[i] as Proposal, edit]);
  const halves = [edits.slice(0, edits.length / 2), edits.slice(edits.length / 2)];
  return [...edits.map((edit) => [edit]), ...groups, ...neighbours, ...halves].map((gone) =>
    edits.filter((edit) => !gone.includes(edit)),
  );
}

/** Removals that each did no harm, made together: the largest, the largest two, and so on. */
function accumulated(best: Candidate, harmless: Candidate[]): Proposal[][] {
  let left = best.edits;
  return harmless
    .toSorted((a, b) => b.score - a.score || a.cost - b.cost)
    .map(({ edits }) => {
      left = left.filter((edit) => edits.includes(edit));
      return left;
    })
    .slice(1);
}

/** Of each candidate's smaller versions, those that do at least as well. */
async function survivors(
  screener: Screener,
  original: Candidate,
  live: Shrinking[],
  versions: (each: Shrinking) => Proposal[][],
): Promise<Map<Shrinking, Candidate[]>> {
  const owners = new Map<Candidate, Shrinking>();
  for (const each of live) {
    const distinct = new Map(versions(each).map((edits) => [identityOf(edits), edits]));
    for (const edits of distinct.values()) {
      if (edits.length > 0 && edits.length < each.best.edits.length) owners.set(candidateOf(edits), each);
    }
  }
  const parentOf = (candidate: Candidate): Candidate => (owners.get(candidate) as Shrinking).best;
  const probes = spread(
    failing(original).filter((test) => screener.task.active.includes(test)),
    3,
  );
  const probed = await runOn(screener, [...owners.keys()], probes);
  const kept = probed.filter((each) =>
    probes.every((test) => (each.credits[test] ?? 0) >= (parentOf(each).credits[test] ?? 0)),
  );
  const result = new Map<Shrinking, Candidate[]>(live.map((each) => [each, []]));
  for (const candidate of await score(screener, kept, probes)) {
    if (candidate.score >= parentOf(candidate).score) result.get(owners.get(candidate) as Shrinking)?.push(candidate);
  }
  return result;
}
