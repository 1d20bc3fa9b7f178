/** Writes a message as rich text, whose strings are literal: nothing in them can become markup or a mention. */
import type { types } from '@slack/bolt';
import { type Block, type Part, plainText, type Reply, showControls } from '../../core/common/index.js';
import type { Button, Message } from '../../core/hints/index.js';
import { buttonId } from '../chat/buttons.js';
import { clip, fitted } from '../chat/fit.js';
import { LIMITS } from './limits.js';

/** What a phone's notification has room for. */
const NOTIFICATION_CHARS = 150;

const STYLES: Partial<Record<Button['action'], 'primary' | 'danger'>> = {
  more: 'primary',
  retry: 'primary',
  claim: 'primary',
  answer: 'primary',
  erase: 'danger',
};

/** Slack refuses an empty string. */
const literal = (text: string) => ({ type: 'text', text: showControls(text) || ' ' }) as const;

function element(part: Part): types.RichTextElement {
  if (typeof part === 'string') return literal(part);
  if (part.link) return { type: 'link', url: part.code };
  if (part.channel && /^[CG][A-Z0-9]{8,}$/.test(part.code)) return { type: 'channel', channel_id: part.code };
  if (part.account && /^[UW][A-Z0-9]{8,}$/.test(part.code)) return { type: 'user', user_id: part.code };
  return { ...literal(part.code), style: { code: true } };
}

function richText(block: Block): types.RichTextBlock {
  if (block.kind === 'code') {
    return { type: 'rich_text', elements: [{ type: 'rich_text_preformatted', elements: [literal(block.text)] }] };
  }
  const parts = block.parts.filter((part) => part !== '');
  const elements = (parts.length > 0 ? parts : ['']).map(element);
  return { type: 'rich_text', elements: [{ type: 'rich_text_section', elements }] };
}

function renderButtons(buttons: readonly Button[]): types.ActionsBlock[] {
  const elements = buttons.map((button): types.Button => {
    const text = { type: 'plain_text', text: clip(button.label, LIMITS.buttonLabel), emoji: false } as const;
    return { type: 'button', text, action_id: buttonId(button), style: STYLES[button.action] };
  });
  return elements.length === 0 ? [] : [{ type: 'actions', elements }];
}

function fits(reply: Reply): boolean {
  const lengths = reply.map((block) => showControls(plainText([block])).length);
  return (
    reply.length < LIMITS.blocks &&
    lengths.every((length) => length <= LIMITS.blockText) &&
    lengths.reduce((sum, length) => sum + length, 0) <= LIMITS.messageText
  );
}

/** Unlike the blocks, a message's `text` is read as markup. */
function notification(reply: Reply): string {
  const opening = clip(showControls(plainText(reply.slice(0, 1))), NOTIFICATION_CHARS).trim() || 'Rung';
  return opening.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('@', '@\u200b');
}

/** `mark` becomes the id of the first block, by which the message can be found again. */
export function render(message: Message, mark?: string) {
  const { reply, buttons, file } = fitted(message, fits);
  const blocks = reply.map((block, index) => ({ ...richText(block), block_id: index === 0 ? mark : undefined }));
  return { content: { text: notification(reply), blocks: [...blocks, ...renderButtons(buttons)] }, file };
}
