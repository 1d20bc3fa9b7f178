import { type Block, codeBlock, listed } from '../common/index.js';
import { clipped } from './clip.js';

const LINE_CHARS = 160;
/** Line numbers that one sentence lists. */
const MAX_LINES = 8;

/** Such as `lines 3 and 7`. */
export function namedLines(lines: readonly number[]): string {
  const rest = lines.length > MAX_LINES ? ['others'] : [];
  const numbers = lines.toSorted((a, b) => a - b).slice(0, MAX_LINES);
  return `${lines.length === 1 ? 'line' : 'lines'} ${listed([...numbers, ...rest])}`;
}

export function linesOf(code: string): string[] {
  return code.split(/\r\n?|\n/);
}

/** Lines of the student's program, with their numbers. */
export function excerpt(code: string, numbers: number[]): Block {
  const lines = numbers.map((number) => (linesOf(code)[number - 1] ?? '').replaceAll('\t', '    ').trimEnd());
  const margin = Math.min(...lines.filter(Boolean).map((line) => line.length - line.trimStart().length));
  const width = String(Math.max(...numbers)).length;
  return codeBlock(
    lines
      .map((line, i) => `${String(numbers[i]).padStart(width)} | ${clipped(line.slice(margin), LINE_CHARS)}`)
      .join('\n'),
  );
}

/** The lines with something on them just before and from a line on. */
export function neighbours(code: string, line: number): { before: number | null; after: number | null } {
  const lines = linesOf(code);
  const before = lines.findLastIndex((each, i) => i < line - 1 && each.trim() !== '');
  const after = lines.findIndex((each, i) => i >= line - 1 && each.trim() !== '');
  return { before: before < 0 ? null : before + 1, after: after < 0 ? null : after + 1 };
}
