/** Makes a message fit a platform's limits. */

import { type Block, type Part, plainText, type Reply, showControls, text } from '../../core/common/index.js';
import type { Message } from '../../core/hints/index.js';
import { SHORTENED } from './wording.js';

/** Lengths, in characters, to which a reply's long pieces are cut in turn. The last still holds a sentence or a line. */
const PIECE_LENGTHS = [2800, 1600, 1200, 900, 600, 400, 250, 150];

/** Cuts to at most `length` UTF-16 units, never through a surrogate pair. Neither platform counts more than that. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Cs}$/u, '')}…`;
}

function clipBlock(block: Block, length: number): Block {
  if (block.kind === 'code') return { ...block, text: clip(block.text, length) };
  const clipPart = (part: Part) =>
    typeof part === 'string' ? clip(part, length) : { ...part, code: clip(part.code, length) };
  return { ...block, parts: block.parts.map(clipPart) };
}

/** Cuts the longest pieces first, which are a program's output. If that is not enough, keeps the end: the hint. */
function shorten(reply: Reply, fits: (reply: Reply) => boolean): Reply {
  let blocks = reply;
  for (const length of PIECE_LENGTHS) {
    blocks = [...reply.map((block) => clipBlock(block, length)), text(SHORTENED)];
    if (fits(blocks)) return blocks;
  }
  return blocks.slice(blocks.findLastIndex((_, first) => !fits(blocks.slice(first))) + 1);
}

/** A reply that is too long is shortened, and attached whole. */
export function fitted(message: Message, fits: (reply: Reply) => boolean): Message {
  if (fits(message.reply)) return message;
  const file = { name: 'reply.txt', text: showControls(plainText(message.reply)) };
  return { file, ...message, reply: shorten(message.reply, fits) };
}
