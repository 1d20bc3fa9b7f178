/** Says what each line of a text is, given the lines around it. */
import { quoted } from '../../program/index.js';
import {
  isChat,
  isCode,
  isDeclaration,
  isOutput,
  isSentence,
  isShellPrompt,
  opened,
  plainLine,
  skeleton,
  startsWithKeyword,
} from './lines.js';
import { behindMargins, isPrompted } from './margins.js';

/**
 * `attached` is no proof of a program, but belongs to one that it touches: a comment, a line of a long string, an
 * indented or broken statement. `other` belongs to a program only if it has code on both sides.
 */
export type Kind = 'code' | 'attached' | 'other' | 'sentence' | 'output' | 'blank';

export interface Line {
  text: string;
  kind: Kind;
  /** Without margin, comments, indentation or the contents of strings. */
  bones: string;
  indented: boolean;
}

/** Short strings and comments are matched only so that a mark within one opens nothing. */
const SPANS = new RegExp(
  String.raw`("""|'''|[“”]{3}|[‘’]{3})[\s\S]*?(?:"""(?<=\1)|'''(?<=\1)|[“”]{3}|[‘’]{3}|$)|\/\*[\s\S]*?(?:\*\/|$)|${quoted('"')}?|(?:#|//).*`,
  'g',
);
const CARETS = /^[\s|]*[~^]*\^[~^]*$/;
/** What compilers and tracebacks add under a message. */
const DETAIL =
  /^(\s*(\d+|\+\+\+)? \||\s+(symbol|location|required|found|reason):|\s+\[Previous line|\d+ (error|warning)s?\b|\w+(Error|Exception|Interrupt)$)/;

/** Words and output stand around a program, not deep within it. Sorting this many lines takes some 20 ms. */
export const MAX_SORTED_LINES = 2000;

/** Each long string or comment is emptied, and its further lines are marked as a comment's. */
function withoutLongSpans(text: string): string {
  const empty = (span: string) =>
    (span.startsWith('/*') ? '/**/' : '""') + '\n/**/'.repeat(span.split('\n').length - 1);
  return text.replace(SPANS, (span, quotes) => (quotes || span.startsWith('/*') ? empty(span) : span));
}

function kindOf(seen: string, bones: string): Kind {
  if (seen === '') return 'blank';
  if (isOutput(seen)) return 'output';
  if (isCode(bones)) return 'code';
  if (bones.endsWith('?') && isChat(bones) && !/^[)\]}]/.test(bones)) return 'sentence';
  if (/^(\s|#|\/[/*]|[rRbBuUfF]{0,2}""$|[)\]}])/.test(seen)) return 'attached';
  if (isSentence(bones)) return 'sentence';
  return startsWithKeyword(bones) && !/^(is|in|and|or|not|as|do|new|from|with|using)\b/.test(bones)
    ? 'attached'
    : 'other';
}

/** An error message quotes the program, and the quotation is not code. */
function markQuotations(lines: Line[], seen: string[]): void {
  for (const [i, line] of lines.entries()) {
    if (lines[i - 1]?.kind !== 'output') continue;
    const underFile = /^\s*File /.test(seen[i - 1] ?? '') && line.indented;
    const shown = plainLine(line.text);
    if (underFile || CARETS.test(shown) || CARETS.test(seen[i + 1] ?? '') || DETAIL.test(shown)) line.kind = 'output';
  }
}

/** What a program printed, between the command that ran it and the next prompt, may look like code. */
function markRuns(lines: Line[], seen: string[]): void {
  let printed: Line[] | undefined;
  for (const [i, line] of lines.entries()) {
    const text = seen[i] as string;
    if (line.kind === 'output' && isShellPrompt(text)) {
      for (const each of printed ?? []) each.kind = 'output';
      printed = /[\s>](\.[/\\]\w|(python3?|java) \w)/.test(text) ? [] : undefined;
    } else if (isDeclaration(line.bones)) printed = undefined;
    else printed?.push(line);
  }
}

/** A line that is no code by itself may be shown to be by its neighbours, as a header or a mistyped statement is. */
function markByNeighbours(lines: Line[]): void {
  for (const [i, line] of [...lines.entries()].reverse()) {
    const [above, below] = [lines[i - 1], lines[i + 1]];
    if (!/^(sentence|other|attached)$/.test(line.kind) || line.bones === '' || isChat(line.bones)) continue;
    const isHeader = below?.bones === '{' && line.bones.includes('(');
    const opensBlock = startsWithKeyword(line.bones) && line.bones.endsWith(':') && below?.indented;
    const decorates = /^@[a-z_][\w.]*$/.test(line.bones) && i > 0 && /^(@|def |class )/.test(below?.bones ?? '');
    const isContinued = above?.kind === 'code' && above.bones.endsWith('\\');
    const isBetween = above?.kind === 'code' && below?.kind === 'code' && !isDeclaration(below.bones);
    if (isHeader || opensBlock || isContinued) line.kind = 'code';
    else if (decorates) line.kind = 'attached';
    else if (line.kind === 'sentence' && isBetween && !/[:.?]$/.test(line.bones)) line.kind = 'other';
  }
}

/** A console session is either the program, with its answers to be removed later, or a trial of the program. */
function markSession(lines: Line[]): void {
  const prompted = (line: Line) => isPrompted(plainLine(line.text)) && !(line.kind === 'attached' && line.bones === '');
  const code = lines.filter(({ kind }) => kind === 'code');
  const [first] = code;
  const isCall = ({ bones }: Line) => /^(?!print\()\w+\(/.test(bones);
  const isTrial = first && isCall(first) && code.every((line) => isCall(line) || !prompted(line));
  if (first && prompted(first) && !isTrial) {
    const session = lines.slice(lines.findIndex(prompted), lines.findLastIndex(prompted));
    for (const line of session) if (line.kind !== 'code') line.kind = 'attached';
  } else {
    for (const line of lines.filter(prompted)) line.kind = 'output';
  }
}

const plainlySpaced = (text: string): string => text.replace(/\p{Cf}/gu, '').replace(/(?! )\p{Zs}/gu, ' ');

/** `spaced` is `texts`, line for line, as it is looked at. */
function sortLines(texts: string[], spaced: string[]): Line[] {
  const seen = withoutLongSpans(behindMargins(spaced).join('\n')).split('\n').map(plainLine);
  let depth = 0;
  const lines = seen.map((each, i): Line => {
    const bones = skeleton(each);
    const kind = kindOf(each, bones);
    // Words between a program's brackets are the program's, however broken.
    const isInside = depth > 0 && kind === 'sentence';
    depth = kind === 'output' ? 0 : Math.max(0, depth + (kind === 'sentence' ? 0 : opened(bones)));
    return { text: texts[i] as string, kind: isInside ? 'other' : kind, bones, indented: /^\s/.test(each) };
  });
  markQuotations(lines, seen);
  markRuns(lines, seen);
  markSession(lines);
  markByNeighbours(lines);
  return lines;
}

/** Past `most` lines, the middle of the text is one `Line`, which is code unless it goes on from some output. */
export function readLines(text: string, most = MAX_SORTED_LINES): Line[] {
  const texts = text.split('\n');
  if (texts.length <= most) return sortLines(texts, plainlySpaced(text).split('\n'));
  // A long string may open or close in the middle, so it is emptied before that is cut out.
  const spaced = withoutLongSpans(plainlySpaced(text)).split('\n');
  const half = Math.ceil(most / 2) - 1;
  const head = sortLines(texts.slice(0, half), spaced.slice(0, half));
  const kind = head.at(-1)?.kind === 'output' ? 'output' : 'code';
  const middle: Line = { text: texts.slice(half, -half).join('\n'), kind, bones: '', indented: false };
  return [...head, middle, ...sortLines(texts.slice(-half), spaced.slice(-half))];
}

export function weightOf(lines: readonly Line[]): number {
  return lines.filter(({ kind }) => kind === 'code').length;
}

export function textOf(lines: readonly Line[]): string {
  return lines.map(({ text }) => text).join('\n');
}
