/** Has the trainer do one job, and checks that what it exported is what it trained. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { largestDifference, requireParity } from '../parity.js';
import { readReport, runTrainer, type Workplace } from '../trainer/run.js';
import { CcmReport, type TrainingJob } from './job.js';
import { Network, type Prediction } from './network.js';

export interface Trained extends Pick<CcmReport, 'device' | 'figures'> {
  lstm: Uint8Array;
  svm: Uint8Array;
  parity: number;
}

/** Reads the probe both ways that the search does: whole in a batch, and a symbol at a time. */
async function measureParity(network: Network, { codeProbe, operationProbe }: CcmReport): Promise<number> {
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

export async function trainNetwork(place: Workplace, job: TrainingJob): Promise<Trained> {
  await runTrainer(place, 'ccm', job);
  const report = readReport(place, CcmReport);
  const read = (name: string): Uint8Array => readFileSync(join(place.folder, name));
  const [lstm, svm] = [read('code.onnx'), read('operations.onnx')];
  const network = await Network.open(lstm, svm, { symbols: job.symbols, units: job.recipe.units }, 'cpu');
  const parity = requireParity(await measureParity(network, report).finally(() => network.close()));
  return { device: report.device, figures: report.figures, lstm, svm, parity };
}
