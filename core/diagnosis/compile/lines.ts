import type { Span, Splice } from '../../../sandboxes/sandbox.js';
import { type Grammar, type Lexeme, lexemes } from '../../program/index.js';

/** A line that has code on it. Text that does not parse is read this way instead of as a tree. */
export interface CodeLine {
  /** From 1. */
  number: number;
  start: number;
  /** After its last token, so before any comment. */
  end: number;
  indent: string;
  tokens: Lexeme[];
}

export function endOf({ start, text }: Lexeme): number {
  return start + text.length;
}

export function codeLines(grammar: Grammar, code: string): CodeLine[] {
  const all = lexemes(grammar, code);
  const lines: CodeLine[] = [];
  let [start, next] = [0, 0];
  for (const [index, text] of code.split('\n').entries()) {
    const first = next;
    while ((all[next]?.start ?? Infinity) < start + text.length) next++;
    const tokens = all.slice(first, next);
    const last = tokens.at(-1);
    if (last)
      lines.push({ number: index + 1, start, end: endOf(last), indent: /^[ \t]*/.exec(text)?.[0] ?? '', tokens });
    start += text.length + 1;
  }
  return lines;
}

/** The text of a line, or of the whole program if the error has no line. */
export function spanOfLine(code: string, line: number | null): Span {
  if (line === null) return { start: 0, end: code.length };
  const lines = code.split('\n');
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  return { start, end: start + (lines[line - 1]?.length ?? 0) };
}

export function textOfLine(code: string, line: number | null): string {
  return code.split('\n')[(line ?? 0) - 1] ?? '';
}

export function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

export function replacement({ start, end }: Span, text: string): Splice {
  return { start, end, text };
}

/** Takes the whole line with it if nothing else is there. */
export function deletion(source: string, { start, end }: Span): Splice {
  const lineStart = source.slice(0, start).lastIndexOf('\n') + 1;
  const before = source.slice(lineStart, start);
  const after = /^[ \t]*(\r?\n|$)?/.exec(source.slice(end)) as RegExpExecArray;
  if (after[1] === undefined)
    return { start, end: before.trim() && !before.endsWith(' ') ? end : end + after[0].length, text: '' };
  if (before.trim() === '') return { start: lineStart, end: end + after[0].length, text: '' };
  return { start: lineStart + before.trimEnd().length, end, text: '' };
}
