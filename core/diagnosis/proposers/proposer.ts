import type { Problem } from '../../problem/index.js';
import type { Edit, NewVariables, Program } from '../../program/index.js';
import type { ProposerName } from '../search/repair.js';
import type { RepairIndex } from '../search/repair-index.js';
import type { Ingredients } from './ingredients.js';

/** What a proposer is given: one program to find edits for. */
export interface Context {
  program: Program;
  problem: Problem;
  index: RepairIndex;
  /** 0 when first asked about this program, and 1 when asked again, and worth more effort, because that fell short. */
  round: number;
  newVariables: NewVariables;
  /** Pieces of code worth trying elsewhere. Proposers that run earlier add to it. */
  ingredients: Ingredients;
}

/** Where a proposer puts its guesses. Proposers never decide what is true: everything is run. */
export interface Suggestions {
  /**
   * `weight` is how likely the edit is to be part of a fix, on a scale where 1 is a very common slip. `make` is called
   * only if the search gets that far down the list. `credit` names another proposer that supplied the code.
   */
  edit(weight: number, make: () => Edit | null, credit?: ProposerName): void;
  /** Edits that should work all together, of which a few may be enough. A group holds those that belong together. */
  family(edits: Edit[], groups: Edit[][], weight: number): void;
}

export type Proposer = (context: Context, suggest: Suggestions) => void;
