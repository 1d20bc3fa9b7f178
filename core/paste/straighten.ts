import type { Language } from '../../sandboxes/sandbox.js';
import { type Lexeme, lex } from './lexemes.js';

function plainQuotes(quotes: string): string {
  return quotes.replace(/[“”„]/g, '"').replace(/[‘’]/g, "'");
}

/** What is within a string or a comment is the student's own, and stays. */
function straightenLexeme({ kind, text }: Lexeme): string {
  if (kind === 'comment') return text;
  if (kind === 'string') {
    if (/^(["“”]{3}|['‘’]{3})/.test(text)) return text.replace(/^.{3}|.{3}$/g, plainQuotes);
    return /^["']/.test(text) ? text : text.replace(/^.|.$/g, plainQuotes);
  }
  return text
    .replace(/\p{Cf}/gu, '')
    .replace(/\p{Zs}/gu, ' ')
    .replace(/[\u2028\u2029]/g, '\n')
    .replace(/[‐‑–−]/g, '-')
    .replace('—', '--')
    .replace('…', '...');
}

/** Undoes what phones and word processors do to code: curly quotes, dashes, odd spaces and invisible marks. */
export function straighten(code: string, language: Language): string {
  return lex(code, language).map(straightenLexeme).join('');
}

/** Takes away the indentation that every line shares, which Python would reject. */
export function dedent(code: string): string {
  const lines = code.split('\n');
  const indents = lines.flatMap((line) => /^[ \t]*(?=[^\s#])/.exec(line) ?? []);
  const [shared = ''] = indents.toSorted((a, b) => a.length - b.length);
  if (!indents.every((indent) => indent.startsWith(shared))) return code;
  return lines.map((line) => (line.startsWith(shared) ? line.slice(shared.length) : line)).join('\n');
}

/** The program as it is run, and a sentence for the student on each kind of thing that was changed. */
export function tidyCode(pasted: string, language: Language): { code: string; notes: string[] } {
  const plain = straighten(pasted, language);
  const code = language === 'python' ? dedent(plain) : plain;
  const notes = [
    ...(plain === pasted ? [] : ['Your code had curly quotes or other special characters. I ran it with plain ones.']),
    ...(code === plain ? [] : ['Every line was indented, so I moved the code to the left.']),
  ];
  return { code, notes };
}
