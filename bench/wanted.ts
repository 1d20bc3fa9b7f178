/** Whether a next step gives the mask that the student's own next attempt did. */
import { printTable, warn } from '../bot/cli/output.js';
import { DEFAULT_SEARCH, type EmbeddingMethod, type ProposerName } from '../core/common/index.js';
import { SMALL_SHARE } from '../core/diagnosis/index.js';
import { createAnalyst } from '../core/jobs/index.js';
import { type Mask, passesAll, singleFile } from '../core/problem/index.js';
import { distance, lex } from '../core/program/index.js';
import { openStore } from '../core/store/index.js';
import { inTurn } from './measure.js';
import { type NextEdit, readNextEdits } from './next-edits.js';
import { writeRows } from './rows.js';

/** A program that was made for an edit's wanted mask, and what it gave. */
export interface Reached {
  edit: NextEdit;
  code: string;
  mask: Mask | null;
}

/** Doing nothing would meet an unchanged mask, and pasting a solution one that passes all. */
export function isPartWay({ before, after }: NextEdit): boolean {
  return after.mask !== before.mask && !passesAll(after.mask);
}

function isSmall({ edit, code }: Reached): boolean {
  const { grammar, source } = edit.before.transcript.program;
  const own = lex(grammar, source);
  return distance(own, lex(grammar, code)) <= SMALL_SHARE * own.length;
}

export function printWanted(methods: readonly [name: string, rows: readonly Reached[]][]): void {
  const met = ({ edit, mask }: Reached): boolean => mask === edit.after.mask;
  const columns = [
    met,
    (row: Reached) => met(row) && isSmall(row),
    ({ mask }: Reached) => passesAll(mask),
    ({ mask }: Reached) => mask === null,
  ];
  printTable([
    ['METHOD', 'TRIALS', 'WANTED MASK', 'AND A SMALL CHANGE', 'ALL SOLVED', 'DOES NOT COMPILE'],
    ...methods.map(([name, rows]) => [
      name,
      rows.length,
      ...columns.map((counts) =>
        rows.length ? `${((100 * rows.filter(counts).length) / rows.length).toFixed(1)}%` : '-',
      ),
    ]),
  ]);
}

interface Flags {
  data: string;
  proposers: ProposerName[];
  embedding: EmbeddingMethod;
  limit?: number;
  out?: string;
}

/** The search is told the wanted mask, and nothing else of the next attempt. Where it finds no step, the program stays. */
export async function runWanted(path: string, { data, proposers, embedding, limit, out }: Flags): Promise<void> {
  const store = openStore(data);
  const analyst = createAnalyst({ threads: 1, keepSpare: true, warn });
  try {
    const edits = (await readNextEdits(store, path, limit)).filter(isPartWay);
    const rows = await inTurn(edits, async (edit): Promise<Reached> => {
      const code = edit.before.transcript.program.source;
      const options = { ...DEFAULT_SEARCH, proposers, embedding, want: edit.after.mask };
      const { repair } = await analyst.diagnose(store, edit.stored, singleFile(code), options);
      return { edit, code: repair?.step.code ?? code, mask: repair ? repair.step.mask : edit.before.mask };
    });
    printWanted([[`checked, ${proposers.join()}`, rows]]);
    const texts = rows.map(({ edit: { stored, before, after }, code }) => ({
      model: data,
      table: 'checked step, against the next program',
      language: stored.problem.language,
      written: code,
      reference: after.transcript.program.source,
      unchanged: before.transcript.program.source,
    }));
    if (out) writeRows(out, texts);
  } finally {
    await analyst.close();
    store.db.close();
  }
}
