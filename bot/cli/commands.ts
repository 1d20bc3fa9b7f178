/** Each command's code is loaded only when it runs, so that `--help` and the small commands start at once. */
import { Argument, type Command } from 'commander';
import { CAP_SETTINGS, type CapSetting } from '../../core/conversation/cap.js';
import { CCM_METHODS, DEFAULT_SEARCH, EMBEDDING_METHODS, MODELS, PROPOSERS } from '../../core/repair/repair.js';
import { LOSSES } from '../../models/embedding/job.js';
import { choice, choices, collect, count, countBetween, mask, name, seconds, seed, url, weights } from './values.js';

/** Eight times the defaults. The time for training grows with the square. */
const MAX_UNITS = 2048;
const MAX_WIDTH = 1024;
const MAX_STEPS = 10_000_000;
const MAX_CLUSTERS = 200;

function withSearchOptions(command: Command): Command {
  const budget = `RUNG_BUDGET_SECONDS, or ${DEFAULT_SEARCH.budgetSeconds}`;
  return command
    .option(
      '--proposers <a,b>',
      `from ${PROPOSERS.join(', ')} (default: ${DEFAULT_SEARCH.proposers.join(',')})`,
      choices(PROPOSERS),
    )
    .option(
      '--ccm <method>',
      `how the code model is used: ${CCM_METHODS.join(', ')} (default: ${DEFAULT_SEARCH.ccm})`,
      (value) => choice(CCM_METHODS, value),
    )
    .option(
      '--embedding <method>',
      `add the embedding proposer, by one of ${EMBEDDING_METHODS.join(', ')} (default: RUNG_EMBEDDING)`,
      (value) => choice(EMBEDDING_METHODS, value),
    )
    .option('--budget <seconds>', `the longest that one search may take (default: ${budget})`, seconds);
}

export function addCommands(program: Command): void {
  program
    .command('serve')
    .summary('run the Discord bot')
    .description(
      'Run the Discord bot until Ctrl-C or SIGTERM. It needs DISCORD_TOKEN, in the environment or in .env. ' +
        'If no course has been imported, it serves the example course.',
    )
    .option('--discord-api <url>', "another address for Discord's HTTP API, such as a proxy", url)
    .action(async (options) => (await import('./serve.js')).runServe(options));

  program
    .command('chat')
    .summary('talk to the tutor in the terminal')
    .description(
      'Talk to the tutor as a new student would, with no wait between rungs. ' +
        'If no course has been imported, this opens the example course.',
    )
    .option('--example', 'open the example course; with no terminal, play a short conversation')
    .action(async (options) => (await import('./chat.js')).runChat(options));

  program
    .command('import')
    .summary("load a course's problems and history")
    .description("Load a course's problems and history. It is all or nothing, and repeating it changes nothing.")
    .argument('<course>', 'the folder that holds problems/ and, if there is one, history.jsonl')
    .option('--problem <id>', 'only this problem; may be repeated', collect)
    .option('--no-history', 'load the problems with no history, dropping any that they had')
    .action(async (course, options) => (await import('./import.js')).runImport(course, options));

  program
    .command('train')
    .summary('train the models on imported history')
    .description(
      'Train the correct-code model (ccm) and the edit model (embedding) on imported history. The first run installs ' +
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
    .option('--seed <n>', 'the same seed and history give the same model', seed, 1)
    .option('--python <path>', 'the Python to train with (default: RUNG_PYTHON, or one that Rung sets up)', name)
    .option('--setup', 'only set the trainer up, and print the path of its Python')
    .action(async (options) => (await import('./train.js')).runTrain(options));

  program
    .command('mistakes')
    .summary("list the class's common mistakes")
    .description(
      'Cluster the past edits that passed more tests, and say what each cluster mends. It needs `rung train`.',
    )
    .option('--problem <id>', 'only this problem; may be repeated', collect)
    .option('--clusters <n>', 'how many (default: up to 20, fewer for few edits)', countBetween(1, MAX_CLUSTERS))
    .option('--json', 'print {clusters}, with whole diffs and coordinates for a plot')
    .action(async (options) => (await import('./mistakes.js')).runMistakes(options));

  withSearchOptions(program.command('hint'))
    .summary('show staff the whole ladder for one program')
    .description('Show the whole ladder and the fix for one program. No cap applies, and nothing is logged.')
    .argument('<problem>', "the problem's id or alias")
    .argument('<file>', 'the program')
    .option('--want <mask>', 'find one step that gives exactly this mask, such as 1101, in place of a fix', mask)
    .option('--json', 'print a result row, with the text of each rung under "hints"')
    .action(async (problem, file, options) => (await import('./hint.js')).runHint(problem, file, options));

  program
    .command('ask')
    .summary('send one chat message as a student')
    .description(
      'Send standard input as one chat message, through the same conversation as the bot: ' +
        'a problem id and code, or "more" for the next rung.',
    )
    .requiredOption('--as <student>', 'who is asking', name)
    .requiredOption('--in <channel>', 'where they are asking', name)
    .option('--json', 'print {problem, code, mask, level, text}')
    .action(async (options) => (await import('./ask.js')).runAsk(options));

  program
    .command('level')
    .summary('cap the hints for the course, a channel or a problem')
    .description(
      'Set the highest rung that students may see. With no option the cap is for the whole course. ' +
        'The strictest cap applies. "off" stops all hints, and "default" removes the cap.',
    )
    .addArgument(
      new Argument('<level>', CAP_SETTINGS.join(', ')).argParser((value): CapSetting => choice(CAP_SETTINGS, value)),
    )
    .option('--channel <channel>', 'only in this channel', name)
    .option('--problem <id>', 'only for this problem', name)
    .action(async (level, options) => (await import('./level.js')).runLevel(level, options));

  withSearchOptions(program.command('rehearse'))
    .summary('replay wrong programs and report the fixes found')
    .description(
      'Replay wrong programs, write a result row for each and print a summary. Nothing is logged or learned.',
    )
    .argument('<trials>', 'a JSON Lines file of {id, problem, code}')
    .requiredOption('--out <results>', 'the JSON Lines file to write')
    .option('--problem <id>', 'only the trials of this problem; may be repeated', collect)
    .option('--limit <n>', 'only the first n trials', count)
    .option('--jobs <n>', 'trials to run at once; more than 1 makes each slower', count, 1)
    .action(async (trials, options) => (await import('./rehearse.js')).runRehearse(trials, options));

  program
    .command('doctor')
    .summary('check the sandbox, the compilers and the models')
    .description(
      'Prove that this host isolates programs and that each language and model runs, and say how to mend what does not.',
    )
    .option('--json', 'print the checks as a list of {name, ok, detail, remedy}')
    .action(async (options) => (await import('./doctor.js')).runDoctor(options));
}
