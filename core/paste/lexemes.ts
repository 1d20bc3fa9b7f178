/** A rough split of code, good enough to tell strings and comments from the rest even where nothing parses. */
import type { Language } from '../../sandboxes/sandbox.js';

export interface Lexeme {
  kind: 'comment' | 'string' | 'space' | 'token';
  text: string;
}

// Every closer is optional, so that nothing is scanned twice.
const COMMENTS = { hash: String.raw`#[^\n]*`, slash: String.raw`//[^\n]*|/\*[\s\S]*?(?:\*/|$)` };
const STRINGS = [
  String.raw`["“”]{3}[\s\S]*?(?:["“”]{3}|$)`,
  String.raw`['‘’]{3}[\s\S]*?(?:['‘’]{3}|$)`,
  String.raw`"(?:\\.|[^"\\\n])*"?`,
  String.raw`'(?:\\.|[^'\\\n])*'?`,
  String.raw`[“”„](?:\\.|[^"“”\\\n])*["“”]?`,
  // An apostrophe within a word does not end a string that a phone opened.
  String.raw`[‘’](?:\\.|(?<=\w)’(?=\w)|[^'‘’\\\n])*['‘’]?`,
].join('|');

export function lex(code: string, language: Language): Lexeme[] {
  const comment = language === 'python' ? COMMENTS.hash : COMMENTS.slash;
  const pattern = new RegExp(String.raw`(${comment})|(${STRINGS})|(\s+)|[\p{L}\p{N}_]+|.`, 'gu');
  return [...code.matchAll(pattern)].map(([text, comment, string, space]) => ({
    kind: comment ? 'comment' : string ? 'string' : space ? 'space' : 'token',
    text,
  }));
}

export function countTokens(code: string, language: Language): number {
  return lex(code, language).filter(({ kind }) => kind === 'token' || kind === 'string').length;
}

/** What is left of a program without its comments and layout. Python's indentation is more than layout, and stays. */
export function essence(code: string, language: Language): string {
  const kept: string[] = [];
  let indentation: string | undefined = '';
  for (const { kind, text } of lex(`\n${code}`, language)) {
    if (kind === 'space' && text.includes('\n')) indentation = text.slice(text.lastIndexOf('\n'));
    if (kind === 'space' || kind === 'comment') continue;
    kept.push(language === 'python' && indentation ? indentation + text : text);
    indentation = undefined;
  }
  return kept.join(' ');
}
