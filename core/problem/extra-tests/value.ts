import type { Input } from '../../../sandboxes/sandbox.js';
import type { Check } from '../problem.js';

/** A test's input as a tree. Calls and standard input are read into the same form. */
export type Value = Numeral | Text | Name | Group;

export interface Numeral {
  kind: 'number';
  value: number;
  /** Written with a decimal point even when whole, which gives a literal its type. */
  point: boolean;
  suffix: string;
}

export interface Text {
  kind: 'text';
  quote: string;
  /** An escape sequence is one character. */
  items: string[];
}

/** Anything that is not taken apart: `true`, `None`, a prelude's constant, a lambda. */
export interface Name {
  kind: 'name';
  text: string;
}

/** The items of a list are alike and their number varies. Each item of a record has a meaning of its own. */
export interface Group {
  kind: 'list' | 'record';
  open: string;
  separator: string;
  close: string;
  items: Value[];
  /** Set at the root, if the items are only the data of an input that has more to it. */
  form?: Form;
}

/** All of a check but its data. */
export interface Form {
  check: Check;
  /** For each item, the part that it plays. It stands in paths in place of the item's position. */
  roles: number[];
  fill(texts: string[]): Input;
  /** Whether some test of the same call has an answer of this kind. */
  isUsual(answer: string): boolean;
}

export const formOf = (value: Value | undefined): Form | undefined =>
  value?.kind === 'record' ? value.form : undefined;

/** The path of a group's item. */
export function pathOf(path: string, { kind, form }: Group, index: number): string {
  return `${path}/${kind === 'list' ? '*' : (form?.roles[index] ?? index)}`;
}

/** A value with its place. Values at one path play the same part: `/0/*` is any item of the first argument. */
export interface PlacedValue {
  path: string;
  value: Value;
}

export function isGroup(value: Value): value is Group {
  return value.kind === 'list' || value.kind === 'record';
}

export function copyOf(value: Value): Value {
  if (isGroup(value)) return { ...value, items: value.items.map(copyOf) };
  return value.kind === 'text' ? { ...value, items: [...value.items] } : { ...value };
}

export function sitesOf(value: Value, path = '', found: PlacedValue[] = []): PlacedValue[] {
  found.push({ path, value });
  if (!isGroup(value)) return found;
  for (const [index, item] of value.items.entries()) {
    sitesOf(item, pathOf(path, value, index), found);
  }
  return found;
}

export function valuesAt(root: Value, path: string): Value[] {
  let values = [root];
  for (const step of path.split('/').slice(1)) {
    values = values.flatMap((value) => {
      if (step === '*') return value.kind === 'list' ? value.items : [];
      if (value.kind !== 'record') return [];
      const { items, form } = value;
      return form ? items.filter((_, index) => form.roles[index] === Number(step)) : (items[Number(step)] ?? []);
    });
  }
  return values;
}

/** All that the samples hold at each path. */
export function valuesByPath(samples: readonly Value[]): Map<string, Value[]> {
  const byPath = new Map<string, Value[]>();
  for (const { path, value } of samples.flatMap((sample) => sitesOf(sample))) {
    const values = byPath.get(path) ?? [];
    values.push(value);
    byPath.set(path, values);
  }
  return byPath;
}

export function numbersAmong(values: readonly Value[]): number[] {
  return values.flatMap((value) => (value.kind === 'number' ? [value.value] : []));
}

export function textsAmong(values: readonly Value[]): Text[] {
  return values.filter((value) => value.kind === 'text');
}

export function sequencesAmong(values: readonly Value[]): (Text | Group)[] {
  return values.filter((value): value is Text | Group => value.kind === 'text' || value.kind === 'list');
}

export function quotedText(quote: string, inside: string): Text {
  const character = quote ? /\\(?:x\p{AHex}{2}|u\p{AHex}{4}|[0-7]{1,3}|.)|./gsu : /./gsu;
  return { kind: 'text', quote, items: inside.match(character) ?? [] };
}

export function write(value: Value): string {
  switch (value.kind) {
    case 'number':
      return `${value.value}${value.point && Number.isInteger(value.value) ? '.0' : ''}${value.suffix}`;
    case 'text':
      return value.quote + value.items.join('') + value.quote;
    case 'name':
      return value.text;
    default: {
      const items = value.items.filter((item) => !isInvisible(item)).map(write);
      const loneTuple = value.open === '(' && items.length === 1;
      return value.open + items.join(value.separator) + (loneTuple ? ',' : '') + value.close;
    }
  }
}

function isInvisible(value: Value): boolean {
  return value.kind === 'list' && value.open === '' && value.items.length === 0;
}
