import { type Trained, type TrainingRequest, trainModels, withStore } from '../../core/course/index.js';
import { trainerPython } from '../../models/trainer/environment.js';
import { print, printError, printTable } from './output.js';
import { createProgress } from './progress.js';
import { type CommonFlags, settingsFrom } from './settings.js';

interface Flags extends CommonFlags, Omit<TrainingRequest, 'problems' | 'python'> {
  problem?: string[];
  python?: string;
  setup?: boolean;
}

const percent = (share: number | null): string => (share === null ? '-' : `${(100 * share).toFixed(1)}%`);

function nameOf({ record: { language, serves } }: Trained['ccm'][number]): string {
  return serves.length === 1 ? (serves[0] as string) : `${serves.length} ${language} problems`;
}

function printCodeModels(networks: Trained['ccm']): void {
  printTable([
    ['CODE MODEL', 'PROGRAMS', 'EPOCHS', 'PERPLEXITY', 'ON OTHERS', 'SVM', 'COMMONEST', 'DEVICE', 'TRAINING'],
    ...networks.map((network) => {
      const { trainedOn, recipe, figures, device } = network.record;
      return [
        nameOf(network),
        trainedOn.reduce((sum, { programs }) => sum + programs, 0),
        recipe.epochs,
        figures.trainedPerplexity.toFixed(2),
        figures.heldOutPerplexity?.toFixed(2) ?? '-',
        percent(figures.operationAccuracy),
        percent(figures.commonestShare),
        device,
        network.change,
      ];
    }),
  ]);
  for (const network of networks) {
    const { real, corrupted } = network.record.corrections;
    if (corrupted === 0) continue;
    print(
      `${nameOf(network)}: history has ${real === 0 ? 'no' : 'too few'} small corrections of wrong programs, ` +
        `so ${corrupted} of the SVM's ${real + corrupted} examples were made by corrupting correct ones.`,
    );
  }
}

function printEditModels(networks: Trained['embedding']): void {
  printTable([
    ['EDIT MODEL', 'EDITS', 'STEPS', 'BACKBONE', 'SEPARATION', 'DEVICE', 'TRAINING'],
    ...networks.map(({ record: { serves, trainedOn, recipe, separation, device }, change }) => [
      serves.length === 1 ? (serves[0] as string) : `${serves.length} problems`,
      trainedOn.reduce((sum, { edits }) => sum + edits, 0),
      recipe.steps,
      recipe.backbone ?? `new, width ${recipe.width}`,
      separation?.toFixed(2) ?? '-',
      device,
      change,
    ]),
  ]);
}

export async function runTrain(flags: Flags): Promise<void> {
  const settings = settingsFrom(flags);
  const python = flags.python ?? settings.python;
  if (flags.setup) return print(await trainerPython(python, printError));

  const { update, say, stop } = createProgress();
  const request = { ...flags, problems: flags.problem ?? [], python };
  const training = withStore(settings, (store) => trainModels(store, request, { say, progress: update }));
  const { ccm, embedding } = await training.finally(stop);
  if (ccm.length > 0) printCodeModels(ccm);
  if (embedding.length > 0) printEditModels(embedding);
}
