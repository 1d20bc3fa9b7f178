import type { Prediction } from '../../../../models/ccm/network.js';
import { EDGE, type Transcript } from '../../../program/index.js';
import type { CodeModel } from './model.js';

/** What the model made of a program, symbol by symbol. */
export interface Reading extends CodeModel {
  transcript: Transcript;
  /** The program's symbols by number. */
  numbers: number[];
  /** The model as it stood before each symbol, from which another text can be tried. */
  before: Prediction[];
  /** For each symbol, the negative of its log probability. */
  surprise: number[];
}

/** One symbol at a time, because the runtime gives only the last state of a row. */
export async function readProgram(model: CodeModel, transcript: Transcript): Promise<Reading> {
  const { network, vocabulary, problem } = model;
  const numbers = vocabulary.encode(transcript.symbols);
  const before: Prediction[] = [];
  for (const symbol of [vocabulary.numberOf(EDGE), ...numbers.slice(0, -1)]) {
    before.push(...(await network.advance(problem, [{ state: before.at(-1), symbols: [symbol] }])));
  }
  const surprise = numbers.map((symbol, i) => -(before[i]?.next[symbol] as number));
  return { ...model, transcript, numbers, before, surprise };
}
