import { EDGE } from './transcript.js';

/** Stands for any symbol that the model has not learned. It is read, and never written. */
export const UNKNOWN = 'mark unknown';
/** A word that only one program has is most often its author's own, such as the name of a class. */
const MIN_PROGRAMS = 2;

/** The symbols that a network knows, by number. The trainer relies on the edge being 0. */
export class Vocabulary {
  private readonly numbers: Map<string, number>;

  constructor(readonly symbols: readonly string[]) {
    this.numbers = new Map(symbols.map((symbol, number) => [symbol, number]));
  }

  static of(programs: readonly (readonly string[])[]): Vocabulary {
    const counts = new Map<string, number>();
    for (const symbols of programs)
      for (const symbol of new Set(symbols)) counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
    const common = [...counts].flatMap(([symbol, count]) => (count >= MIN_PROGRAMS && symbol !== EDGE ? [symbol] : []));
    return new Vocabulary([EDGE, UNKNOWN, ...common.sort()]);
  }

  numberOf(symbol: string): number {
    return this.numbers.get(symbol) ?? (this.numbers.get(UNKNOWN) as number);
  }

  encode(symbols: readonly string[]): number[] {
    return symbols.map((symbol) => this.numberOf(symbol));
  }

  symbolOf(number: number): string {
    return this.symbols[number] as string;
  }
}
