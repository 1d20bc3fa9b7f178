/** Lays out words that come with no text of their own. */
import type { Splice } from '../../../sandboxes/sandbox.js';
import { afterComment, indentAt, styleOf } from '../edits/layout.js';
import type { Program } from '../syntax/program.js';
import { DEDENT, EDGE, INDENT, isMark, NEWLINE, type Transcript, type Word } from './transcript.js';

/** Replaces `removed` words of a transcript, from the one at `at`. */
export interface WordChange {
  at: number;
  removed: number;
  words: string[];
}

const KEYWORDS = /^(and|case|elif|else|for|if|in|not|or|return|switch|while)$/;

function endsValue(word: string): boolean {
  return /[\p{L}\w)\]"']$/u.test(word) && !KEYWORDS.test(word);
}

/** `before` holds the words so far. */
function spaceBefore(word: string, before: readonly string[]): string {
  const [earlier = '', left = ''] = [before.at(-2), before.at(-1)];
  const isPrefix = /^([-+*&!~]|\+\+|--)$/.test(left) && !endsValue(earlier);
  const isSuffix = /^([([]|\+\+|--)$/.test(word) && endsValue(left);
  const isStringPrefix = /^[frb]$/i.test(left) && /^["']/.test(word);
  const tight = /^([([.:]|->)$/.test(left) || /^([)\],;.:]|->)$/.test(word);
  return left === '' || tight || isPrefix || isSuffix || isStringPrefix ? '' : ' ';
}

function breaksLine({ grammar }: Program, word: string, before: readonly string[]): boolean {
  const left = before.at(-1) ?? '';
  if (!grammar.braces) return isMark(left);
  const unclosed = before.reduce((depth, each) => depth + Number(each === '(') - Number(each === ')'), 0);
  return /^[;{}]$/.test(left) && unclosed <= 0 && !/^[;,)]$/.test(word);
}

/** The words that follow those in `context`, on a line that has this indentation. */
export function layOut(program: Program, context: readonly string[], words: readonly string[], margin = ''): string {
  const { unit } = styleOf(program);
  const { braces } = program.grammar;
  const before = [...context];
  let [text, indent] = ['', margin];
  for (const word of words) {
    if (braces ? before.at(-1) === '{' : word === INDENT) indent += unit;
    if (word === (braces ? '}' : DEDENT)) indent = indent.slice(0, -unit.length);
    if (!isMark(word)) text += (breaksLine(program, word, before) ? `\n${indent}` : spaceBefore(word, before)) + word;
    before.push(word);
  }
  return text;
}

/** The author's words from the start of the line, which show what brackets are open and what an operator follows. */
function lineBefore({ program, words }: Transcript, at: number): string[] {
  const lineStart = program.source.lastIndexOf('\n', words[at - 1]?.start ?? 0);
  let first = at;
  while ((words[first - 1]?.start ?? -1) > lineStart) first--;
  return words.slice(first, at).map(({ text }) => text);
}

export function touchesMark({ words }: Transcript, { at, removed, words: added }: WordChange): boolean {
  return added.some(isMark) || words.slice(at, at + removed).some(({ text }) => isMark(text));
}

/** Marks take up no text, so a change that involves one lays out all that lies between the tokens around it. */
function spliceAcrossLines(transcript: Transcript, { at, removed, words: added }: WordChange): Splice {
  const { program, words } = transcript;
  let [first, next] = [at, at + removed];
  while (isMark(words[first - 1]?.text ?? '')) first--;
  while (next < words.length - 1 && isMark((words[next] as Word).text)) next++;
  const texts = (from: number, to: number) => words.slice(from, to).map(({ text }) => text);
  const [start, after] = [words[first - 1]?.end ?? 0, words[next] as Word];
  const all = [...texts(first, at), ...added, ...texts(at + removed, next + 1)];
  const text = layOut(program, lineBefore(transcript, first), all, indentAt(program, start));
  const lines = after.text === EDGE ? text : text.slice(0, -after.text.length);
  const from = lines.startsWith('\n') ? Math.min(afterComment(program, start), after.start) : start;
  return { start: from, end: after.start, text: lines };
}

/** The change as one of the text, which keeps the author's spacing on either side where it can. */
export function spliceFor(transcript: Transcript, change: WordChange): Splice {
  const { program, words } = transcript;
  const { at, removed, words: added } = change;
  const old = words.slice(at, at + removed);
  const [left, first, after] = [words[at - 1], words[at] as Word, words[at + removed] as Word];
  if (touchesMark(transcript, change)) return spliceAcrossLines(transcript, change);

  const context = lineBefore(transcript, at);
  const end = old.at(-1)?.end ?? first.start;
  const startsLine = !left || left.text === NEWLINE || program.source.slice(left.end, first.start).includes('\n');
  const joins = (one: string, other: string): string => (/\w$/.test(one) && /^\w/.test(other) ? ' ' : '');
  if (removed > 0) {
    const fresh = layOut(program, context, added, indentAt(program, first.start)).trimStart();
    const [head, tail] = [program.source.charAt(first.start - 1), program.source.charAt(end)];
    if (fresh !== '') return { start: first.start, end, text: joins(head, fresh) + fresh + joins(fresh, tail) };
    if (startsLine)
      return { start: first.start, end: end + (/^ +/.exec(program.source.slice(end))?.[0].length ?? 0), text: '' };
    if (after.start === end && spaceBefore(after.text, context) !== '')
      return { start: first.start, end, text: joins(head, tail) };
    return { start: left.end, end, text: joins(left.text, tail) };
  }

  const continuesLine = left && !isMark(left.text) && !breaksLine(program, added[0] ?? '', context);
  const position = continuesLine ? left.end : first.start;
  const margin = indentAt(program, position);
  if (continuesLine) {
    const text = layOut(program, context, added, margin);
    const gap = after.start > position || isMark(after.text) ? '' : spaceBefore(after.text, [...context, ...added]);
    return { start: position, end: position, text: text + gap };
  }
  const text = layOut(program, [], [...added, after.text], margin);
  return { start: position, end: position, text: isMark(after.text) ? text : text.slice(0, -after.text.length) };
}
