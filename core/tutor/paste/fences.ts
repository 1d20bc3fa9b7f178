/** Finds the blocks of a message, whatever marks them. */
import { readLines, weightOf } from './kinds.js';
import { nameInInfo, takeLabel } from './named-blocks.js';

/** Whether some words are exactly a problem's id. */
export type IsId = (words: string) => boolean;

export interface Block {
  /** The words since the last block, and any id that was typed inside this one. */
  before: string;
  /** The file's name above it or on its fence, which `before` is without. Empty if it has none. */
  name: string;
  content: string;
  closed: boolean;
}

export interface Fenced {
  blocks: Block[];
  after: string;
}

/** More than anyone cuts a program into. Past this, the rest of a message counts as one block that was left open. */
export const MAX_BLOCKS = 50;

/** A fence may be left open, or closed short. */
const FENCE = /(`{3,8})([\s\S]*?)(?:(\1`{0,8}|(?<=\n)`{3}|(?<=\n)(?:``?|'''|´´´)(?=\s{0,8}$))|`{0,2}$)/g;
/** Marks that people use in place of a fence: tildes, accents, one or two backticks, a forum's tags. */
const MAKESHIFT_FENCE =
  /((?<![~^]| {2})~{3,8}|(?:\\`){3}|´{3,8}|｀{3}|`{1,2}|\[code\]|<code>|<pre>)([\s\S]*?)(?:(\1|\[\/code\]|<\/code>|<\/pre>)|$)/g;
/** A fence in a string or comment is the program's own, unless it is at the margin because that was left open. */
const OWN_TEXT = /("""|''')[\s\S]*?(?:\1|$)|\/\*[\s\S]*?(?:\*\/|$)|"[^"\n]*"|(?<!\w)r?'[^'\n]*'/g;
/** These also occur within code, so they count only around the whole of it. */
const WRAPPERS = [/\|\|/g, /['‘’]{3}/g, /["“”]{3}/g];
/** A block that quotes opened and a fence closed. */
const MISMATCHED = /^(?:'''|´´´|~~~)(?=\w{0,8}$)/m;
const LANGUAGE_TAG = /^(c|cpp|c\+\+|java|py|python3?)[ \t]+(?=[A-Za-z#/])/i;
const TAG_LINE = /^(c|cpp|c\+\+|java|py|python3?)$/i;
const FIRST_WORD_OF_CODE = /^(int|void|char|float|double|long|bool|boolean|String|public|private|static|pass|#.*|\d+)$/;

/** Without the line that opens the fence, unless the code starts on it. */
function opening(raw: string, isId: IsId): { id: string; name?: string; content: string } {
  const [head = '', ...rest] = raw.split('\n');
  const word = head.replace(/\p{Cf}/gu, '').trim();
  const name = rest.length > 0 ? nameInInfo(word) : undefined;
  if (name) return { id: '', name, content: rest.join('\n') };
  // A course may well have a problem called C.
  if (isId(word) && !TAG_LINE.test(word)) return { id: word, content: rest.join('\n') };
  const afterTag = word.replace(LANGUAGE_TAG, '');
  if (rest.length > 0 && afterTag !== word && isId(afterTag)) return { id: afterTag, content: rest.join('\n') };
  if (rest.length > 0 && afterTag !== word && /^(title|file(name)?)=/.test(afterTag))
    return { id: '', content: rest.join('\n') };
  const isTag = rest.length > 0 && /^[\w+#.:-]*$/.test(word) && !FIRST_WORD_OF_CODE.test(word) && !word.endsWith(':');
  if (!isTag) return { id: '', content: raw.replace(/^ (?! )/, '').replace(LANGUAGE_TAG, '') };
  const [first = '', ...others] = rest;
  if (isId(first) && !/^(\s*\W|\d+$)/.test(first)) return { id: first, content: others.join('\n') };
  return { id: '', content: (word === '' && TAG_LINE.test(first) ? others : rest).join('\n') };
}

function blockOf(before: string, raw: string, closed: boolean, isId: IsId): Block {
  const { id, name, content } = opening(raw, isId);
  const label = name ? { name, rest: before } : takeLabel(before);
  return { before: `${label.rest}\n${id}`, name: label.name, content: content.trimEnd(), closed };
}

function blocksBy(fence: RegExp, message: string, isId: IsId): Fenced {
  const hide = (text: string) => (/^`{3}/m.test(text) || !/(["']|\*\/)$/.test(text) ? text : text.replaceAll('`', '_'));
  const blocks: Block[] = [];
  let end = 0;
  for (const { 0: all, 1: mark = '', 2: raw = '', 3: closer, index } of message
    .replace(OWN_TEXT, hide)
    .matchAll(fence)) {
    const start = index + mark.length;
    if (blocks.length === MAX_BLOCKS)
      return { blocks: [...blocks, blockOf(message.slice(end, index), message.slice(start), false, isId)], after: '' };
    blocks.push(blockOf(message.slice(end, index), message.slice(start, start + raw.length), Boolean(closer), isId));
    end = index + all.length;
  }
  return { blocks, after: message.slice(end) };
}

const hasCode = (text: string): boolean => weightOf(readLines(text)) > 0;

function wrappedBy(wrapper: RegExp, message: string, isId: IsId): Fenced | undefined {
  const marks = [...message.matchAll(wrapper)];
  const [first, second, last] = [marks[0], marks[1], marks.at(-1)];
  if (!first || !second || !last) return undefined;
  // Quotes that close at the margin before the end were a docstring, or code put aside.
  if (first[0] !== '||' && second !== last && !/[ \t=(]/.test(message[second.index - 1] ?? '')) return undefined;
  const [before, after] = [message.slice(0, first.index), message.slice(last.index + last[0].length)];
  const raw = message.slice(first.index + first[0].length, last.index);
  if (hasCode(before) || hasCode(after) || !hasCode(raw)) return undefined;
  return { blocks: [blockOf(before, raw, true, isId)], after };
}

/** Null for a message whose code, if it has any, is bare. */
export function findBlocks(typed: string, isId: IsId): Fenced | null {
  const [mark] = MISMATCHED.exec(typed) ?? [];
  const isLone = (each: string) => typed.indexOf(each) === typed.lastIndexOf(each) && typed.includes(each);
  const isMismatched = mark && isLone(mark) && isLone('```') && typed.indexOf(mark) < typed.indexOf('```');
  const message = isMismatched ? typed.replace(mark, '```') : typed;
  const fenced = blocksBy(FENCE, message, isId);
  if (fenced.blocks.length > 0) return fenced;
  // Backticks also mark names in prose and comments, so they are a fence only if no code is left outside them.
  const { blocks, after } = blocksBy(MAKESHIFT_FENCE, message, isId);
  const outside = [...blocks.map(({ before }) => before), after].join('\n');
  const inComment = /"""|'''|\/\*|^(#\s|\/\/)/m.test(blocks[0]?.before ?? '');
  const holdsCode = blocks.some(({ content, closed }) => closed && hasCode(content));
  if (holdsCode && !inComment && !hasCode(outside)) return { blocks, after };
  return WRAPPERS.map((wrapper) => wrappedBy(wrapper, message, isId)).find(Boolean) ?? null;
}
