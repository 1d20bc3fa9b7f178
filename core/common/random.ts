export interface Random {
  /** Both ends included. */
  integer(low: number, high: number): number;
  chance(probability: number): boolean;
  /** The list must not be empty. */
  pick<T>(items: readonly T[]): T;
}

/** A linear congruential generator, so that the same course gives the same extra tests and the same training data. */
export function seededRandom(seed: number): Random {
  let state = seed >>> 0;
  const fraction = (): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const integer = (low: number, high: number): number => low + Math.floor(fraction() * (high - low + 1));
  return {
    integer,
    chance: (probability) => fraction() < probability,
    pick: <T>(items: readonly T[]) => items[integer(0, items.length - 1)] as T,
  };
}
