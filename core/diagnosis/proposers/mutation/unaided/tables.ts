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

export function mutateTables({ program, problem }: Context, suggest: Suggestions): void {
  const models = referencesOf(problem).flatMap(tablesIn);
  for (const table of tablesIn(program)) {
    for (const edit of models.flatMap((model) => towards(table, model))) suggest.edit(1, () => edit);
    // Two neighbours, or their values, the wrong way round.
    const values = table.entries.map((entry) => (entry.type === 'pair' ? (child(entry, 'value') as Node) : entry));
    for (const [i, value] of values.slice(1).entries())
      suggest.edit(0.5 / values.length, () => swapped(table, values[i] as Node, value));
  }
}
