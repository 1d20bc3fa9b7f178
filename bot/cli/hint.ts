import { basename } from 'node:path';
import { codeBlock, InputError, plainText } from '../../core/common/index.js';
import { requireStored, withStore } from '../../core/course/index.js';
import { createAnalyst, type ResultRow, resultRow } from '../../core/jobs/index.js';
import type { Mask, Problem } from '../../core/problem/index.js';
import { annotated } from '../../core/tutor/index.js';
import { print, printError, printJson, warn } from './output.js';
import { type SearchFlags, settingsFrom } from './settings.js';
import { readFiles, submissionOf } from './submission.js';
import { warnIfUntrained } from './untrained.js';

interface Flags extends SearchFlags {
  json?: boolean;
  want?: Mask;
}

function checkWanted({ id, tests }: Problem, want: Mask | undefined): void {
  if (want === undefined || want.length === tests.length) return;
  throw new InputError(`--want has ${want.length} marks, and ${id} has ${tests.length} tests. Give one for each.`);
}

/** With no ladder, whose wording takes it that a step leads to a fix. */
function printStep({ mask, step, stepMask, proposer, seconds }: ResultRow, want: Mask): void {
  if (mask === want) print(`The program already gives ${want}.`);
  else if (step === null) print(`No step was found that gives ${want} (${seconds} s).`);
  else
    print(`[a step to ${stepMask}, found by ${proposer} in ${seconds} s]\n${plainText([codeBlock(step.trimEnd())])}`);
}

export async function runHint(id: string, paths: string[], flags: Flags): Promise<void> {
  const settings = settingsFrom(flags);
  await withStore(settings, async (store) => {
    const stored = requireStored(store, id);
    const { files, notes } = submissionOf(await readFiles(paths), stored.problem, paths.join(', '));
    if (notes.length > 0) printError(plainText(notes));
    checkWanted(stored.problem, flags.want);
    warnIfUntrained(store, [stored.problem], flags);
    const analyst = createAnalyst({ threads: 1, keepSpare: false, warn });
    const diagnosis = await analyst
      .diagnose(store, stored, files, { ...settings.search, want: flags.want })
      .finally(() => analyst.close());
    const row = resultRow(basename(paths[0] ?? ''), stored.problem, files, annotated(store, stored, files, diagnosis));
    if (flags.json) return printJson(row);
    if (flags.want) return printStep(row, flags.want);

    for (const [level, hint] of Object.entries(row.hints)) if (hint) print(`[${level}]\n${hint}\n`);
    if (row.fix === null) return print(`No fix to show (${row.seconds} s).`);
    const where = files.length > 1 && row.file ? ` to ${row.file}` : '';
    print(
      `[the whole fix${where}, found by ${row.proposer} in ${row.seconds} s]\n${plainText([codeBlock(row.fix.trimEnd())])}`,
    );
  });
}
