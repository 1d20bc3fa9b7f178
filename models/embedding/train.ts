/** Has the trainer fit the embedding model, and checks that what it exported is what it trained. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TrainingError } from '../errors.js';
import { largestDifference, requireParity } from '../parity.js';
import { readReport, runTrainer, type Workplace } from '../trainer/run.js';
import { type EmbeddingJob, EmbeddingReport } from './job.js';
import { EditNetwork, type Part } from './network.js';
import { floatsIn, plus, rowsOf, type Vector } from './vectors.js';

export interface TrainedEmbedding extends Pick<EmbeddingReport, 'device' | 'shape'> {
  read(part: Part): Uint8Array;
  parity: number;
  /** For each of the job's programs. */
  vectors: Vector[];
}

async function measureParity(network: EditNetwork, { probe }: EmbeddingReport): Promise<number> {
  const before = await network.encode(probe.before);
  const [embedding] = (await network.embed([[before, await network.encode(probe.after)]])) as [Vector];
  const rated = await network.rate(plus(before, embedding), probe.after.slice(0, probe.logProbabilities.length));
  return largestDifference([before, embedding, rated], [probe.vector, probe.embedding, probe.logProbabilities]);
}

export async function trainEmbedding(place: Workplace, job: EmbeddingJob): Promise<TrainedEmbedding> {
  await runTrainer(place, 'embedding', job);
  const report = readReport(place, EmbeddingReport);
  const { device, shape } = report;
  const read = (part: Part): Uint8Array => readFileSync(join(place.folder, `${part}.onnx`));
  const network = new EditNetwork(read, shape, 'cpu');
  const parity = requireParity(await measureParity(network, report).finally(() => network.close()));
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
