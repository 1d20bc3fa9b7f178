/** The rows that a loop or `parametrize` goes through. */

import { child, type Node } from '../../../program/index.js';
import { bare, decoratorsOf, expressionOf, invocationOf, isData, partsOf, textOf } from './syntax.js';

/** A longer range is left to its loop. */
const MAX_RANGE = 100;

export type Resolve = (name: string) => Node | null;

function rangeOf(args: string[]): string[] | null {
  const [start = 0, end = 0, step = 1] = [...(args.length === 1 ? ['0'] : []), ...args].map(Number);
  const length = Math.ceil((end - start) / step);
  return length <= MAX_RANGE ? Array.from({ length }, (_, at) => String(start + at * step)) : null;
}

/** The elements of a list or tuple that is written out, perhaps under a name. */
export function elementsOf(given: Node, resolve: Resolve): Node[] | null {
  const node = bare((given.type === 'identifier' && resolve(given.text)) || given);
  const isWritten =
    /^(list|tuple|expression_list)$/.test(node.type) && !node.children.some(({ type }) => type === 'list_splat');
  return isWritten ? partsOf(node) : null;
}

export function rowsOf(node: Node, resolve: Resolve): string[] | null {
  const elements = elementsOf(node, resolve);
  if (elements) return elements.map(textOf);
  const { callee, args } = invocationOf(node);
  if (callee === 'range') return rangeOf(args);
  if (callee === 'zip' || (callee === 'enumerate' && args.length === 1)) {
    const columns = args.map((each) => rowsOf(expressionOf(each), resolve));
    if (callee === 'enumerate') columns.unshift(columns[0]?.map((_, at) => String(at)) ?? null);
    const rows = columns[0]?.map((_, at) => columns.map((column) => column?.[at]));
    return rows?.every((row) => row.every(Boolean)) ? rows.map((row) => `(${row.join(', ')},)`) : null;
  }
  const table = /^\w+\.items$/.test(callee) ? resolve(callee.slice(0, -'.items'.length)) : null;
  if (table?.type !== 'dictionary' || !isData(table)) return null;
  return partsOf(table).map((pair) => `(${textOf(child(pair, 'key'))}, ${textOf(child(pair, 'value'))})`);
}

/** Statements that give a target its value, one for each name where the value is written out. */
export function assignments(target: string, value: string): string[] {
  const [names, values] = [target, value].map((text) => elementsOf(expressionOf(text), () => null)?.map(textOf));
  if (!names || names.length !== values?.length) return [`${target} = ${value}`];
  return names.flatMap((name, at) => assignments(name, values[at] as string));
}

export interface Parametrization {
  target: string;
  table: Node;
  /** Its values go to fixtures. */
  isIndirect: boolean;
}

/** The one that changes slowest first, as in pytest. */
export function parametrizationsOf(definitions: readonly Node[]): Parametrization[] {
  const marks = definitions.flatMap((definition) => decoratorsOf(definition).reverse());
  return marks.flatMap((mark) => {
    const { callee, args, keywords } = invocationOf(mark);
    const given = partsOf(child(mark, 'arguments'));
    const table = args[1]
      ? given[1]
      : child(
          given.find((each) => textOf(each).startsWith('argvalues')),
          'value',
        );
    if (!callee.endsWith('parametrize') || !table) return [];
    const names = args[0] ?? keywords.argnames ?? '';
    const list = names.match(/\w+/g) ?? [];

    return { target: list.join(', '), table, isIndirect: 'indirect' in keywords };
  });
}

function valueOfRow(row: string, target: string): string {
  const { callee, args } = invocationOf(expressionOf(row));
  if (!/^(pytest\.)?param$/.test(callee)) return row;
  return target.includes(',') ? `(${args.join(', ')})` : (args[0] ?? '');
}

/** Statements that give a test's parameters their values for one case. Null if those cannot be told. */
export function caseOf(marks: readonly Parametrization[], number: number, resolve: Resolve): string[] | null {
  const statements: string[] = [];
  let rest = number;
  for (const [at, { target, table, isIndirect }] of [...marks.entries()].reverse()) {
    const rows = rowsOf(table, resolve);
    if (isIndirect || (!rows && at > 0)) return null;
    const row = rows ? rows[rest % rows.length] : `list(${textOf(table)})[${rest}]`;
    statements.unshift(...assignments(target, valueOfRow(row ?? '', target)));
    rest = rows ? Math.floor(rest / rows.length) : 0;
  }
  return rest === 0 ? statements : null;
}
