/** Lists, dictionaries and enums that are written out: an entry missing, wrong, or in the wrong place. */

import { diffArrays } from 'diff';
import {
  child,
  descendants,
  type Edit,
  editOf,
  indentAt,
  type Node,
  type Program,
  piece,
  replaceRange,
  spelling,
  startsLine,
  textOf,
  together,
} from '../../../../program/index.js';
import { referencesOf } from '../../../files/context.js';
import type { Context, Suggestions } from '../../proposer.js';

const TABLE =
  /^(list|tuple|set|dictionary|initializer_list|array_initializer|enumerator_list|enum_body|argument_list)$/;
const MIN_ENTRIES = 3;
/** Of two tables' entries, the share that must be the same for them to be the same table. */
const MIN_SHARED = 0.5;

interface Table {
  program: Program;
  entries: Node[];
}

function tablesIn(program: Program): Table[] {
  const isPlain = (entry: Node): boolean => descendants(entry).every((each) => !program.variableAt.get(each)?.routine);
  return descendants(program.root).flatMap(({ type, children }) => {
    const entries = TABLE.test(type)
      ? children.filter((each) => !/^([,()[\]{}]|enum_body_declarations)$/.test(each.type))
      : [];
    return entries.length >= MIN_ENTRIES && entries.every(isPlain) ? { program, entries } : [];
  });
}

const keyOf = (entry: Node): string => spelling(entry).replaceAll("'", '"');

/** Puts a new entry before this one, or after the last. */
function inserted({ program, entries }: Table, index: number, text: string): Edit {
  const beside = (entries[index] ?? entries.at(-1)) as Node;
  const gap = startsLine(program, beside.start) ? `,\n${indentAt(program, beside.start)}` : ', ';
  return editOf(program, [
    index < entries.length ? piece(beside.start, beside.start, text + gap) : piece(beside.end, beside.end, gap + text),
  ]);
}

function swapped({ program }: Table, a: Node, b: Node): Edit | null {
  return together([replaceRange(program, a, textOf(program, b)), replaceRange(program, b, textOf(program, a))]);
}

/** Each difference from the reference's table, and all of them together. */
function towards(own: Table, model: Table): (Edit | null)[] {
  const [keys, wanted] = [own.entries.map(keyOf), model.entries.map(keyOf)];
  const shared = keys.filter((key) => wanted.includes(key)).length;
  if (shared < MIN_SHARED * Math.max(keys.length, wanted.length)) return [];
  const textAt = (i: number): string => textOf(model.program, model.entries[i] as Node);
  const strays = own.entries.filter((entry, i) => !wanted.includes(keyOf(entry)) || keys.indexOf(keyOf(entry)) < i);
  const edits: (Edit | null)[] = [];
  let [at, theirs] = [0, 0];
  for (const { count, added, removed } of diffArrays(keys, wanted)) {
    for (let i = theirs; added && i < theirs + count; i++) {
      if (keys.includes(wanted[i] as string)) continue;
      edits.push(
        inserted(own, at, textAt(i)),
        ...strays.slice(0, 4).map((stray) => replaceRange(own.program, stray, textAt(i))),
      );
    }
    if (!added) at += count;
    if (!removed) theirs += count;
  }
  if (shared < wanted.length || keys.length !== wanted.length) return edits;
  const moves = own.entries.map((entry, i) =>
    replaceRange(own.program, entry, textOf(own.program, own.entries[keys.indexOf(wanted[i] as string)] as Node)),
  );
  return [together(moves.filter((move) => move !== null))];
}

/** The two numbers of an entry such as `(-1, 0)`. */
function stepOf(entry: Node): number[] {
  const found = /^[([{] (-? ?\d) , (-? ?\d) [)\]}]$/.exec(spelling(entry));
  return found?.slice(1).map((text) => Number(text.replace(' ', ''))) ?? [];
}

/** In a table of steps to a cell's neighbours: one with a wrong sign, one that lacks its opposite, or the wrong diagonal. */
function stepSlips(table: Table): (Edit | null)[] {
  const { program, entries } = table;
  const steps = entries.map(stepOf);
  if (steps.some(({ length }) => length === 0)) return [];
  const indexOf = (x: number, y: number): number => steps.findIndex(([a, b]) => a === x && b === y);
  const written = (i: number, x: number, y: number): string =>
    textOf(program, entries[i] as Node).replace(/-?\d(, *)-?\d/, `${x}$1${y}`);
  const set = (i: number, x: number, y: number) => replaceRange(program, entries[i] as Node, written(i, x, y));
  return steps.flatMap(([x = 0, y = 0], i) => {
    const opposite = indexOf(-x, -y);
    if (opposite > i && indexOf(x, -y) < 0) return [together([set(i, x, -y), set(opposite, -x, y)])];
    if (opposite >= 0) return [];
    const strays = steps.flatMap(([a = 0, b = 0], j) =>
      j !== i && (indexOf(a, b) < j || indexOf(-a, -b) < 0) ? j : [],
    );
    return [inserted(table, i + 1, written(i, -x, -y)), ...strays.map((j) => set(j, -x, -y))];
  });
}

export function mutateTables({ program, problem }: Context, suggest: Suggestions): void {
  const models = referencesOf(problem).flatMap(tablesIn);
  for (const table of tablesIn(program)) {
    for (const edit of models.flatMap((model) => towards(table, model))) suggest.edit(1, () => edit);
    for (const edit of stepSlips(table)) suggest.edit(0.8, () => edit);
    for (const entry of table.entries.filter(({ text }) => text === '1' || text === '0'))
      suggest.edit(0.5 / table.entries.length, () => replaceRange(program, entry, '-1'));
    for (const entry of table.entries.filter((each) => /^- ?\d+$/.test(spelling(each))))
      suggest.edit(0.5 / table.entries.length, () => replaceRange(program, entry, spelling(entry).replace(/\D/g, '')));
    // Two neighbours, or their values, the wrong way round.
    const values = table.entries.map((entry) => (entry.type === 'pair' ? (child(entry, 'value') as Node) : entry));
    for (const [i, value] of values.slice(1).entries())
      suggest.edit(0.5 / values.length, () => swapped(table, values[i] as Node, value));
  }
}
