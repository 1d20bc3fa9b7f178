/** `npm run bench`. Figures go to standard output, and progress to standard error. */
import { Command, InvalidArgumentError, Option } from 'commander';
import { printError } from '../bot/cli/output.js';
import { InputError } from '../core/input-error.js';
import { LANGUAGES, SandboxError } from '../sandboxes/sandbox.js';
import { runCost } from './cost.js';
import { runDetection } from './detection.js';
import { runScale } from './scale.js';

function count(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(value);
}

const program = new Command('npm run bench --').description("Measure Rung's speed. Use an otherwise idle machine.");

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
  .command('detection')
  .description("how often a trained model's first candidates are on the line of the fault")
  .argument('<trials>', 'wrong programs, each with `faultLines`, or with `next` and `editsToOwnFix`')
  .requiredOption('--data <dir>', 'a data folder in which `rung train` has run')
  .action(runDetection);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof InputError || error instanceof SandboxError)) throw error;
  printError(`bench: ${error.message}`);
  process.exitCode = 1;
}
