import { CODE_MODELS, type NetworkRecord } from '../../../../models/ccm/manifest.js';
import { trainNetwork } from '../../../../models/ccm/train.js';
import { writeModelFile } from '../../../../models/files.js';
import type { Material, Outcomes, Trainer, TrainingResult } from '../trainer.js';
import { corpusOf } from './corpus.js';
import { type CodeModelOptions, MIN_PROGRAMS, type Plan, planNetworks } from './plan.js';

async function trainOne(trainer: Trainer, { job, record }: Plan, name: string): Promise<TrainingResult<NetworkRecord>> {
  const { models } = trainer;
  const inUse = CODE_MODELS.findSame(models, record);
  if (inUse) return { record: inUse, change: 'unchanged' };
  const { lstm, svm, ...trained } = await trainNetwork(
    await trainer.workplace('ccm', `Training ${name}`, record.job),
    job,
  );
  const files = { lstm: writeModelFile(models, lstm, 'onnx'), svm: writeModelFile(models, svm, 'onnx') };
  const trainedAt = new Date().toISOString();
  return { record: CODE_MODELS.publish(models, { ...record, ...trained, ...files, trainedAt }), change: 'trained' };
}

/** Each network goes into use as soon as it is done, so an interrupted run repeats none. */
export async function trainCodeModels(
  trainer: Trainer,
  materials: readonly Material[],
  options: CodeModelOptions,
): Promise<Outcomes<NetworkRecord>> {
  const corpora = materials.map(({ problem, history }) => corpusOf(problem, history));
  const enough = corpora.filter(({ programs }) => programs.length >= MIN_PROGRAMS);
  const networks: TrainingResult<NetworkRecord>[] = [];
  for (const plan of enough.length > 0 ? planNetworks(enough, options) : []) {
    const { serves, language } = plan.record;
    networks.push(await trainOne(trainer, plan, options.perProblem ? (serves[0] as string) : language));
  }
  const short = corpora.filter((corpus) => !enough.includes(corpus));
  const counts = short.map(({ problem, programs }) => `${problem.id} has ${programs.length}`).join(', ');
  const shortage = `Too little history for a code model: ${counts}. A problem needs ${MIN_PROGRAMS} different correct programs.`;
  return { networks, shortage: short.length > 0 ? shortage : undefined };
}
