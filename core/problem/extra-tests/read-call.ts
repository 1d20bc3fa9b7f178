import { append } from '../../../sandboxes/collections.js';
import { DATA_LITERAL } from '../../program/index.js';
import { split } from '../grading/split.js';
import { type Group, isGroup, quotedText, type Value } from './value.js';

const WHOLE_STRING = new RegExp(`^(?:${DATA_LITERAL})$`, 's');
const NUMBER = /^(-?(?:0|[1-9]\d{0,14})(\.\d{1,6})?)([LlFfUu]*)$/;
/** A bare bracket, `(int[]){`, `new int[]{`, or a name and its bracket: `List.of(`, `vector<int>{`. */
const OPENER = /^(?:\([\w *]+\[\]\) *\{|new [\w.]+ *(?:\[\] *)+\{|(?:new )?[\w.:]+(?:<[^(){}]*>)? *[({]|[([{])/;

function readEntry(text: string): Value {
  const sides = split(text, ':');
  if (sides?.length !== 2) return readLiteral(text);
  return { kind: 'record', open: '', separator: ': ', close: '', items: sides.map(readLiteral) };
}

export function readLiteral(text: string): Value {
  const number = NUMBER.exec(text);
  if (number) return { kind: 'number', value: Number(number[1]), point: Boolean(number[2]), suffix: number[3] ?? '' };
  if (WHOLE_STRING.test(text)) return quotedText(text.charAt(0), text.slice(1, -1));

  const open = OPENER.exec(text)?.[0];
  const parts = open && /[)\]}]$/.test(text) ? split(text.slice(open.length, -1), ',') : null;
  const onlyBrackets = open === '(' && parts?.length === 1 && !/,\s*\)$/.test(text);
  if (!open || !parts || onlyBrackets) return { kind: 'name', text };
  const items = parts.map(open === '{' ? readEntry : readLiteral);
  return { kind: 'list', open, separator: ', ', close: text.slice(-1), items };
}

/** Groups that play one part are records if they are all of one size and are rows, constructor calls or mixed. */
export function markRecords(values: Value[], inList: boolean): void {
  const groups = values.filter(isGroup);
  const [first] = groups;
  if (!first) return;
  const items = groups.flatMap((group) => group.items);
  const sameSize = groups.every((group) => group.items.length === first.items.length);
  const mixed = items.some((item) => item.kind !== items[0]?.kind);
  const ofGroups = items.every(isGroup);
  if (first.kind === 'list' && !(sameSize && (mixed || (!ofGroups && (inList || /\w\($/.test(first.open)))))) {
    markRecords(items, true);
    return;
  }
  for (const group of groups) group.kind = 'record';
  for (const index of first.items.keys()) {
    const column = groups.flatMap((group) => group.items[index] ?? []);
    markRecords(column, false);
  }
}

/** Reads calls whose arguments are nested literals, and sorts them into one family for each function and arity. */
export function readCalls(calls: readonly string[]): Value[][] {
  const families = new Map<string, Group[]>();
  for (const call of calls.map((text) => readLiteral(text.trim()))) {
    if (!isGroup(call)) continue;
    const key = call.open + call.items.length;
    append(families, key, { ...call, kind: 'record' });
  }
  for (const family of families.values()) markRecords(family, false);
  return [...families.values()];
}
