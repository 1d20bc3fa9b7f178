import type { Run } from '../../../sandboxes/sandbox.js';
import type { ProposerName } from '../../common/index.js';
import type { Grade, Mask, Problem } from '../../problem/index.js';
import type { Edit, NewVariables, Program, Routine } from '../../program/index.js';
import type { RepairIndex } from '../search/repair-index.js';
import type { RepairTask } from '../search/task.js';
import type { Ingredients } from './ingredients.js';

/** What a proposer is given: one program to find edits for. */
export interface Context {
  program: Program;
  /** Those worth listing edits for in this round, the most suspect first. */
  routines: readonly Routine[];
  problem: Problem;
  index: RepairIndex;
  /** 0 when first asked about this program, and 1 when asked again, and worth more effort, because that fell short. */
  round: number;
  newVariables: NewVariables;
  /** Pieces of code worth trying elsewhere. Proposers that run earlier add to it. */
  ingredients: Ingredients;
  task: RepairTask;
  /** How the real tests went, if this is the program that was graded and not one that the search made. */
  grade: Grade | null;
  /** What the program gave when it was screened. */
  mask: Mask;
  /** Its runs on every test of the task. Empty in the first stage. */
  runs: readonly Run[];
  /** Screens the program with one edit on every test of the task. Null if it does not compile. */
  run(edit: Edit): Promise<Run[] | null>;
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
  /** For a loop over places. An edit that is suggested within it is taken to be there, and suspect places go first. */
  eachOf<T extends { start: number }>(places: Iterable<T>): Iterable<T>;
  /** For edits that this rule makes, such as `off-by-one`. Otherwise the rule has the proposer's name. */
  under(rule: string): Suggestions;
}

export interface Proposer {
  name: ProposerName;
  /**
   * When it is asked. `first`: before any other, and its edits are run at once. `main`: for every program. `models`:
   * when those fall short. `last`: when the search has ended with no small fix.
   */
  stage: 'first' | 'main' | 'models' | 'last';
  /** It lists its earlier edits again in each round, so those that have not been built yet can go. */
  repeats?: true;
  propose(context: Context, suggest: Suggestions): Promise<void>;
}

export type Propose = Proposer['propose'];
