/** An edit that uses a library name brings the header or import that the program lacks for it. */
import { type Edit, LITERAL, lexemes, type Piece, type Program, piece, structural } from '../../program/index.js';
import { COMPILERS } from './languages/index.js';
import { addHeading } from './remedies/names.js';

/** What the headers of C++'s streams and strings bring along, and students rely on. */
const WITH_STREAMS = /<(stdio\.h|stdlib\.h|ctype\.h|string)>/;
const UTILITIES = ['min', 'max', 'swap'];

function isPresent({ source, language }: Program, heading: string): boolean {
  const header = /<(\w+)/.exec(heading)?.[1];
  if (header)
    return (
      new RegExp(`<(c?${header}(\\.h)?|bits/stdc\\+\\+\\.h)>`).test(source) ||
      (source.includes('<iostream>') && WITH_STREAMS.test(heading))
    );
  // A lone method is put inside a class, where it can import nothing.
  return (
    source.includes(heading) || (language === 'java' && (source.includes('java.util.*') || !/\bclass\b/.test(source)))
  );
}

function inOwnStyle({ language, source }: Program, heading: string): string {
  return language === 'cpp' && !source.includes('.h>') ? heading.replace(/<(\w+)\.h>/, '<c$1>') : heading;
}

function missingHeadings(program: Program): Map<string, Piece> {
  const used = new Set([...program.tokens.map(({ text }) => text), ...UTILITIES]);
  const missing = new Map<string, Piece>();
  for (const [heading, names] of Object.entries(COMPILERS[program.language].library)) {
    const [splice] =
      heading && !isPresent(program, heading) ? (addHeading(program, inOwnStyle(program, heading))[0] ?? []) : [];
    const added = splice && structural(piece(splice.start, splice.end, splice.text, -9));
    for (const name of names) if (added && !used.has(name)) missing.set(name, added);
  }
  return missing;
}

/** An edit inside a function is far cheaper to screen. C compiles a call without its header, and Java takes full names. */
function withoutHeadings({ language }: Program, pieces: readonly Piece[], headings: Piece[]): Piece[] {
  if (language !== 'java') return [...(language === 'c' ? [] : headings), ...pieces];
  const paths = headings.flatMap(({ text }) => /java[\w.]+/.exec(text) ?? []);
  const inFull = (word: string): string => paths.find((path) => path.endsWith(`.${word}`)) ?? word;
  const words = new RegExp(String.raw`${LITERAL}|(?<![.\w])\w+`, 'g');
  return pieces.map((each) => {
    const text = each.text.replace(words, inFull);
    return text === each.text ? each : { ...each, text };
  });
}

/** Edits that need one heading share its piece, so that together they add it once. */
export function headingsFor(program: Program): (edit: Edit) => Edit {
  const missing = missingHeadings(program);
  const mentioned = new RegExp(`\\b(?:${[...missing.keys()].join('|')})\\b`);
  return (edit) => {
    const texts = edit.pieces.map(({ text }) => text).filter((text) => missing.size > 0 && mentioned.test(text));
    const words = texts.flatMap((text) => lexemes(program.grammar, text).map((lexeme) => lexeme.text));
    // `count` and `round` are as often the names of variables.
    const needed = new Set(
      words.flatMap(
        (word, i) => ((/^[(<.]$/.test(words[i + 1] ?? '') || /^[A-Z]/.test(word)) && missing.get(word)) || [],
      ),
    );
    if (needed.size === 0) return edit;
    const screened = withoutHeadings(program, edit.screened ?? edit.pieces, [...needed]);
    return { ...edit, pieces: [...needed, ...edit.pieces], screened };
  };
}
