/** Lets the model write its own way from every place in a program at once, in the student's names. */
import type { Prediction } from '../../../../models/ccm/network.js';
import {
  belongsInString,
  EDGE,
  isInString,
  isSlot,
  positionOf,
  routineAt,
  shapeOf,
  shapesBefore,
  UNKNOWN,
} from '../../../program/index.js';
import type { Reading } from './reading.js';

/** Symbols that the model wrote in place of the program's own, from the one at `at`. */
export interface Detour {
  at: number;
  written: number[];
  logProbability: number;
  /** Of the program up to `at`, and then what was written. */
  shape: number;
  /** Tokens written. A string is one, however long. */
  tokens: number;
  after: Prediction;
}

/** About one statement. */
const MAX_TOKENS = 16;
/** Room for a long line of output. */
const MAX_SYMBOLS = 64;
/** A detour less likely than this, about 1 in 3,000, is dropped. */
const MIN_LOG_PROBABILITY = -8;
/** Surprise within this many symbols after a place counts in favour of writing there, by this weight. */
const TROUBLE = { reach: 8, weight: 0.3 };

/** Outside functions only a line that names a variable is worth changing. Each such edit costs a compilation. */
function isEditable({ transcript }: Reading, at: number): boolean {
  const { program } = transcript;
  const start = positionOf(transcript, at);
  if (routineAt(program, start)) return true;
  const [from, to] = [program.source.lastIndexOf('\n', start), program.source.indexOf('\n', start)];
  return program.variables.some(({ binding }) => binding && from < binding.name.start && binding.name.start < to);
}

/** Gives a test of whether a symbol may follow a detour. */
function rulesOf({ vocabulary, transcript, numbers }: Reading): (detour: Detour, symbol: number) => boolean {
  const inString = vocabulary.symbols.map(belongsInString);
  const slots = vocabulary.symbols.map(isSlot);
  const never = vocabulary.encode([EDGE, UNKNOWN]);
  return ({ at, written, shape, tokens }, symbol) => {
    if (inString[symbol] !== isInString(shape) || never.includes(symbol)) return false;
    // That is the detour from the next place.
    if (written.length === 0 && symbol === numbers[at]) return false;
    if (tokens >= MAX_TOKENS && !inString[symbol]) return false;
    return !slots[symbol] || transcript.nameAt(vocabulary.symbolOf(symbol), positionOf(transcript, at)) !== undefined;
  };
}

/** The likeliest detours of each length, and the empty one at every place. The beam starts `width` wide, and narrows. */
export async function detoursIn(reading: Reading, width: number): Promise<Detour[]> {
  const { network, vocabulary, problem, transcript, before, surprise } = reading;
  const allows = rulesOf(reading);
  const trouble = surprise.map((_, at) => TROUBLE.weight * Math.max(...surprise.slice(at, at + TROUBLE.reach)));
  let beam = shapesBefore(transcript.symbols)
    .map(
      (shape, at): Detour => ({
        at,
        written: [],
        logProbability: 0,
        shape,
        tokens: 0,
        after: before[at] as Prediction,
      }),
    )
    .filter(({ at }) => isEditable(reading, at));
  const all = [...beam];

  for (let length = 1; length <= MAX_SYMBOLS && beam.length > 0; length++) {
    const steps: { from: Detour; symbol: number; logProbability: number; merit: number }[] = [];
    for (const from of beam) {
      const { next } = from.after;
      for (let symbol = 0; symbol < next.length; symbol++) {
        const logProbability = from.logProbability + (next[symbol] as number);
        const merit = logProbability + (trouble[from.at] as number);
        if (merit > MIN_LOG_PROBABILITY && allows(from, symbol)) steps.push({ from, symbol, logProbability, merit });
      }
    }
    const kept = steps.sort((a, b) => b.merit - a.merit).slice(0, Math.ceil(width / length ** 0.75));
    const rows = kept.map(({ from, symbol }) => ({ state: from.after, symbols: [symbol] }));
    const predictions = await network.advance(problem, rows);
    beam = kept.map(({ from, symbol, logProbability }, i) => ({
      at: from.at,
      written: [...from.written, symbol],
      logProbability,
      shape: from.shape + shapeOf(vocabulary.symbolOf(symbol)),
      tokens: Math.max(1, from.tokens + Number(!isInString(from.shape))),
      after: predictions[i] as Prediction,
    }));
    all.push(...beam);
  }
  return all;
}
