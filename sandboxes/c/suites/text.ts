/** Reads C and C++ by their brackets. A grammar does poorly on test files, which are mostly macros. */

import type { Span } from '../../sandbox.js';
import { blank, COMMENT_OR_LITERAL, DIRECTIVE, INCLUDE, uncommented } from '../lexer.js';

const FUNCTION = /\b(\w+)\s*\(([^(){};]*)\)\s*(?:try\s*)?\{/g;

/** A text of the same length, with comments blank and literals empty, so that all brackets and words in it are code. */
export function masked(text: string): string {
  return text.replace(COMMENT_OR_LITERAL, (found) => {
    if (found.startsWith('/')) return blank(found);
    return /^\d/.test(found) ? found.replaceAll("'", '0') : `"${' '.repeat(found.length - 2)}"`;
  });
}

/** In a masked text, the position after the bracket that closes the one at `open`. */
export function pastBracket(mask: string, open: number): number {
  let depth = 0;
  for (let at = open; at < mask.length; at++) {
    if ('([{'.includes(mask.charAt(at))) depth++;
    else if (')]}'.includes(mask.charAt(at)) && --depth === 0) return at + 1;
  }
  return mask.length;
}

export interface Definition extends Span {
  name: string;
  parameters: string;
}

/** The functions with plain parameters that a text defines. Each starts at its return type. */
export function definitionsIn(text: string): Definition[] {
  const mask = masked(text).replace(DIRECTIVE, (line) => `${blank(line).slice(1)};`);
  const found: Definition[] = [];
  for (const { 0: head, 1: name = '', 2: parameters = '', index } of mask.matchAll(FUNCTION)) {
    if (index < (found.at(-1)?.end ?? 0)) continue;
    const start = Math.max(...[...';{}'].map((mark) => mask.lastIndexOf(mark, index))) + 1;
    found.push({ name, parameters: parameters.trim(), start, end: pastBracket(mask, index + head.length - 1) });
  }
  return found;
}

export const mainOf = (text: string): Definition | undefined => definitionsIn(text).find(({ name }) => name === 'main');

/** Lines keep their numbers. */
export function withoutMain(text: string): string {
  const main = mainOf(text);
  return main ? text.slice(0, main.start) + blank(text.slice(main.start, main.end)) + text.slice(main.end) : text;
}

export function includesOf(text: string): string[] {
  return [...uncommented(text).matchAll(INCLUDE)].map(([, path = '']) => path);
}
