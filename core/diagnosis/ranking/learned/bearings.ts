/**
 * Whether each change heads towards programs that its author might end with: the nearest correct ones, and the other
 * fixes that the search found. A change that many of those contain is likely to be in the author's own too.
 */
import { distance } from 'fastest-levenshtein';
import type { Node, Program } from '../../../program/index.js';
import { anonymous } from '../../proposers/peer/fingerprint.js';
import { type Library, nearestPeers } from '../../proposers/peer/library.js';
import { priceOf } from '../../search/offer.js';
import type { Revision } from '../revision.js';
import type { Contender } from './shortlist.js';

const PEERS = 12;
/** The tokens by which a goal may be further away than the nearest, and still count for a third as much. */
const REACH = { peer: 8, fix: 5 };

/** Averaged over the goals, by their weights. */
export interface Bearing {
  /** The share of them that it comes nearer to. */
  nearer: number;
  /** The share of its own size by which it does, from -1 to 1. */
  headway: number;
}

interface Goal {
  text: string;
  /** In tokens. */
  price: number;
}

/** Writes each different word as one character, so that a distance between texts is one between tokens. */
function speller(): (words: readonly string[]) => string {
  const letters = new Map<string, string>();
  const letterOf = (word: string): string =>
    letters.get(word) ?? (letters.set(word, String.fromCharCode(letters.size)).get(word) as string);
  return (words) => words.map(letterOf).join('');
}

function bearingOf(before: string, after: string, goals: readonly Goal[], reach: number): Bearing {
  const least = Math.min(...goals.map(({ price }) => price));
  const size = distance(before, after) || 1;
  let [total, nearer, headway] = [0, 0, 0];
  for (const { text, price } of goals) {
    const weight = Math.exp((least - price) / reach);
    const gain = distance(before, text) - distance(after, text);
    [total, nearer, headway] = [total + weight, nearer + weight * Number(gain > 0), headway + (weight * gain) / size];
  }
  return total > 0 ? { nearer: nearer / total, headway: headway / total } : { nearer: 0, headway: 0 };
}

/** For the first routine that each changes. */
export function bearingsOnPeers(library: Library, program: Program, revisions: readonly Revision[]): Bearing[] {
  const spell = speller();
  const textOf = (whole: Program, { first, last }: Pick<Node, 'first' | 'last'>): string =>
    spell(
      whole.tokens.slice(first, last).flatMap((token) => (/^[{}]$/.test(token.text) ? [] : anonymous(whole, token))),
    );
  const routines = program.routines.map((routine) => {
    let goals: Goal[] | undefined;
    const own = textOf(program, routine.body);
    const peers = (): Goal[] =>
      nearestPeers(library, program, routine, PEERS, false)
        .map((peer) => textOf(peer.program, peer.routine.body))
        .map((text) => ({ text, price: distance(own, text) }));
    return { name: routine.name, own, goals: () => (goals ??= peers()) };
  });
  return revisions.map(({ after }) => {
    for (const { name, own, goals } of routines) {
      const routine = after.routines.find((each) => each.name === name);
      const text = routine ? textOf(after, routine.body) : own;
      if (text !== own) return bearingOf(own, text, goals(), REACH.peer);
    }
    return { nearer: 0, headway: 0 };
  });
}

export function bearingsOnFixes(contenders: readonly Contender[], revisions: readonly Revision[]): Bearing[] {
  const spell = speller();
  const textOf = ({ tokens }: Program): string => spell(tokens.map(({ text }) => text));
  const texts = revisions.map(({ after }) => textOf(after));
  return revisions.map(({ before }, i) => {
    const goals = contenders.flatMap((other, j) =>
      other.solves && j !== i ? { text: texts[j] as string, price: priceOf(other) } : [],
    );
    return bearingOf(textOf(before), texts[i] as string, goals, REACH.fix);
  });
}
