import type { ProposerName } from '../../common/index.js';
import { LITERAL, type Routine } from '../../program/index.js';

export type IngredientKind = 'condition' | 'expression' | 'statement';

/** A piece of code in the student's own names. */
export interface Ingredient {
  text: string;
  /** An expression's type, as `typeOf` gives it. */
  type: string;
  /** The variables that it uses. */
  names: readonly string[];
  weight: number;
  proposer: ProposerName;
}

const LITERAL_OR_BLANKS = new RegExp(String.raw`(${LITERAL})|\s+`, 'g');

/** Code seen in the student's own program or in correct ones, kept by the routine in which it could be used. */
export class Ingredients {
  private readonly shelves = new Map<Routine, Record<IngredientKind, Map<string, Ingredient>>>();

  add(routine: Routine, kind: IngredientKind, ingredient: Ingredient): void {
    const shelf = this.shelf(routine, kind);
    const key = ingredient.text.replace(LITERAL_OR_BLANKS, '$1');
    const known = shelf.get(key);
    if (known) known.weight += ingredient.weight;
    else shelf.set(key, { ...ingredient });
  }

  /** The likeliest first, with weights of at most 1. */
  best(routine: Routine, kind: IngredientKind, count: number): Ingredient[] {
    return [...this.shelf(routine, kind).values()]
      .sort((a, b) => b.weight - a.weight)
      .slice(0, count)
      .map((each) => ({ ...each, weight: each.weight / (each.weight + 0.5) }));
  }

  private shelf(routine: Routine, kind: IngredientKind): Map<string, Ingredient> {
    let shelves = this.shelves.get(routine);
    if (!shelves) {
      shelves = { condition: new Map(), expression: new Map(), statement: new Map() };
      this.shelves.set(routine, shelves);
    }
    return shelves[kind];
  }
}
