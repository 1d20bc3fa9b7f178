import { c } from '../../program/index.js';
import type { Parts } from './fault.js';
import { type CodeLine, codeLines } from './lines.js';

const HEADERS = ['if', 'else', 'for', 'while', 'do', '#'];

/** Compilers notice a missing semicolon at the `next` token, which is often on a later line. */
export function lineLackingSemicolon(code: string, line: number | null, { next }: Parts): number | null {
  const lines = codeLines(c, code);
  const index = lines.findIndex(({ number }) => number === line);
  const [previous, current] = [lines[index - 1], lines[index]];
  if (!previous || !next || current?.tokens[0]?.text !== next) return line;
  const words = previous.tokens.map(({ text }) => text);
  const isHeader =
    HEADERS.includes(words.find((word) => word !== '}') ?? '') && [')', 'else', 'do'].includes(words.at(-1) ?? '');
  const isComplete = isHeader || words[0] === '#' || ';{}:,'.includes(words.at(-1) ?? '');
  return isComplete ? line : previous.number;
}

export interface Nesting {
  /** Opening braces less closing ones. */
  surplus: number;
  /** Lines whose indentation disagrees with the braces, each with the line that opened the block it is in. */
  misfits: { line: number; opened: number }[];
}

/** Indentation shows where the author thinks that blocks end, and so where a brace went missing. */
export function nestingOf(lines: readonly CodeLine[]): Nesting {
  const open: CodeLine[] = [];
  const nesting: Nesting = { surplus: 0, misfits: [] };
  const depth = ({ indent }: CodeLine): number => indent.replaceAll('\t', '    ').length;
  for (const line of lines) {
    const [header, first] = [open.at(-1), line.tokens[0]?.text];
    const inside = header ? depth(line) > depth(header) || first === 'case' || first === 'default' : true;
    const fits = first === '}' ? header && depth(header) === depth(line) : inside;
    if (!fits && first !== '#') nesting.misfits.push({ line: line.number, opened: (header ?? line).number });
    for (const { text } of line.tokens) {
      if (text === '{') open.push(line);
      if (text === '}') open.pop();
      nesting.surplus += Number(text === '{') - Number(text === '}');
    }
  }
  return nesting;
}

/** Compilers notice an unclosed brace only at the end of the program. */
export function lineOfUnclosedBrace(code: string, line: number | null): number | null {
  const lines = codeLines(c, code);
  const { surplus, misfits } = nestingOf(lines);
  if (surplus <= 0) return line;
  const outermost = lines.findLast(({ indent, tokens }) => indent === '' && tokens.some(({ text }) => text === '{'));
  return misfits[0]?.opened ?? outermost?.number ?? line;
}

/** The linker names no line. */
export function lineMentioning(code: string, line: number | null, { name }: Parts): number | null {
  return line ?? codeLines(c, code).find(({ tokens }) => tokens.some(({ text }) => text === name))?.number ?? null;
}

/** An error in a test's call has no line in the program, but its cause is the declaration. */
export function lineOfPrivate(code: string, line: number | null, { name }: Parts): number | null {
  const declares = ({ tokens }: CodeLine): boolean =>
    tokens.some(({ text }) => text === 'private') &&
    tokens.some(({ text }, at) => text === name && tokens[at + 1]?.text === '(');
  return codeLines(c, code).find(declares)?.number ?? line;
}

/** Whether the line is a statement outside all braces, in a program with no `main`. */
export function isLooseStatement(code: string, line: number | null): boolean {
  const lines = codeLines(c, code);
  const words = lines.find(({ number }) => number === line)?.tokens.map(({ text }) => text) ?? [];
  const isStatement = /^(if|for|while|return) |^(std :: )?(cin|cout) |^\w+ (=|\(.*;$)/.test(words.join(' '));
  const hasMain = lines.some(({ tokens }) => tokens.some(({ text }) => /^main$/i.test(text)));
  const before = lines.filter(({ number }) => number < (line ?? 0));
  // An indented one belongs to a function that a brace has closed too early.
  const isAtMargin = lines[before.length]?.indent === lines[0]?.indent;
  return isStatement && isAtMargin && !hasMain && nestingOf(before).surplus === 0;
}

/** Whether a function's heading starts on this line, and neither a body nor a semicolon follows it. */
export function isUnendedPrototype(code: string, line: number | null): boolean {
  const words = codeLines(c, code).flatMap(({ number, tokens }) =>
    number < (line ?? 0) ? [] : tokens.map(({ text }) => text),
  );
  const next = words.slice(words.indexOf(')')).find((word) => word !== ')');
  return line !== null && words.includes(')') && (next === undefined || /^[#\w]/.test(next));
}
