/** Has the trainer fit rankers, and checks that what it exported is what it fitted. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { largestDifference, requireParity } from '../parity.js';
import { readReport, runTrainer, type Workplace } from '../trainer/run.js';
import { type Example, type Head, type RankerJob, RankerReport } from './job.js';
import { type Chances, Ranker } from './network.js';

export interface Fitted {
  model: Uint8Array;
  features: Record<Head, string[]>;
  /** For each example, by a ranker that had not seen its author. */
  heldOut: Chances[];
  parity: number;
}

export const rowsOf = ({ places, changes }: Example) => ({ places: places.features, changes: changes.features });

/** One for each of the job's `blindTo`. */
export async function fitRankers(place: Workplace, job: RankerJob): Promise<Fitted[]> {
  await runTrainer(place, 'ranker', job);
  const fitted: Fitted[] = [];
  for (const [number, { features, heldOut, probe }] of readReport(place, RankerReport).entries()) {
    const model = readFileSync(join(place.folder, `ranker-${number}.onnx`));
    const ranker = await Ranker.open(model, features);
    const { places, changes } = await ranker.rate(rowsOf(job.examples[0] as Example)).finally(() => ranker.close());
    fitted.push({
      model,
      features,
      heldOut: heldOut.places.map((each, i) => ({ places: each, changes: heldOut.changes[i] as number[] })),
      parity: requireParity(largestDifference([places, changes], [probe.places, probe.changes])),
    });
  }
  return fitted;
}
