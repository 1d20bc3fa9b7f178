/** Reads what staff typed for students. Code stays code and an address can be followed. Nothing else is markup. */
import { type Block, codeBlock, inline, type Part, type Reply, text } from '../common/index.js';

/** An opening fence with no end runs to the end. A word after it names a language only if a line of code follows. */
const FENCE = /```(?:([a-z][a-z\d+#]{0,11})\n(?!```))?([\s\S]*?)(?:```|$)/g;
const CODE_OR_ADDRESS = /(`[^`\n]+`|https?:\/\/[\w\-.~:/?#@!$&+,;=%]*[\w/=])/;

function readProse(paragraph: string): Part[] {
  return paragraph.split(CODE_OR_ADDRESS).map((piece, index) => {
    if (index % 2 === 0) return piece;
    if (piece.startsWith('`')) return inline(piece.slice(1, -1));
    return URL.canParse(piece) ? { code: piece, link: true } : piece;
  });
}

const withoutBlankEnds = (lines: string): string => lines.replace(/^\s*\n/, '').trimEnd();

/** A paragraph with an indented line is code with no fence, whose indentation a chat client could drop. */
function readUnfenced(typed: string): Block[] {
  const blocks: Block[] = [];
  for (const paragraph of withoutBlankEnds(typed).split(/\n\s*\n/)) {
    const last = blocks.at(-1);
    if (/^( {2}|\t)/m.test(paragraph)) {
      if (last?.kind === 'code') last.text += `\n\n${paragraph}`;
      else blocks.push(codeBlock(paragraph));
    } else if (last?.kind === 'text') last.parts.push('\n\n', ...readProse(paragraph));
    else if (paragraph !== '') blocks.push(text(...readProse(paragraph.trimStart())));
  }
  return blocks;
}

export function readStaffText(typed: string): Reply {
  const blocks: Block[] = [];
  let from = 0;
  for (const { 0: whole, 1: language = '', 2: code = '', index } of typed.matchAll(FENCE)) {
    blocks.push(...readUnfenced(typed.slice(from, index)));
    if (`${language}${code}`.trim() !== '') {
      blocks.push(code.trim() === '' ? codeBlock(language) : codeBlock(withoutBlankEnds(code), language));
    }
    from = index + whole.length;
  }
  return [...blocks, ...readUnfenced(typed.slice(from))];
}
