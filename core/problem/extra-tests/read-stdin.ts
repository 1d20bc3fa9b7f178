import { quoted } from '../../program/index.js';
import { type Group, quotedText, type Value } from './value.js';

/** Leading zeros or more digits than an `int` holds make a word a string of digits instead. */
const NUMBER = /^-?(?:0|[1-9]\d{0,8})(?:\.\d{1,6})?$/;
const QUOTED = new RegExp(`^${quoted('"', '')}$`);
const WORD = new RegExp(String.raw`${quoted('"', '')}(?!\S)|\S+`, 'g');

/** Reads texts that play the same part in different tests, giving one value for each. */
type Reader = (column: string[]) => Value[];

/** Some leading parts, then any number of runs of `period` parts. */
interface Layout {
  head: number;
  period: number;
}

const LAYOUTS: Layout[] = [1, 2, 3].flatMap((period) => [0, 1, 2, 3].map((head) => ({ head, period })));

function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

function kindOfWord(word: string): string {
  if (/^-?[\d.]*\d$/.test(word)) return 'number';
  return QUOTED.test(word) ? 'quoted' : 'word';
}

function kindOf(part: string): string {
  return [...new Set(wordsOf(part).map(kindOfWord))].join();
}

function group(kind: Group['kind'], separator: string, items: Value[]): Group {
  return { kind, open: '', separator, close: '', items };
}

function runsOf(row: string[], { head, period }: Layout): string[][] {
  const count = Math.ceil((row.length - head) / period);
  return Array.from({ length: count }, (_, run) => row.slice(head + run * period, head + (run + 1) * period));
}

function columnsOf(rows: string[][]): string[][] {
  return (rows[0] ?? []).map((_, index) => rows.map((row) => row[index] ?? ''));
}

/** Whether a number at one place in the head always tells how many runs follow. */
function isCounted(rows: string[][], layout: Layout): boolean {
  const heads = rows.map((row) => wordsOf(row.slice(0, layout.head).join(' ')));
  const counts = rows.map((row) => String(runsOf(row, layout).length));
  return columnsOf(heads).some((column) => column.every((word, index) => word === counts[index]));
}

function isUniform(rows: string[][], layout: Layout): boolean {
  const heads = columnsOf(rows.map((row) => row.slice(0, layout.head)));
  const runs = columnsOf(rows.flatMap((row) => runsOf(row, layout)));
  return [...heads, ...runs].every((column) => new Set(column.map(kindOf)).size === 1);
}

function findLayout(rows: string[][]): Layout | undefined {
  const fitting = LAYOUTS.filter(({ head, period }) =>
    rows.every(({ length }) => length >= head && (length - head) % period === 0),
  );
  return fitting.find((layout) => isCounted(rows, layout)) ?? fitting.find((layout) => isUniform(rows, layout));
}

function readRecords(rows: string[][], separator: string, read: Reader): Group[] {
  const columns = columnsOf(rows).map(read);
  const itemsOf = (row: number): Value[] => columns.flatMap((column) => column[row] ?? []);
  return rows.map((_, row) => group('record', separator, itemsOf(row)));
}

function readRepeating(rows: string[][], layout: Layout, separator: string, read: Reader): Group[] {
  const runs = rows.map((row) => runsOf(row, layout));
  const items = layout.period === 1 ? read(runs.flat(2)) : readRecords(runs.flat(), separator, read);
  const heads = rows.map((row) => row.slice(0, layout.head));
  return readRecords(heads, separator, read).map((record, row) => {
    record.items.push(group('list', separator, items.splice(0, runs[row]?.length)));
    return record;
  });
}

function readWords(words: string[]): Value[] {
  if (words.every((word) => NUMBER.test(word))) {
    return words.map((word) => ({ kind: 'number', value: Number(word), point: word.includes('.'), suffix: '' }));
  }
  const quoted = words.every((word) => QUOTED.test(word));
  return words.map((word) => (quoted ? quotedText('"', word.slice(1, -1)) : quotedText('', word)));
}

function haveOneLength(rows: string[][]): boolean {
  return rows.every((row) => row.length === rows[0]?.length);
}

function readLines(lines: string[]): Value[] {
  const rows = lines.map(wordsOf);
  const isProse = rows.flat().every((word) => kindOfWord(word) === 'word');
  if (!isProse && haveOneLength(rows)) return readRecords(rows, ' ', readWords);
  const layout = isProse ? undefined : findLayout(rows);
  return layout ? readRepeating(rows, layout, ' ', readWords) : lines.map((line) => quotedText('', line));
}

/** Finds the structure of lines, words and numbers that the inputs share. Each keeps its final newline, or lack of one. */
export function readStdin(inputs: readonly string[]): Value[] {
  const rows = inputs.map((input) => input.replace(/\r?\n$/, '').split(/\r?\n/));
  const roots = haveOneLength(rows)
    ? readRecords(rows, '\n', readLines)
    : readRepeating(rows, findLayout(rows) ?? { head: 0, period: 1 }, '\n', readLines);
  return roots.map((root, index) => ({ ...root, close: inputs[index]?.endsWith('\n') ? '\n' : '' }));
}
