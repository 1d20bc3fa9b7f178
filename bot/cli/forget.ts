import { counted, InputError } from '../../core/common/index.js';
import { forget, forgetInDemo, type Receipt } from '../../core/tutor/index.js';
import { print, printError, printJson, printTable, warn } from './output.js';
import { type CommonFlags, inCourse } from './settings.js';

interface Flags extends CommonFlags {
  dryRun: boolean;
  block: boolean;
  json?: boolean;
}

function printReceipt(receipt: Receipt): void {
  const { course, at, dryRun, chat, history, analyses, models, unfinished, references, scrubbed } = receipt;
  const listed = (items: string[]) => items.join('; ') || 'none';
  const sent = `${counted(chat.submissions, 'submission')}, ${counted(chat.hints, 'hint')}, and the account with its budget and settings`;
  print(
    dryRun
      ? `Dry run in the course ${course}. Nothing was erased, and this would be:`
      : `Receipt: erased from the course ${course} at ${at}`,
  );
  printTable([
    ['Chat', chat.students > 0 ? sent : 'none'],
    ['Imported attempts', listed(history.map(({ problem, attempts }) => `${attempts} on ${problem}`))],
    ['Indexes of history', history.length || 'none'],
    ['Stored analyses', analyses || 'none'],
    ['Models', listed(models.map(({ model, serves }) => `${model} for ${serves.join(', ')}`))],
    ['Unfinished copies', listed(unfinished.copies)],
    ['Blocked from import', references.join(' ')],
    ...(dryRun ? [] : [['Database file', scrubbed ? 'rewritten without the erased rows' : 'NOT rewritten']]),
  ]);
  if (dryRun) return;
  print(
    '\nThis did not reach backups, exports, the files that you imported from, or messages on the chat platform.\n' +
      'Keep this receipt: after restoring an older backup, run `rung forget` with the references above.',
  );
  if (models.length > 0) print('Hints work without the models. `rung train` makes them again.');
}

export function runForget(identifiers: string[], flags: Flags): Promise<void> {
  return inCourse(flags, async (store) => {
    const options = { ...flags, now: Date.now(), say: printError };
    const wasInDemo = await forgetInDemo(store.folder, identifiers, options);
    const receipt = await forget(store, identifiers, { ...options, block: flags.block || wasInDemo });
    for (const path of receipt.unfinished.unreachable) {
      warn(`A copy to ${path} was killed, and that folder is not here now. Delete any ${path}.partial-* yourself.`);
    }
    // On standard error, so that the receipt names nobody.
    for (const [index, found] of receipt.found.entries()) {
      if (found.length > 0) printError(`${identifiers[index]}: ${found.join(', ')}`);
      else warn(`${identifiers[index]} names nobody here.`);
    }
    if (flags.json) printJson(receipt);
    else printReceipt(receipt);
    if (receipt.dryRun || receipt.scrubbed) return;
    throw new InputError(
      'The rows are deleted, but their bytes may still be in the database file: another command is using it, or the ' +
        'disk is full. When that has passed, run `rung forget` with the references on the receipt.',
    );
  });
}
