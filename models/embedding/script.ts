/**
 * An edit script moves a cursor through a program. An action writes a symbol, or keeps or drops all from the cursor up
 * to a symbol that it points at. Keeping the last symbol ends the script, so its length is the edit's, not the program's.
 */

/** Replaces `removed` symbols, from the one at `at`. */
export interface Hunk {
  at: number;
  removed: number;
  written: number[];
}

export type Move = 'write' | 'keep' | 'drop';

/** Where a script stands. */
export interface ScriptState {
  /** The last one. A script starts as if it had just kept something. */
  action: number;
  cursor: number;
  /** Brackets that the result has open, less those that the program has open at the cursor. */
  unclosed: number;
}

/** The scripts of one program. An action is a symbol's number, or one of two numbers after those for each position. */
export class Scripts {
  /** Of brackets, before each symbol and after the last. */
  readonly depths = [0];
  readonly start: ScriptState;

  /** `nesting` has an entry for each symbol of the vocabulary: the brackets that it opens, less those that it closes. */
  constructor(
    readonly symbols: readonly number[],
    private readonly nesting: readonly number[],
  ) {
    for (const symbol of symbols) this.depths.push((this.depths.at(-1) as number) + (nesting[symbol] as number));
    this.start = { action: nesting.length, cursor: 0, unclosed: 0 };
  }

  moveOf(action: number): Move {
    return action < this.nesting.length ? 'write' : (action - this.nesting.length) % 2 ? 'drop' : 'keep';
  }

  after({ cursor, unclosed }: ScriptState, action: number): ScriptState {
    const move = this.moveOf(action);
    if (move === 'write') return { action, cursor, unclosed: unclosed + (this.nesting[action] as number) };
    const next = ((action - this.nesting.length) >> 1) + 1;
    const lost = move === 'drop' ? (this.depths[next] as number) - (this.depths[cursor] as number) : 0;
    return { action, cursor: next, unclosed: unclosed - lost };
  }

  /** The state in which each action is taken. */
  statesOf(actions: readonly number[]): ScriptState[] {
    const states = [this.start];
    for (const action of actions.slice(0, -1)) states.push(this.after(states.at(-1) as ScriptState, action));
    return states;
  }

  /** The hunks are in order, and none removes the last symbol. */
  actionsOf(hunks: readonly Hunk[]): number[] {
    const upTo = (end: number, move: Move): number => this.nesting.length + 2 * (end - 1) + Number(move === 'drop');
    const actions = hunks.flatMap(({ at, removed, written }) => [
      ...(at > 0 ? [upTo(at, 'keep')] : []),
      ...(removed > 0 ? [upTo(at + removed, 'drop')] : []),
      ...written,
    ]);
    return [...actions, upTo(this.symbols.length, 'keep')];
  }

  hunksOf(actions: readonly number[]): Hunk[] {
    const hunks: Hunk[] = [];
    for (const [i, state] of this.statesOf(actions).entries()) {
      const action = actions[i] as number;
      if (this.moveOf(action) === 'keep') continue;
      if (this.moveOf(state.action) === 'keep') hunks.push({ at: state.cursor, removed: 0, written: [] });
      const hunk = hunks.at(-1) as Hunk;
      if (this.moveOf(action) === 'write') hunk.written.push(action);
      else hunk.removed += this.after(state, action).cursor - state.cursor;
    }
    return hunks;
  }
}

/** The list after the hunks. `make` gives the item for a symbol that is written at a position. */
export function applyHunks<T>(
  items: readonly T[],
  hunks: readonly Hunk[],
  make: (symbol: number, at: number) => T,
): T[] {
  return hunks.reduceRight(
    (result, { at, removed, written }) => result.toSpliced(at, removed, ...written.map((symbol) => make(symbol, at))),
    [...items],
  );
}
