/** What the correct-code model makes of a program, and of changes to it. */
import type { Prediction } from '../../../../models/ccm/network.js';
import { EDGE, type Program, positionOf, transcribe } from '../../../program/index.js';
import type { CodeModel } from '../../proposers/ccm/model.js';

/** Symbols read past a change, in which the model shows whether the change fits what follows. */
const AFTER = 12;
/** A change that spans more symbols than this is rated on its start. */
const MAX_SPAN = 160;

/** In nats. */
export interface Surprise {
  /** At each symbol of the student's program, with the symbol's place in the text. */
  own: { position: number; nats: number }[];
  /** For each changed program: at each symbol of the changed stretch, as it was and as it becomes. */
  changes: { before: number[]; after: number[] }[];
}

/** Where two sequences first differ, and how many symbols at their ends are the same. */
function stretchBetween(a: readonly number[], b: readonly number[]): { head: number; tail: number } {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return { head, tail };
}

/** At each of a program's symbols from one place to another. `state` has read all but the symbol before the first. */
async function natsIn(model: CodeModel, symbols: number[], from: number, to: number, state?: Prediction) {
  const read = [model.vocabulary.numberOf(EDGE), ...symbols].slice(from, Math.min(to, symbols.length));
  if (read.length === 0) return [];
  const [next = []] = await model.network.read(model.problem, [{ state, symbols: read }]);
  return next.map((odds, i) => -(odds[symbols[from + i] as number] as number));
}

/** The student's program is read once, and each change goes on from the state at its start. */
export async function surpriseAt(model: CodeModel, program: Program, changed: readonly Program[]): Promise<Surprise> {
  const { network, vocabulary, problem } = model;
  const transcript = transcribe(program);
  const own = vocabulary.encode(transcript.symbols);
  const nats = await natsIn(model, own, 0, own.length);
  const stretches = changed.map((each) => {
    const symbols = vocabulary.encode(transcribe(each).symbols);
    return { symbols, ...stretchBetween(own, symbols), before: [] as number[], after: [] as number[] };
  });
  const read = [vocabulary.numberOf(EDGE), ...own];
  let [state, done]: [Prediction | undefined, number] = [undefined, 0];
  for (const stretch of stretches.toSorted((a, b) => a.head - b.head)) {
    const { symbols, head, tail } = stretch;
    if (head > done) [state] = await network.advance(problem, [{ state, symbols: read.slice(done, head) }]);
    done = head;
    const excess = Math.max(0, Math.min(own.length, symbols.length) - tail - head - MAX_SPAN);
    stretch.before = nats.slice(head, own.length - tail - excess + AFTER);
    stretch.after = await natsIn(model, symbols, head, symbols.length - tail - excess + AFTER, state);
  }
  return {
    own: nats.map((each, at) => ({ position: positionOf(transcript, at), nats: each })),
    changes: stretches.map(({ before, after }) => ({ before, after })),
  };
}
