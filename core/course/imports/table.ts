/** CSV files as spreadsheets save them: any separator, a title above the header, empty rows, headings in any case. */
import { parse } from 'csv-parse/sync';
import { InputError } from '../../common/index.js';
import type { Tree } from './tree.js';

const SEPARATORS = [',', ';', '\t', '|'];
/** Rows that may stand above the header. */
const MAX_TITLE_ROWS = 20;
const LENIENT = { relax_column_count: true, relax_quotes: true };

export interface Row<Column extends string> {
  /** With the row's number, as a spreadsheet counts it. */
  place: string;
  cells: Partial<Record<Column, string>>;
}

export interface Table<Column extends string> {
  /** The heading under which each column was found. */
  headings: Partial<Record<Column, string>>;
  ignored: string[];
  rows: Row<Column>[];
}

const plain = (heading: string): string => heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** A data frame writes the id 13 as 13.0 once its column has a gap. */
const wholeAgain = (cell: string): string => cell.replace(/^(\d+)\.0$/, '$1');

/** Of the rows near the top that have the required heading, the one with the most that are known. */
function findHeader(text: string, required: readonly string[], known: readonly string[]) {
  const candidates = SEPARATORS.flatMap((delimiter) => {
    const top: string[][] = parse(text, {
      ...LENIENT,
      delimiter,
      to: MAX_TITLE_ROWS + 1,
      skip_records_with_error: true,
    });
    return top.flatMap((header, index) => {
      const headings = header.map(plain);
      const score = headings.filter((heading) => known.includes(heading)).length;
      return headings.some((heading) => required.includes(heading)) ? [{ delimiter, header, index, score }] : [];
    });
  });
  return candidates.sort((a, b) => b.score - a.score || b.header.length - a.header.length)[0];
}

/** `columns` gives the headings that each column may have, the best first. */
export function readTable<Column extends string>(
  tree: Tree,
  file: string,
  columns: Record<Column, readonly string[]>,
  required: NoInfer<Column>,
): Table<Column> {
  const [text, label] = [tree.read(file), tree.label(file)];
  const known = Object.values<readonly string[]>(columns).flat().map(plain);
  const found = findHeader(text, columns[required].map(plain), known);
  if (!found) {
    throw new InputError(`${label}: no column is headed "${columns[required][0]}". Add a header row that names it.`);
  }
  const { delimiter, header, index } = found;
  const places = (Object.keys(columns) as Column[]).flatMap((column) => {
    const matches = columns[column].map((name) => header.findIndex((heading) => plain(heading) === plain(name)));
    return matches
      .filter((place) => place >= 0)
      .slice(0, 1)
      .map((place) => [column, place] as const);
  });
  const pick = (record: string[]) =>
    Object.fromEntries(
      places.map(([column, place]) => [column, wholeAgain(record[place] ?? '')]),
    ) as Row<Column>['cells'];

  let records: string[][];
  try {
    records = parse(text, { ...LENIENT, delimiter });
  } catch (error) {
    throw new InputError(`${label}: not valid CSV (${(error as Error).message}). Export it again.`);
  }
  const rows = records.flatMap((record, number) => {
    const repeatsHeader = record.every((cell, place) => cell === header[place]);
    if (number <= index || repeatsHeader || record.every((cell) => cell.trim() === '')) return [];
    const place = `${label}, row ${number + 1}`;
    if (record.slice(header.length).some((cell) => cell.trim() !== '')) {
      throw new InputError(
        `${place}: more cells than the header has. Put quotes around a cell that holds "${delimiter}".`,
      );
    }
    return [{ place, cells: pick(record) }];
  });
  const ignored = header.filter((heading, place) => heading.trim() && !places.some(([, used]) => used === place));
  return { headings: pick(header), ignored, rows };
}
