import type { Span } from '../../../sandboxes/sandbox.js';
import type { Program } from '../syntax/program.js';
import { type Body, bodiesIn } from '../syntax/statements.js';

/** The habits of a program's author, which new lines follow. */
export interface Style {
  unit: string;
  braceOnOwnLine: boolean;
  /** The author leaves out the braces around a single statement, at least at times. */
  bareBodies: boolean;
}

const styles = new WeakMap<Program, Style>();

export function styleOf(program: Program): Style {
  let style = styles.get(program);
  if (!style) {
    const bodies = program.routines.flatMap(({ body }) => bodiesIn(body));
    const blocks = bodies.filter(({ form }) => form === 'block');
    const inner = blocks.filter(({ owner }) => owner);
    const sample = inner.length > 0 ? inner : blocks;
    const ownLine = sample.filter(({ start }) => startsLine(program, start)).length;
    const unit = blocks.map((body) => extraIndent(program, body)).find(Boolean) ?? '    ';
    style = {
      unit,
      bareBodies: bodies.some(({ form }) => form === 'bare'),
      braceOnOwnLine: program.grammar.braces && ownLine * 2 > sample.length,
    };
    styles.set(program, style);
  }
  return style;
}

function extraIndent(program: Program, body: Body): string {
  const first = body.statements[0];
  if (!first) return '';
  const outer = headerIndent(program, body);
  const inner = indentAt(program, first.start);
  return inner.startsWith(outer) ? inner.slice(outer.length) : '';
}

/** The indentation of the line that opens a body. */
export function headerIndent(program: Program, body: Body): string {
  return indentAt(program, body.owner?.start ?? program.tokens[body.first - 1]?.start ?? 0);
}

function lineStart(source: string, position: number): number {
  return position === 0 ? 0 : source.lastIndexOf('\n', position - 1) + 1;
}

export function indentAt({ source }: Program, position: number): string {
  return /^[ \t]*/.exec(source.slice(lineStart(source, position), position))?.[0] ?? '';
}

export function startsLine({ source }: Program, position: number): boolean {
  return source.slice(lineStart(source, position), position).trim() === '';
}

/** The end of the line if only a comment follows the position there, so that the comment stays with its statement. */
export function afterComment({ source, grammar }: Program, position: number): number {
  const end = source.indexOf('\n', position);
  const rest = source.slice(position, end < 0 ? source.length : end);
  return rest.replace(grammar.comment, '').trim() === '' ? position + rest.length : position;
}

/** Counts from 1. */
export function lineAt(source: string, position: number): number {
  let line = 1;
  for (let at = source.indexOf('\n'); at >= 0 && at < position; at = source.indexOf('\n', at + 1)) line++;
  return line;
}

/** Indents every line but the first, which goes wherever the text is put. */
export function indented(text: string, indent: string): string {
  return text.replace(/\n(?!\n)/g, `\n${indent}`);
}

/** The program's own text, comments included, ready to be put at another depth. */
export function lifted(program: Program, { start, end }: Span): string {
  const depth = indentAt(program, start).length;
  return program.source.slice(start, end).replace(new RegExp(`\n[ \t]{0,${depth}}`, 'g'), '\n');
}

/** A header such as `while (x)` or `else` with its statements, in the author's style. */
export function withBlock(program: Program, header: string, statements: string): string {
  const { unit, braceOnOwnLine, bareBodies } = styleOf(program);
  if (!program.grammar.braces) return `${header}:${indented(`\n${statements || 'pass'}`, unit)}`;
  const inside = statements ? indented(`\n${statements}`, unit) : '';
  const isSimple = /^[^\n]*;$/.test(statements) && !/^\w+(\[\])* \w+ =/.test(statements);
  if (bareBodies && isSimple && /^(if|else|for|while)\b/.test(header)) return header + inside;
  return `${header}${braceOnOwnLine ? '\n' : ' '}{${inside}\n}`;
}

/** `if (condition)`, or `if condition`. */
export function testHeader(program: Program, keyword: string, condition: string): string {
  return program.grammar.braces ? `${keyword} (${condition})` : `${keyword} ${condition}`;
}

/** Statements that run only if the condition holds. */
export function guarded(program: Program, condition: string, statements: string): string {
  return withBlock(program, testHeader(program, 'if', condition), statements);
}

/** What stands between the end of a block and its `else`. */
export function beforeElse(program: Program): string {
  return program.grammar.braces && !styleOf(program).braceOnOwnLine ? ' ' : '\n';
}

/** A statement from the text of an expression or a jump. */
export function terminated(program: Program, text: string): string {
  return program.grammar.braces && !text.endsWith(';') ? `${text};` : text;
}
