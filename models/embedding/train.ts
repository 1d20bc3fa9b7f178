/** Has the trainer fit the embedding model, and checks that what it exported is what it trained. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TrainingError } from '../errors.js';
import { largestDifference, requireParity } from '../parity.js';
import { readReport, runTrainer, type Workplace } from '../trainer/run.js';
import { type EmbeddingJob, EmbeddingReport, type JobEdit } from './job.js';
import { EditNetwork, type Part } from './network.js';
import { Scripts } from './script.js';
import { floatsIn, plus, rowsOf, type Vector } from './vectors.js';

export interface TrainedEmbedding extends Pick<EmbeddingReport, 'device' | 'shape'> {
  read(part: Part): Uint8Array;
  parity: number;
  /** For each of the job's programs that has a mask. */
  vectors: Vector[];
}

/** How the job's programs were prepared: the size of their windows, and the brackets of each symbol. */
export interface Reader {
  window: number;
  nesting: readonly number[];
}

/** The log probability of each of the script's actions. */
async function rateScript(
  network: EditNetwork,
  scripts: Scripts,
  embedding: Vector,
  actions: number[],
): Promise<number[]> {
  const step = await network.scripting(scripts, [embedding]);
  const rated: number[] = [];
  let memory: Vector | null = null;
  for (const [i, state] of scripts.statesOf(actions).entries()) {
    const [next] = await step([{ guide: 0, state, memory }]);
    rated.push(next?.scores[actions[i] as number] as number);
    memory = next?.memory as Vector;
  }
  return rated;
}

async function measureParity(network: EditNetwork, job: EmbeddingJob, { probe }: EmbeddingReport, { nesting }: Reader) {
  const edit = job.edits[0] as JobEdit;
  const [before, after] = [edit.before, edit.after].map((at) => job.programs[at]?.symbols) as [number[], number[]];
  const vectors: [Vector, Vector] = [await network.encode(before), await network.encode(after)];
  // The decoders are given the trainer's embedding, since they would magnify the rounding of a small difference.
  const embedding = Float32Array.from(probe.embedding);
  return largestDifference(
    [
      vectors[0],
      ...(await network.embed([vectors])),
      ...(await network.causesOf([vectors])),
      await network.rate(plus(vectors[0], embedding), after.slice(0, probe.symbols.length)),
      await rateScript(network, new Scripts(before, nesting), embedding, edit.script.actions),
    ],
    [probe.vector, probe.embedding, probe.causes, probe.symbols, probe.actions],
  );
}

export async function trainEmbedding(place: Workplace, job: EmbeddingJob, reader: Reader): Promise<TrainedEmbedding> {
  await runTrainer(place, 'embedding', job);
  const report = readReport(place, EmbeddingReport);
  const [device, shape] = [report.device, { ...report.shape, window: reader.window }];
  const read = (part: Part): Uint8Array => readFileSync(join(place.folder, `${part}.onnx`));
  const network = new EditNetwork(read, shape, 'cpu');
  const parity = requireParity(await measureParity(network, job, report, reader).finally(() => network.close()));
  const vectors = rowsOf(floatsIn(readFileSync(join(place.folder, 'vectors.bin'))), shape.width);
  return { device, shape, read, parity, vectors };
}

/** The backbone's `tokenizer.json`, with a token added for each of `words` that it cannot spell. */
export async function fetchTokenizer(place: Workplace, backbone: string, words: readonly string[]): Promise<Buffer> {
  await runTrainer(place, 'tokenizer', { backbone, words }).catch((error: Error) => {
    throw new TrainingError(
      `The backbone ${backbone} could not be loaded:\n${error.cause ?? error.message}\n` +
        'Give --backbone the name of a T5 on the Hugging Face hub or a folder that holds one, or leave it out.',
    );
  });
  return readFileSync(join(place.folder, 'tokenizer.json'));
}
