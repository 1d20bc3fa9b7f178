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

function printRanker({ record: { cases, figures, inUse }, change }: Trained['ranker'][number]): void {
  const { rules, shipped, trained, without, measuredOn } = figures;
  const row = (name: string, { agreed, differed }: typeof rules) => [
    name,
    agreed + differed,
    agreed,
    percent(agreed / (agreed + differed || 1)),
  ];
  const whose = measuredOn === 'past' ? 'past students' : 'programs with planted slips';
  print(`The ranker (${change}) learned from ${cases.past} past mends and ${cases.planted} planted slips.`);
  print(`On ${whose} that it had not learned from:`);
  printTable([
    ['CHOSEN BY', 'HINTS', 'AS THE AUTHOR DID', 'SHARE'],
    row('rules alone', rules),
    row('shipped ranker', shipped),
    row('this ranker', trained),
    ...Object.entries(without).map(([network, tally]) => row(`  without ${network}`, tally)),
  ]);
  print(
    `Its first place was right for ${percent(figures.firstPlace)}, ` +
      `and its confidence was out by ${(100 * figures.calibrationError).toFixed(1)} points on average.`,
  );
  print(
    inUse
      ? 'It did better than the shipped ranker, so it is in use.'
      : 'It gained nothing, so the shipped ranker stays in use.',
  );
}

export async function runTrain(flags: Flags): Promise<void> {
  const settings = settingsFrom(flags);
  const python = flags.python ?? settings.python;
  if (flags.setup) return print(await trainerPython(python, printError));

  const { update, say, stop } = createProgress();
  const request = { ...flags, problems: flags.problem ?? [], python };
  const training = withStore(settings, (store) => trainModels(store, request, { say, progress: update }));
  const { ccm, embedding, ranker } = await training.finally(stop);
  if (ccm.length > 0) printCodeModels(ccm);
  if (embedding.length > 0) printEditModels(embedding);
  ranker.forEach(printRanker);
}
