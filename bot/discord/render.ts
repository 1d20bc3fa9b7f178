import { type Block, type Part, plainText, type Reply, text } from '../../core/hints/reply.js';
import { showControls } from '../controls.js';
import { moreButton } from './definitions.js';
import { clip, LIMITS } from './limits.js';
import { toMarkdown } from './markdown.js';
import { SHORTENED } from './wording.js';

/** Lengths, in characters, to which a reply's long pieces are cut in turn. The last still holds a sentence or a line. */
const PIECE_LENGTHS = [1600, 1200, 900, 600, 400, 250, 150];

/** A message that replaces all of the one before it. A reply that is too long is shortened, and attached whole. */
export function render(reply: Reply, more: number | null = null) {
  const components = more === null ? [] : [moreButton(more)];
  const content = toMarkdown(reply);
  if (content.length <= LIMITS.content) return { content, components, files: [] };
  const whole = { name: 'reply.txt', attachment: Buffer.from(showControls(plainText(reply))) };
  return { content: shorten(reply), components, files: [whole] };
}

/** Cuts the longest pieces first, which are a program's output. If that is not enough, keeps the end: the hint. */
function shorten(reply: Reply): string {
  const write = (blocks: Reply) => toMarkdown([...blocks, text(SHORTENED)]);
  const fits = (blocks: Reply) => write(blocks).length <= LIMITS.content;
  let blocks = reply;
  for (const length of PIECE_LENGTHS) {
    blocks = reply.map((block) => clipBlock(block, length));
    if (fits(blocks)) return write(blocks);
  }
  const lastLeftOut = blocks.findLastIndex((_, first) => !fits(blocks.slice(first)));
  return write(blocks.slice(lastLeftOut + 1));
}

function clipBlock(block: Block, length: number): Block {
  if (block.kind === 'code') return { ...block, text: clip(block.text, length) };
  const clipPart = (part: Part) => (typeof part === 'string' ? clip(part, length) : { code: clip(part.code, length) });
  return { ...block, parts: block.parts.map(clipPart) };
}
