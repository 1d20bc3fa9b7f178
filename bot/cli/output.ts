import { showControls } from '../../core/common/index.js';

/** Results. Students' text and courses' files pass through here, so nothing is written raw. */
export function print(text: string): void {
  process.stdout.write(`${showControls(text)}\n`);
}

/** Progress, warnings and errors. */
export function printError(text: string): void {
  process.stderr.write(`${showControls(text)}\n`);
}

export function warn(text: string): void {
  printError(`warning: ${text}`);
}

/** One line. JSON's own escapes leave out some characters that act on a terminal. */
export function printJson(value: unknown): void {
  const spell = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  process.stdout.write(`${JSON.stringify(value).replace(/[\p{Cc}\p{Bidi_Control}]/gu, spell)}\n`);
}

export function printTable(rows: (string | number)[][]): void {
  const cells = rows.map((row) => row.map(String));
  const width = (column: number) => Math.max(...cells.map((row) => row[column]?.length ?? 0));
  const line = (row: string[]) => row.map((cell, column) => cell.padEnd(width(column))).join('  ');
  print(cells.map((row) => line(row).trimEnd()).join('\n'));
}
