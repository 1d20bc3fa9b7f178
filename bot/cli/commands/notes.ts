import type { Command } from 'commander';

export function addNoteCommands(program: Command): void {
  const load = () => import('../notes.js');
  const notes = program
    .command('notes')
    .summary("list, export and import the staff's notes")
    .description("The staff's own hints, and the course's wording of causes.");

  notes
    .command('list', { isDefault: true })
    .description('list them, with how many students each note has reached')
    .option('--problem <id>', "only this problem's notes")
    .option('--json', 'print one JSON object')
    .action(async (options) => (await load()).runNotes(options));

  notes
    .command('export')
    .description('write them to notes.yaml in a course folder')
    .argument('<folder>', 'the course folder')
    .option('--force', 'overwrite the file although it holds something that was never imported')
    .action(async (folder, options) => (await load()).runNotesExport(folder, options));

  notes
    .command('import')
    .description("read a folder's notes.yaml, and nothing else in it")
    .argument('<folder>', 'the course folder')
    .option('--force', "take the file's version wherever the two differ, and remove the notes that it lacks")
    .action(async (folder, options) => (await load()).runNotesImport(folder, options));
}
