import { diffArrays } from 'diff';
import type { Splice } from '../../../sandboxes/sandbox.js';
import { applySplices } from '../../../sandboxes/splice.js';
import { type Grammar, type Lexeme, lex, lexemes } from '../../program/index.js';
import { hunksBetween } from './hunks.js';

/** Lines by which keeping the student's spacing must shorten a diff. Fewer are a new block's honest indentation. */
const MIN_LINES_SAVED = 4;

/** The fix with the student's own spacing, blank lines and comments wherever it has not changed the code. */
export function inOwnLayout(grammar: Grammar, original: string, fix: string): string {
  const own = linesOf(grammar, original);
  const byLines = withOwnLines(grammar, own, fix);
  if (!grammar.braces) return byLines;
  const byTokens = applySplices(original, tokenChanges(grammar, original, fix));
  const size = (text: string): number =>
    hunksBetween(original, text).reduce((lines, { added, removed }) => lines + added.length + removed.length, 0);
  const inPlace = byLines.split('\n').length === original.split('\n').length && size(byTokens) <= size(byLines);
  return inPlace || size(byTokens) + MIN_LINES_SAVED <= size(byLines) ? withOwnLines(grammar, own, byTokens) : byLines;
}

/** One splice for each run of tokens that differs, with the blanks around it, to turn one text into the other. */
export function tokenChanges(grammar: Grammar, from: string, to: string): Splice[] {
  const [now, then] = [lexemes(grammar, from), lexemes(grammar, to)];
  const endOf = (token: Lexeme | undefined): number => (token ? token.start + token.text.length : 0);
  const splices: Splice[] = [];
  let [i, j, sameI, sameJ] = [0, 0, 0, 0];
  const runs = diffArrays(now, then, { comparator: (a, b) => a.text === b.text });
  for (const { added, removed, count } of [...runs, { added: false, removed: false, count: 0 }]) {
    if (!added && !removed && (i > sameI || j > sameJ)) {
      const text = to.slice(endOf(then[sameJ - 1]), then[j]?.start ?? to.length);
      splices.push({ start: endOf(now[sameI - 1]), end: now[i]?.start ?? from.length, text });
    }
    if (!added) i += count;
    if (!removed) j += count;
    if (!added && !removed) [sameI, sameJ] = [i, j];
  }
  return splices;
}

interface Line {
  text: string;
  /** Equal for lines with the same indentation and tokens. */
  key: string;
  hasCode: boolean;
}

/** Those that are `known` are not read again. */
function linesOf(grammar: Grammar, source: string, known: Line[] = []): Line[] {
  const byText = new Map(known.map((line) => [line.text, line]));
  return source.split('\n').map((text) => {
    const same = byText.get(text);
    if (same) return same;
    const tokens = lex(grammar, text).join(' ');
    // Quotes and comment marks may belong to something that spans lines, which one line cannot tell.
    const plain = tokens !== '' && !/\/\*|\*\/|"""|'''/.test(text);
    return { text, key: plain ? `${/^\s*/.exec(text)?.[0]}${tokens}` : text, hasCode: tokens !== '' };
  });
}

function withOwnLines(grammar: Grammar, own: Line[], fix: string): string {
  let at = 0;
  const runs = diffArrays(own, linesOf(grammar, fix, own), { comparator: (a, b) => a.key === b.key });
  const lines = runs.flatMap(({ value, added, removed }, i) => {
    if (added) return value.filter(({ text }) => text.trim() !== '');
    at += value.length;
    if (!removed) return own.slice(at - value.length, at);
    const firstCode = value.findIndex(({ hasCode }) => hasCode);
    return firstCode < 0 ? value : runs[i + 1]?.added ? value.slice(0, firstCode) : [];
  });
  return lines.map(({ text }) => text).join('\n');
}
