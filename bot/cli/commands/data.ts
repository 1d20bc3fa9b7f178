import { type Command, Option } from 'commander';
import { LEVELS, ROLES } from '../../../core/common/index.js';
import { choice, countBetween, name } from '../values.js';

const FORMATS = ['csv', 'progsnap2'] as const;
/** `rung log` holds its hints in memory. `rung export` has no limit. */
const MAX_LOG_HINTS = 10_000;

function filtered(command: Command): Command {
  return command
    .option('--problem <id>', 'only this problem', name)
    .option('--student <student>', "only this student: an account's id, or part of a name", name)
    .option('--channel <channel>', 'only this channel; "dm" for direct messages', name)
    .option('--level <level>', `only this rung: ${LEVELS.join(', ')}`, name)
    .option('--from <time>', 'from this time in the course\'s zone, such as 2027-01-15, Monday or "2 hours ago"', name)
    .option('--to <time>', 'up to this time; a date counts whole', name);
}

export function addDataCommands(program: Command): void {
  filtered(program.command('log'))
    .summary('read the hints that students were given')
    .description('Print the latest hints as students saw them, newest first.')
    .option('--limit <n>', 'how many', countBetween(1, MAX_LOG_HINTS), 20)
    .option('--json', 'print {hints, more}, with the code of each submission')
    .action(async (options) => (await import('../log.js')).runLog(options));

  filtered(program.command('export'))
    .summary('write the log as CSV or ProgSnap2')
    .description('Write the hint log as a spreadsheet, or the submissions and their hints as a ProgSnap2 data set.')
    .addOption(
      new Option('--format <format>', FORMATS.join(' or ')).argParser((value) => choice(FORMATS, value)).default('csv'),
    )
    .option('--out <path>', 'a new file for csv (default: standard output), or a new folder for progsnap2', name)
    .action(async (options) => (await import('../log.js')).runExport(options));

  program
    .command('forget')
    .summary('erase one student everywhere, and print a receipt')
    .description(
      'Erase one student from chat records, imported history, caches and trained models, and keep them out of later ' +
        'imports. It cannot be undone: try --dry-run first.',
    )
    .argument(
      '<student...>',
      "each way in which they are known: a chat account's id or display name, and an imported name, email or id",
      (value, previous: string[] = []) => [...previous, name(value)],
    )
    .option('--dry-run', 'only say what would be erased', false)
    .option('--block', 'keep them out of later imports even if nobody is found', false)
    .option('--json', 'print the receipt as JSON')
    .action(async (student, options) => (await import('../forget.js')).runForget(student, options));

  program
    .command('backup')
    .summary('copy every course and its models to a folder')
    .description('Copy the database and the models of every course to a new folder. The service may be running.')
    .argument('<folder>', 'a folder that is new or empty', name)
    .action(async (folder, options) => (await import('../backup.js')).runBackup(folder, options));

  program
    .command('restore')
    .summary('check a backup, and make a data folder from it')
    .description('Check a backup, and restore it into the data folder, which must not hold a database yet.')
    .argument('<folder>', 'a folder that `rung backup` made', name)
    .option('--check', 'only check the backup')
    .action(async (folder, options) => (await import('../backup.js')).runRestore(folder, options));

  program
    .command('login')
    .summary('print a link that signs staff in to the web pages')
    .description('Print a short-lived link that signs one member of staff in to the pages of `rung serve`, once.')
    .option('--as <account>', 'whose changes the log will show them as (default: your user name)', name)
    .option('--role <role>', `${ROLES.join(' or ')} (default: instructor)`, (value) => choice(ROLES, value))
    .action(async (options) => (await import('../login.js')).runLogin(options));
}
