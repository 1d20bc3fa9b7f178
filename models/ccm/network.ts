/** Inference with a trained network: the LSTM that predicts symbols, and the SVM that chooses an operation. */
import { type Device, type Input, integers, openSession, type Session } from '../onnx.js';
import { OPERATIONS, type Triple } from './job.js';

/** What the LSTM remembers of the symbols so far. */
export interface State {
  hidden: Float32Array;
  cell: Float32Array;
}

export interface Prediction extends State {
  /** For each symbol, the log probability that it comes next. */
  next: Float32Array;
}

/** Symbols to read, from where a state left off. Without one, from the start of a program. */
export interface Row {
  state?: State;
  symbols: readonly number[];
}

type Outputs = Record<'next' | 'hidden_after' | 'cell_after', Float32Array>;

function part(whole: Float32Array, index: number, size: number): Float32Array {
  return whole.subarray(index * size, (index + 1) * size);
}

export class Network {
  private constructor(
    private readonly lstm: Session,
    private readonly svm: Session,
    private readonly size: { symbols: number; units: number },
  ) {}

  static async open(lstm: Uint8Array, svm: Uint8Array, size: Network['size'], device?: Device): Promise<Network> {
    // The SVM is one small product, which takes less time than the trip to a GPU.
    return new Network(await openSession(lstm, device), await openSession(svm, 'cpu'), size);
  }

  get device(): Device {
    return this.lstm.device;
  }

  /** Reads rows of equal length in one batch, and gives the prediction after the last symbol of each. */
  async advance(problem: number, rows: readonly Row[]): Promise<Prediction[]> {
    if (rows.length === 0) return [];
    const { symbols, units } = this.size;
    const outputs = await this.run(problem, rows);
    return rows.map((row, i) => ({
      hidden: part(outputs.hidden_after, i, units),
      cell: part(outputs.cell_after, i, units),
      next: part(outputs.next, (i + 1) * row.symbols.length - 1, symbols),
    }));
  }

  /** Reads rows of equal length in one batch, and gives the log probabilities after every symbol of each. */
  async read(problem: number, rows: readonly Row[]): Promise<Float32Array[][]> {
    if (rows.length === 0) return [];
    const { next } = await this.run(problem, rows);
    return rows.map(({ symbols }, i) => symbols.map((_, j) => part(next, i * symbols.length + j, this.size.symbols)));
  }

  /** For each place in the program, the SVM's score for each of `OPERATIONS`. */
  async operations(program: readonly number[], places: readonly Triple[]): Promise<Float32Array[]> {
    if (places.length === 0) return [];
    const counts = new Float32Array(this.size.symbols);
    for (const symbol of program) counts[symbol] = (counts[symbol] ?? 0) + 1;
    const triples = places.flatMap(({ previous, actual, predicted }) => [previous, actual, predicted]);
    const { scores } = await this.svm.run<'scores'>({
      triples: integers(triples, [places.length, 3]),
      counts: { data: counts, shape: [counts.length] },
    });
    return places.map((_, i) => part(scores, i, OPERATIONS.length));
  }

  async close(): Promise<void> {
    await Promise.all([this.lstm.close(), this.svm.close()]);
  }

  private run(problem: number, rows: readonly Row[]): Promise<Outputs> {
    const symbols = rows.flatMap((row) => row.symbols);
    return this.lstm.run<keyof Outputs>({
      symbols: integers(symbols, [rows.length, symbols.length / rows.length]),
      problems: integers(Array(rows.length).fill(problem), [rows.length]),
      hidden: this.stacked(rows, 'hidden'),
      cell: this.stacked(rows, 'cell'),
    });
  }

  private stacked(rows: readonly Row[], half: keyof State): Input {
    const { units } = this.size;
    const data = new Float32Array(rows.length * units);
    rows.forEach(({ state }, i) => {
      if (state) data.set(state[half], i * units);
    });
    return { data, shape: [1, rows.length, units] };
  }
}
