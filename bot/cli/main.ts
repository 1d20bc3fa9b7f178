#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';
import { InputError } from '../../core/common/index.js';
import { ModelError, TrainingError } from '../../models/errors.js';
import { SandboxError } from '../../sandboxes/sandbox.js';
import { addCommands } from './commands/index.js';
import { printError } from './output.js';
import { courseName } from './values.js';

const { version } = createRequire(import.meta.url)('#root/package.json') as { version: string };

const program = new Command('rung')
  .description('A tutor bot whose every hint has been run.')
  .version(version)
  .option('--data <dir>', 'the folder for the database and models (default: RUNG_DATA, or ./data)')
  .option('--course <name>', 'the course, where the data folder holds several (default: RUNG_COURSE)', courseName)
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Add --help to see the usage.')
  .hook('preAction', (root, command) => {
    for (const [option, value] of Object.entries(root.opts())) command.setOptionValue(option, value);
  });
addCommands(program);

// A reader that has seen enough, as `head` does, is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (process.env.RUNG_DEBUG) return error.stack ?? error.message;
  const expected = [InputError, SandboxError, ModelError, TrainingError].some((kind) => error instanceof kind);
  return expected ? error.message : `${error.message}\nSet RUNG_DEBUG=1 to see where this happened.`;
}

try {
  await program.parseAsync();
} catch (error) {
  const { explainDatabaseFault } = await import('../../core/course/index.js');
  printError(`rung: ${describe(explainDatabaseFault(error))}`);
  process.exitCode = 1;
}
