import type { Command } from 'commander';
import { collect } from '../values.js';

export function addCourseCommands(program: Command): void {
  program
    .command('import')
    .summary("load a course's problems and history")
    .description("Load a course's problems and history. It is all or nothing, and repeating it changes nothing.")
    .argument('<course>', 'the folder that holds problems/ and, if there is one, history.jsonl')
    .option('--problem <id>', 'only this problem; may be repeated', collect)
    .option('--no-history', 'load the problems with no history, dropping any that they had')
    .action(async (course, options) => (await import('../import.js')).runImport(course, options));
}
