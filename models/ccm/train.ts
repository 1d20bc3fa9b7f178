/** Has the trainer do one job, and checks that what it exported is what it trained. */
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TrainingError } from '../errors.js';
import { writeAtomically } from '../files.js';
import { type OnProgress, runTrainer } from '../trainer/run.js';
import { Report, type TrainingJob } from './job.js';
import { Network, type Prediction } from './network.js';

/** Rounding alone gives about 1e-5 in a log probability. A wrong export is out by far more than this. */
const MAX_DIFFERENCE = 1e-3;

export interface Trained extends Pick<Report, 'device' | 'figures'> {
  lstm: Uint8Array;
  svm: Uint8Array;
  parity: number;
}

function largestDifference(actual: readonly Float32Array[], expected: readonly number[][]): number {
  const differences = expected.flatMap((row, i) =>
    row.map((value, j) => Math.abs(value - (actual[i]?.[j] ?? Number.NaN))),
  );
  return differences.reduce((largest, each) => Math.max(largest, each), 0);
}

/** Reads the probe both ways that the search does: whole in a batch, and a symbol at a time. */
async function measureParity(network: Network, { codeProbe, operationProbe }: Report): Promise<number> {
  const { problem, symbols, next } = codeProbe;
  const batch = await network.read(problem, [{ symbols }, { symbols }]);
  const stepped: Prediction[] = [];
  for (const symbol of symbols) {
    stepped.push(...(await network.advance(problem, [{ state: stepped.at(-1), symbols: [symbol] }])));
  }
  const places = operationProbe.triples.map(([previous, actual, predicted]) => ({ previous, actual, predicted }));
  return Math.max(
    ...[...batch, stepped.map((each) => each.next)].map((rows) => largestDifference(rows, next)),
    largestDifference(await network.operations(operationProbe.symbols, places), operationProbe.scores),
  );
}

/** `folder` is this job's own. If it holds a checkpoint, training goes on from there. */
export async function trainNetwork(
  python: string,
  folder: string,
  job: TrainingJob,
  onProgress: OnProgress,
): Promise<Trained> {
  mkdirSync(folder, { recursive: true });
  writeAtomically(join(folder, 'job.json'), JSON.stringify(job));
  await runTrainer(python, folder, onProgress);

  const report = Report.parse(JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8')));
  const [lstm, svm] = [readFileSync(join(folder, 'code.onnx')), readFileSync(join(folder, 'operations.onnx'))];
  const network = await Network.open(lstm, svm, { symbols: job.symbols, units: job.recipe.units });
  const parity = await measureParity(network, report).finally(() => network.close());
  if (!(parity <= MAX_DIFFERENCE)) {
    throw new TrainingError(
      `The exported model differs from the trained one by ${parity}, so it is not used. ` +
        "Train without --python, for the versions of PyTorch and ONNX that Rung's trainer is tested with.",
    );
  }
  return { device: report.device, figures: report.figures, lstm, svm, parity };
}
