import {
  contains,
  descendants,
  isVisible,
  lex,
  type Node,
  type Program,
  type Routine,
  type Variable,
} from '../../../program/index.js';
import type { Ingredient, IngredientKind } from '../ingredients.js';
import type { Context, Suggestions } from '../proposer.js';

/** Of the variables in scope, those used nearest. The edits of a place grow with the square of this. */
const MAX_VARIABLES = 14;

/** What the operators would otherwise work out again for every place of a routine. */
interface Known {
  shelves: Map<IngredientKind, Ingredient[]>;
  words: Map<string, string[]>;
  bySight: Map<string, unknown[]>;
  nodes?: Node[];
}

/** One routine of a program, with what can be used at each position of it. */
export class Scope {
  readonly program: Program;

  constructor(
    readonly context: Context,
    readonly routine: Routine,
    readonly suggest: Suggestions,
    private readonly known: Known = { shelves: new Map(), words: new Map(), bySight: new Map() },
  ) {
    this.program = context.program;
  }

  under(rule: string): Scope {
    return new Scope(this.context, this.routine, this.suggest.under(rule), this.known);
  }

  /** Those of the routine's body. */
  get nodes(): Node[] {
    const { node, body } = this.routine;
    this.known.nodes ??= descendants(node).filter((each) => contains(body, each));
    return this.known.nodes;
  }

  wordsOf(text: string): string[] {
    const words = this.known.words.get(text) ?? lex(this.program.grammar, text);
    this.known.words.set(text, words);
    return words;
  }

  /** A list that is made once for all the positions from which the same variables are seen. */
  shared<T>(name: string, position: number, make: () => T[]): T[] {
    const key = [
      name,
      ...this.variablesAt(position)
        .map(({ uses }) => uses[0]?.start)
        .sort(),
    ].join();
    const list = (this.known.bySight.get(key) as T[] | undefined) ?? make();
    this.known.bySight.set(key, list);
    return list;
  }

  variablesAt(position: number): Variable[] {
    const visible = this.program.variables.filter(
      (variable) =>
        variable.binding && isVisible(variable, position) && !(variable.name === 'self' && this.routine.owner),
    );
    if (visible.length <= MAX_VARIABLES) return visible;
    const apart = ({ uses }: Variable): number => Math.min(...uses.map(({ start }) => Math.abs(start - position)));
    return visible
      .map((variable) => ({ variable, far: apart(variable) }))
      .sort((a, b) => a.far - b.far)
      .slice(0, MAX_VARIABLES)
      .map(({ variable }) => variable);
  }

  /** The best ingredients whose variables can all be seen from the position. */
  ingredientsAt(kind: IngredientKind, position: number, count: number): Ingredient[] {
    const { shelves } = this.known;
    const shelf = shelves.get(kind) ?? this.context.ingredients.best(this.routine, kind, 200);
    shelves.set(kind, shelf);
    const visible = new Set(['self', ...this.variablesAt(position).map(({ name }) => name)]);
    // A variable that no edit here defines would be used before it has a value.
    return shelf.filter(({ names }) => names.every((name) => visible.has(name))).slice(0, count);
  }
}
