import { basename } from 'node:path';
import { codeBlock, InputError, plainText, readBytes } from '../../core/common/index.js';
import { requireStored, withStore } from '../../core/course/index.js';
import { createAnalyst, type ResultRow, resultRow } from '../../core/jobs/index.js';
import { type Mask, type Problem, readCodeFile, singleFile } from '../../core/problem/index.js';
import { unreadable } from '../../core/tutor/index.js';
import { print, printJson, warn } from './output.js';
import { type SearchFlags, settingsFrom } from './settings.js';
import { warnIfUntrained } from './untrained.js';

function readProgram(path: string): string {
  const file = readCodeFile(readBytes(path));
  if ('unreadable' in file) throw new InputError(`${path}: ${plainText(unreadable(file.unreadable))}`);
  return file.code;
}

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

export async function runHint(id: string, path: string, flags: Flags): Promise<void> {
  const settings = settingsFrom(flags);
  await withStore(settings, async (store) => {
    const stored = requireStored(store, id);
    const code = readProgram(path);
    checkWanted(stored.problem, flags.want);
    warnIfUntrained(store, [stored.problem], flags);
    const analyst = createAnalyst({ threads: 1, keepSpare: false, warn });
    const diagnosis = await analyst
      .diagnose(store, stored, singleFile(code), { ...settings.search, want: flags.want })
      .finally(() => analyst.close());
    const row = resultRow(basename(path), stored.problem, code, diagnosis);
    if (flags.json) return printJson(row);
    if (flags.want) return printStep(row, flags.want);

    for (const [level, hint] of Object.entries(row.hints)) print(`[${level}]\n${hint}\n`);
    if (row.fix === null) return print(`No fix to show (${row.seconds} s).`);
    print(
      `[the whole fix, found by ${row.proposer} in ${row.seconds} s]\n${plainText([codeBlock(row.fix.trimEnd())])}`,
    );
  });
}
