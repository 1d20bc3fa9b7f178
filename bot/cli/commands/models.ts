import { type Command, Option } from 'commander';
import { MODELS } from '../../../core/common/index.js';
import { LOSSES } from '../../../models/embedding/job.js';
import { choices, collect, count, countBetween, name, seed, weights } from '../values.js';

/** Eight times the defaults. The time for training grows with the square. */
const MAX_UNITS = 2048;
const MAX_WIDTH = 1024;
const MAX_STEPS = 10_000_000;
const MAX_CLUSTERS = 200;

export function addModelCommands(program: Command): void {
  program
    .command('train')
    .summary('train the models on imported history')
    .description(
      'Train the correct-code model (ccm) and the edit model (embedding) on imported history, and adapt the ranker ' +
        'to the course, with or without history. The first run installs ' +
        'PyTorch in a folder of its own. An interrupted run goes on where it stopped, and repeating one changes nothing.',
    )
    .option('--problem <id>', 'only this problem; may be repeated', collect)
    .option('--models <a,b>', 'the models to train', choices(MODELS), [...MODELS])
    .option('--per-problem', 'ccm: a network for each problem, as published, not one for each language', false)
    .option('--units <n>', 'ccm: the size of the LSTM', countBetween(1, MAX_UNITS), 256)
    .option('--epochs <n>', 'ccm: passes over the programs (default: up to 100, fewer for a large course)', count)
    .option(
      '--backbone <name>',
      'embedding: a pretrained T5, from the Hugging Face hub or a folder (default: a new one)',
      name,
    )
    .option('--width <n>', 'embedding: the size of a new T5', countBetween(4, MAX_WIDTH), 128)
    .option(
      '--steps <n>',
      'embedding: batches of eight pairs of edits (default: up to 100 epochs)',
      countBetween(0, MAX_STEPS),
    )
    .option('--weights <loss=n,...>', `embedding: the weights of the losses ${LOSSES.join(', ')}`, weights)
    .option('--cases <n>', 'ranker: wrong programs to search (default: 150 to 300, for up to 10 minutes)', count)
    .option('--from-scratch', 'ranker: begin from nothing, not from the shipped ranker')
    .option('--seed <n>', 'the same seed and history give the same networks', seed, 1)
    .option('--python <path>', 'the Python to train with (default: RUNG_PYTHON, or one that Rung sets up)', name)
    .option('--setup', 'only set the trainer up, and print the path of its Python')
    .action(async (options) => (await import('../train.js')).runTrain(options));

  program
    .command('mistakes')
    .summary("list the class's common mistakes")
    .description(
      'With --class, group what the present class has sent by what is wrong with it, which needs no training. ' +
        'Without, cluster the past edits that passed more tests, and say what each cluster mends, which needs `rung train`.',
    )
    .addOption(new Option('--class', 'what the present class is stuck on').conflicts('clusters'))
    .option('--period <name>', 'class: hour, today, week or all (default: week)')
    .option('--from <time>', "class: in place of a period, such as 2027-01-15 or 'Tuesday 6pm'")
    .option('--to <time>', 'class: the end; a date counts whole (default: now)')
    .option('--limit <n>', 'class: the most groups to list (default: 20 of each list, and all in JSON)', count)
    .option('--problem <id>', 'only this problem; may be repeated', collect)
    .option('--clusters <n>', 'how many (default: up to 20, fewer for few edits)', countBetween(1, MAX_CLUSTERS))
    .option('--json', 'print {groups}, or {clusters} with whole diffs and coordinates for a plot')
    .action(async (options) => (await import('../mistakes.js')).runMistakes(options));
}
