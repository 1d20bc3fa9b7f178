import { styleText } from 'node:util';
import { type Block, inline, type Part, type Reply, say, showControls } from '../../core/common/index.js';
import type { Button } from '../../core/hints/index.js';

type Paint = (style: Parameters<typeof styleText>[0], text: string) => string;

/** A reply for a terminal. The only escape sequences in the result are our own colours. */
export function render(reply: Reply, colour: boolean): string {
  const paint: Paint = (style, text) => (colour ? styleText(style, text, { validateStream: false }) : text);
  return reply.map((block) => renderBlock(block, paint)).join('\n');
}

const TYPED: Partial<Record<Button['action'], Part[]>> = {
  more: [inline('more'), ' for more help'],
  trace: [inline('show what happened'), ' for more of the run'],
};

/** What to type, where there are no buttons to press. */
export function inPlaceOf(buttons: readonly Button[]): Reply {
  const offers = buttons.flatMap(({ action }) => (TYPED[action] ? [TYPED[action]] : []));
  return offers.length === 0
    ? []
    : say('Type ', ...offers.flatMap((offer, i) => [i > 0 ? ', or ' : '', ...offer]), '.');
}

function renderBlock(block: Block, paint: Paint): string {
  if (block.kind === 'text') {
    return block.parts
      .map((part) => (typeof part === 'string' ? showControls(part) : paint('cyan', `\`${showControls(part.code)}\``)))
      .join('');
  }
  return showControls(block.text)
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => `    ${block.language === 'diff' ? diffLine(line, paint) : line}`)
    .join('\n');
}

function diffLine(line: string, paint: Paint): string {
  if (line.startsWith('+')) return paint('green', line);
  return line.startsWith('-') ? paint('red', line) : line;
}
