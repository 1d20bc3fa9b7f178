/** What a search leaves for the ranker to choose from. Plain data, so that training can keep it. */
import type { Mask } from '../../../problem/index.js';
import type { Appraised } from '../../search/offer.js';

/** A change that did some good when it was run. */
export interface Contender extends Appraised {
  /** What screening gave, or the real tests if it has been confirmed. */
  mask: Mask;
  /** It passes every test, the extra ones included. */
  solves: boolean;
  /** It has a reason of its own: it mends what a clue names, or gives the output's text. */
  vouched: boolean;
  /** Set on the one that the rules chose, to how far they would let the ladder go. */
  ruled?: 'code' | 'operation' | 'location';
}

/** What the search saw at one of the program's statements. */
export interface Sighting {
  suspicion: number;
  /** Of the single edits there: how many were run, how many did good, and the most good that one did, up to 1. */
  tried: number;
  helpful: number;
  gain: number;
}

export interface Shortlist {
  code: string;
  mask: Mask;
  /** The failing test that the student is shown, from 0. */
  shown: number | null;
  clues: { line: number; cause: string; certain: boolean }[];
  /** In the order of the program's statements. */
  sightings: Sighting[];
  contenders: Contender[];
}
