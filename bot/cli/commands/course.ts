import { type Command, InvalidArgumentError } from 'commander';
import { FORMAT_IDS } from '../../../core/common/index.js';
import { LANGUAGES, type Language } from '../../../sandboxes/sandbox.js';
import { choice, collect } from '../values.js';

function language(value: string): Language {
  return choice(LANGUAGES, value.replace(/^c\+\+$/i, 'cpp').replace(/^(py|python3)$/i, 'python'));
}

function mapping(value: string, previous: [string, string][] = []): [string, string][] {
  const [, name, id] = /^(.+)=(.+)$/.exec(value) ?? [];
  if (!name || !id) throw new InvalidArgumentError("Give the files' name for a problem and its id, such as 13=double.");
  return [...previous, [name.trim(), id.trim()]];
}

function withSourceOptions(command: Command): Command {
  return command
    .option('--language <language>', 'the language, where a problem has solutions in several', language)
    .option('--reference <path>', 'the solution of a problem that comes with none: a file, or a folder of them')
    .option('--exclude <id>', 'leave out this problem; may be repeated', collect)
    .option('--format <format>', `read it as this, whatever it looks like: ${FORMAT_IDS.join(', ')}`, (value) =>
      choice(FORMAT_IDS, value),
    );
}

export function addCourseCommands(program: Command): void {
  program
    .command('init')
    .summary('start a course folder')
    .description('Start a course folder, with two worked problems to copy. It overwrites nothing.')
    .argument('[folder]', 'where to put it', 'course')
    .option('--language <language>', LANGUAGES.join(', '), language, 'python')
    .action(async (folder, options) => (await import('../init.js')).runInit(folder, options));

  withSourceOptions(program.command('import'))
    .summary("load a course's problems and history")
    .description(
      "Load a course's problems and history. It is all or nothing, and repeating it changes nothing.\n" +
        'It removes nothing unless an option says so.\n' +
        'Problems: a course folder, folders of .in and .out files, Kattis packages, CodeRunner XML,\n' +
        'Exercism, GitHub Classroom, a Gradescope autograder, Maven or Gradle, or a starter, solution and unit tests.\n' +
        'History for problems already imported: ProgSnap2, a Gradescope export, a CSV file or folder of submissions.',
    )
    .argument('<course>', 'a folder, a file or a zip file, in any of those formats')
    .option(
      '--problem <id>',
      'only this problem; may be repeated. Where the files name none, the one that they are for',
      collect,
    )
    .option('--map <name=id>', 'what the files call NAME is the problem ID; may be repeated', mapping)
    .option('--no-history', 'read only the problems; any history that they have stays')
    .option('--replace-history', "drop the attempts that came with these problems' files and are no longer in them")
    .option('--drop-history', "drop all of these problems' stored history, from every source, before adding any")
    .option(
      '--replace <id>',
      'this is another problem: close the stored one and keep it apart; may be repeated',
      collect,
    )
    .option('--edited <id>', 'this is the stored problem, however much it has changed; may be repeated', collect)
    .option('--dry-run', 'list what would be read and what skipped, and why; run and store nothing')
    .action(async (course, options) => (await import('../import.js')).runImport(course, options));

  withSourceOptions(program.command('install'))
    .summary('install the libraries that a course names')
    .description(
      'Fetch the Python packages and Java libraries that the problems name, for the sandbox to read. ' +
        'Run it before the import, on each machine that runs programs.',
    )
    .argument('<course>', 'as for import')
    .option('--problem <id>', 'only this problem; may be repeated', collect)
    .action(async (course, options) => (await import('../install.js')).runInstall(course, options));

  program
    .command('remove')
    .summary('close a problem, and keep its log')
    .description(
      'Close a problem to students. Its log, rules and history stay, and importing it again leaves it closed.',
    )
    .argument('<problem>', "the problem's id or alias")
    .action(async (problem, options) => (await import('../staff.js')).runClose(problem, true, options));

  program
    .command('reopen')
    .description('open a problem that was removed')
    .argument('<problem>', "the problem's id or alias")
    .action(async (problem, options) => (await import('../staff.js')).runClose(problem, false, options));

  withSourceOptions(program.command('check'))
    .summary('look for failing references and weak tests')
    .description(
      'Report references that fail or are flaky, and inputs on which accepted solutions disagree with the reference. ' +
        'It stores nothing, and exits with 1 if it finds an error.',
    )
    .argument('[course]', 'files to check without importing them (default: the imported course)')
    .option('--problem <id>', 'only this problem; may be repeated', collect)
    .option('--json', 'print one JSON object for each problem')
    .action(async (course, options) => (await import('../check.js')).runCheck(course, options));
}
