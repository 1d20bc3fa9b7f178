/** The arguments of one case of a parameterized test, where the test file spells them out. */

import { parse } from 'csv-parse/sync';
import { child, descendants, type Node } from '../../../program/index.js';
import type { Located } from './located.js';
import {
  annotationsOf,
  chainOf,
  codeOf,
  element,
  membersOf,
  nameOf,
  partsOf,
  simpleName,
  stringOf,
  textOf,
} from './syntax.js';

/** Its node, unless it shares one with other cases, and its arguments as code. */
export interface Case {
  node?: Node;
  args: (string | undefined)[];
}

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;
const itemsOf = (value?: Node) =>
  value?.type === 'element_value_array_initializer' ? partsOf(value) : value ? [value] : [];

function literalFor(type: string, value: string | null): string | undefined {
  if (value === null) return 'null';
  if (type === 'String') return JSON.stringify(value);
  if (/^(char|Character)$/.test(type)) return `'${value.replace(/['\\]/, '\\$&')}'`;
  if (/^boolean$/i.test(type)) return String(value.toLowerCase() === 'true');
  if (NUMBER.test(value)) return /^(int|long|double|Integer)$/.test(type) ? value : undefined;
  return /^[A-Z_][A-Z\d_]*$/.test(value) ? `${type}.${value}` : undefined;
}

function csvCases(source: Node, types: readonly string[]): Case[] {
  const block = element(source, 'textBlock');
  const rows: { node?: Node; text: string | undefined }[] = block
    ? (stringOf(textOf(block)) ?? '').split(/\r?\n/).flatMap((text) => (/^\s*(#|$)/.test(text) ? [] : { text }))
    : itemsOf(element(source, 'value')).map((node) => ({ node, text: stringOf(textOf(node)) }));
  const known = /^(value|textBlock|delimiter|delimiterString|)$/;
  const isPlain = partsOf(child(source, 'arguments')).every((pair) => known.test(textOf(child(pair, 'key'))));
  const delimiter = textOf(element(source, 'delimiter') ?? element(source, 'delimiterString')).slice(1, -1) || ',';
  return rows.map(({ node, text }) => {
    try {
      const cast = (value: string, { quoting }: { quoting: boolean }) => (value || quoting ? value : null);
      const options = { delimiter, quote: "'", escape: "'", trim: true, relax_quotes: true, cast };
      const [values = []] = parse(isPlain ? (text ?? '') : '', options) as (string | null)[][];
      return { ...(node && { node }), args: values.map((value, at) => literalFor(types[at] ?? '', value)) };
    } catch {
      return { ...(node && { node }), args: [] };
    }
  });
}

/** Of a method that is one `return Stream.of(…)` or the like. */
function methodCases(source: Node, { node, owners }: Located): Case[] | null {
  const [only, ...others] = itemsOf(element(source, 'value')).map((name) => stringOf(textOf(name)));
  const factory = owners.flatMap(membersOf).find((each) => each !== node && nameOf(each) === (only ?? nameOf(node)));
  const [statement, ...more] = partsOf(child(factory, 'body'));
  const [list, ...links] = chainOf(statement?.children[1]);
  if (!list || others.length + more.length + links.length > 0 || !/^(of|asList)$/.test(list.name)) return null;
  return list.args.map((row) => {
    const isTuple = /^(Arguments\.of|(Arguments\.)?arguments)\(/.test(codeOf(row));
    return { node: row, args: (isTuple ? (chainOf(row)[0]?.args ?? []) : [row]).map(codeOf) };
  });
}

export function parametersOf(method: Node): { type: string; name: string }[] {
  return partsOf(child(method, 'parameters')).map((parameter) => ({
    type: codeOf(child(parameter, 'type')) + codeOf(child(parameter, 'dimensions')),
    name: nameOf(parameter),
  }));
}

/** In JUnit's order. Null if any of their sources is computed. */
export function casesOf(test: Located): Case[] | null {
  const types = parametersOf(test.node).map(({ type }) => type);
  const cases: Case[] = [];
  for (const source of annotationsOf(test.node).filter((each) => nameOf(each).endsWith('Source'))) {
    const kind = simpleName(nameOf(source));
    const [pair] = descendants(source).filter(({ type }) => type === 'element_value_pair');
    const [none, empty] = [{ args: ['null'] }, { args: [types[0] === 'String' ? '""' : undefined] }];
    const readers: Record<string, () => Case[] | null> = {
      ValueSource: () => itemsOf(child(pair, 'value') ?? undefined).map((node) => ({ node, args: [codeOf(node)] })),
      CsvSource: () => csvCases(source, types),
      MethodSource: () => methodCases(source, test),
      NullSource: () => [none],
      EmptySource: () => [empty],
      NullAndEmptySource: () => [none, empty],
    };
    const own = readers[kind]?.();
    if (!own) return null;
    cases.push(...own);
  }
  return cases;
}
