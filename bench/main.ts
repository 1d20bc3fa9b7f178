/** `npm run bench`. Figures go to standard output, and progress to standard error. */
import { Command, Option } from 'commander';
import { printError } from '../bot/cli/output.js';
import { choices, count, countBetween } from '../bot/cli/values.js';
import { DEFAULT_SEARCH, EMBEDDING_METHODS, InputError, PLATFORMS, PROPOSERS } from '../core/common/index.js';
import { ModelError } from '../models/errors.js';
import { LANGUAGES, SandboxError } from '../sandboxes/sandbox.js';
import { runAwkward } from './awkward.js';
import { runClass } from './class.js';
import { runClassReplay } from './class-replay.js';
import { runClusters } from './clusters.js';
import { runCost } from './cost.js';
import { runDetection } from './detection.js';
import { runEmbedding } from './embedding.js';
import { runNight } from './night/index.js';
import { runPages } from './pages.js';
import { runPastes } from './pastes.js';
import { runRankers } from './rankers.js';
import { runRecords } from './records.js';
import { runScale } from './scale.js';
import { runWanted } from './wanted.js';

const program = new Command('npm run bench --').description(
  "Measure Rung's speed and its models. Use an otherwise idle machine.",
);

program
  .command('cost', { isDefault: true })
  .description('the cost of a candidate and of a hint against naive grading, on the example course')
  .addOption(new Option('--language <names...>', 'only these languages').choices(LANGUAGES))
  .option('--candidates <n>', 'the most single edits to screen for each problem', count, 1000)
  .option('--repeats <n>', 'measure everything this many times, and report medians', count, 1)
  .action(runCost);

program
  .command('scale')
  .description('time and memory of a request with ten times the history, and with ten times the program')
  .option('--course <dir>', 'a course folder (default: the example course)')
  .option('--trials <file>', "wrong programs, as for `rung rehearse` (default: the example course's)")
  .option('--problem <ids...>', 'only these problems')
  .option('--limit <n>', 'the most trials for each problem', count, 2)
  .action(runScale);

program
  .command('records')
  .description('the cost of export, backup, erasure and the purge, on a synthetic log')
  .option('--hints <n>', 'the size of the log', count, 100_000)
  .action(runRecords);

program
  .command('pages')
  .description('the time of a page of the hint log, and of the overview, with a short log and a long one')
  .option('--long <n>', 'the hints in the long log; the short one has 10,000', count, 1_000_000)
  .option('--keep <folder>', 'write the logs there, or use those that an earlier run left there')
  .option('--repeats <n>', 'fetch each page of the log this many times, and report medians', count, 31)
  .action(runPages);

program
  .command('class')
  .description('the time of the class view, on a synthetic term')
  .option('--submissions <n>', 'the programs that were sent in it', count, 100_000)
  .option('--repeats <n>', 'fetch each page this many times after the first, and report medians', count, 5)
  .action(runClass);

program
  .command('class-replay')
  .description('send each program through the tutor as a student of its own, for `rung mistakes --class` to group')
  .argument('<trials>', 'wrong programs, as for `rung rehearse`')
  .requiredOption('--data <dir>', 'a data folder with their problems; the requests are logged in it')
  .option('--skip <n>', 'leave out the first n trials', count, 0)
  .option('--limit <n>', 'only this many trials', count, 200)
  .option('--budget <seconds>', 'for each search', count, DEFAULT_SEARCH.budgetSeconds)
  .action(runClassReplay);

program
  .command('rankers')
  .description('search each program once, and give the result rows of no ranker, the shipped one and the trained one')
  .argument('<trials>', 'wrong programs, as for `rung rehearse`')
  .requiredOption('--data <dir>', 'a data folder in which `rung train` has run')
  .requiredOption('--out <dir>', 'a folder, in which rows are added to a file for each')
  .option('--proposers <a,b>', 'the proposers to use', choices(PROPOSERS), [...DEFAULT_SEARCH.proposers])
  .action(runRankers);

program
  .command('detection')
  .description("how often a trained model's first candidates are on the line of the fault")
  .argument('<trials>', 'wrong programs, each with `faultLines`, or with `next` and `editsToOwnFix`')
  .requiredOption('--data <dir>', 'a data folder in which `rung train` has run')
  .action(runDetection);

program
  .command('embedding')
  .description('how well edit models separate similar edits from others, and what their decoders write')
  .argument('<trials>', 'wrong programs, each with its `next` attempt')
  .requiredOption('--data <dirs...>', 'data folders of one course, in each of which `rung train` has run')
  .option('--published', 'use the published decoder, and not the script decoder')
  .option('--decode <n>', 'decode only the first n edits', count)
  .option('--out <file>', 'write the decoded programs, for bench/codebleu_table.py')
  .action(runEmbedding);

program
  .command('clusters')
  .description('how many edits in the clusters of `rung mistakes` have the name of their cluster')
  .requiredOption('--data <dirs...>', 'data folders in which `rung train` has run')
  .action(runClusters);

program
  .command('wanted')
  .description("how often a checked step gives exactly the mask of the student's next attempt")
  .argument('<trials>', 'wrong programs, each with its `next` attempt')
  .requiredOption('--data <dir>', 'a data folder in which `rung train` has run')
  .option('--proposers <a,b>', 'the proposers to use', choices(PROPOSERS), ['embedding'])
  .addOption(new Option('--embedding <method>').choices(EMBEDDING_METHODS).default(DEFAULT_SEARCH.embedding))
  .option('--limit <n>', 'only the first n trials', count)
  .option('--out <file>', 'write the steps, for bench/codebleu_table.py')
  .action(runWanted);

program
  .command('pastes')
  .description('how often a program is read back from a chat message, however it was wrapped or mangled')
  .argument('<programs>', 'a file of trials, or a history')
  .requiredOption('--course <dir>', 'the course folder')
  .option('--limit <n>', 'only the first n programs', count)
  .option('--out <file>', 'write the messages that were not read back exactly')
  .action(runPastes);

program
  .command('awkward')
  .description('what the most awkward texts of 64 KB cost the thread that acknowledges chat')
  .action(runAwkward);

program
  .command('night')
  .description('a class asks `rung serve` for hints, through a real chat client and a stand-in for the platform')
  .argument('<trials...>', 'files of wrong programs, taken in turn')
  .requiredOption('--data <dir>', 'a data folder with their problems; a copy of it is used')
  .addOption(new Option('--platform <name>').choices(PLATFORMS).default('discord'))
  .option('--students <n>', 'each sends one program, and then presses More help', count, 200)
  .option('--seconds <n>', 'they come at random within this time', count, 600)
  .option('--quiet <files...>', "a quiet machine's results for these trials, from `rung rehearse --out`")
  .option('--sample <n>', 'without those, run so many programs again afterwards', countBetween(0, 10_000), 200)
  .option('--workers <n>', 'also start so many workers, at RUNG_REDIS_URL', countBetween(0, 64), 0)
  .option('--kills <n>', 'kill the service this often, and start it again', countBetween(0, 100), 0)
  .option('--sandbox-kills <n>', 'kill a process of a sandbox this often', countBetween(0, 1000), 0)
  .option('--small-disk <dir>', 'keep the data on this file system of under 1 GiB, and fill it for a while')
  .action(runNight);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof InputError || error instanceof SandboxError || error instanceof ModelError)) throw error;
  printError(`bench: ${error.message}`);
  process.exitCode = 1;
}
