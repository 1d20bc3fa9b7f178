import { DATA_LITERAL } from '../../program/index.js';

const PUNCTUATION = new RegExp(`${DATA_LITERAL}|[()[\\]{},]|(?<!:):(?!:)| == `, 'gs');

/** Cuts a literal at each separator outside brackets and strings. Null if a bracket closes that was not opened. */
export function split(text: string, separator: ',' | ':' | ' == '): string[] | null {
  const parts: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(PUNCTUATION)) {
    if ('([{'.includes(mark)) depth++;
    if (')]}'.includes(mark) && --depth < 0) return null;
    if (mark !== separator || depth > 0) continue;
    parts.push(text.slice(start, index));
    start = index + mark.length;
  }
  return [...parts, text.slice(start)].map((part) => part.trim()).filter(Boolean);
}

/** An expression with its strings and brackets emptied: `f("a") == g(1)` gives `f() == g()`. */
export function outerText(text: string): string {
  let [outer, depth, end] = ['', 0, 0];
  for (const { 0: mark, index } of text.matchAll(PUNCTUATION)) {
    if (depth === 0) outer += text.slice(end, index);
    if (')]}'.includes(mark)) depth--;
    if (depth === 0) outer += /["']/.test(mark) ? '""' : mark;
    if ('([{'.includes(mark)) depth++;
    end = index + mark.length;
  }
  return outer + text.slice(end);
}
