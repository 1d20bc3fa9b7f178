/** Has the script decoder edit the student's program, and keeps what is likely to compile. */
import { type BeamOptions, searchScripts } from '../../../../models/embedding/beam.js';
import { Scripts } from '../../../../models/embedding/script.js';
import { cosine, type Vector } from '../../../../models/embedding/vectors.js';
import { countFaults, parseIfSound, sourceWith, type Transcript, transcribe } from '../../../program/index.js';
import type { EditModel } from './model.js';

/** A program that the decoder wrote. */
export interface Output {
  words: string[];
  code: string;
  vector: Vector;
  /** Of the edit from the student's program to this one. */
  embedding: Vector;
}

export interface Decoded {
  output: Output;
  logProbability: number;
  /** The cosine of the output's embedding and the one that was decoded. */
  similarity: number;
}

/** For an embedding that is of this very program, so that some script should match it closely. */
const EXACT = { beam: { width: 48, floor: Number.NEGATIVE_INFINITY }, similarity: 200 };

/** Reads each different output once. Null for one that changes nothing, or that a compiler would refuse. */
function outputReader({ network, spelling }: EditModel, own: Transcript, from: Vector) {
  const { program } = own;
  const names = new Set(program.variables.map(({ name }) => name));
  const faults = countFaults(program, names);
  const known = new Map<string, Output | null>();

  async function read(words: string[]): Promise<Output | null> {
    const code = sourceWith(own, words);
    const written = parseIfSound(program.language, code);
    if (!written || countFaults(written, names) > faults) return null;
    const transcript = transcribe(written);
    if (transcript.symbols.join() === own.symbols.join()) return null;
    const vector = await network.encode(spelling.encode(transcript));
    const [embedding] = (await network.embed([[from, vector]])) as [Vector];
    return { words, code, vector, embedding };
  }

  return async (words: string[]): Promise<Output | null> => {
    const key = words.join('\0');
    if (!known.has(key)) known.set(key, await read(words));
    return known.get(key) ?? null;
  };
}

/** For each embedding, the programs that it leads to from the student's, the likeliest first. */
export async function decodeScripts(
  model: EditModel,
  own: Transcript,
  guides: readonly Vector[],
  beam: Omit<BeamOptions, 'allows'>,
): Promise<Decoded[][]> {
  const { network, spelling } = model;
  const scripts = new Scripts(spelling.encode(own), spelling.nesting);
  const step = await network.scripting(scripts, guides);
  const allows = (symbol: number, at: number): boolean => spelling.allows(own, symbol, at);
  const written = await searchScripts(scripts, step, guides.length, { ...beam, allows });
  const read = outputReader(model, own, await network.encode(scripts.symbols));
  const decoded = guides.map((): Decoded[] => []);
  for (const [i, guide] of guides.entries()) {
    for (const { hunks, logProbability } of written[i] ?? []) {
      const output = beam.stop?.() ? null : await read(spelling.rewrite(own, hunks));
      if (output) decoded[i]?.push({ output, logProbability, similarity: cosine(guide, output.embedding) });
    }
  }
  return decoded;
}

/** The program that an edit of this one led to, as far as its embedding tells. Null if no script would compile. */
export async function decodeExactly(model: EditModel, own: Transcript, embedding: Vector): Promise<Output | null> {
  const [decoded = []] = await decodeScripts(model, own, [embedding], EXACT.beam);
  const score = ({ logProbability, similarity }: Decoded): number => logProbability + EXACT.similarity * similarity;
  return decoded.sort((a, b) => score(b) - score(a))[0]?.output ?? null;
}
