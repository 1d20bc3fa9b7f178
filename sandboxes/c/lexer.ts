/** Tells C and C++ code from its comments, literals and directives. */

/** An escaped quote opens no string. Trying each in a string that is never closed would take quadratic time. */
export const COMMENT_OR_LITERAL =
  /\/\/(?:\\\r?\n|.)*|\/\*[\s\S]*?\*\/|\b(?:u8|[uUL])?R"([^\s()\\]{0,16})\([\s\S]*?\)\1"|(?<!\\)"(?:\\[\s\S]|[^"\\\n])*"|\b\d[\w.]*(?:'\w[\w.]*)+|'(?:\\.|[^'\\\n])+'/g;
export const DIRECTIVE = /^[ \t]*#(?:\\\r?\n|.)*/gm;
/** Captures the path, and the quote or bracket after it. */
export const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*[<"]([^>"\n]+)([>"]).*/gm;

export const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

export function uncommented(text: string): string {
  return text.replace(COMMENT_OR_LITERAL, (found) => (found.startsWith('/') ? blank(found) : found));
}
