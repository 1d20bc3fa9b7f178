import { ButtonStyle, ComponentType } from 'discord.js';
import type { Button, Message } from '../../core/hints/index.js';
import { buttonId } from '../chat/buttons.js';
import { clip, fitted } from '../chat/fit.js';
import { LIMITS } from './limits.js';
import { toMarkdown } from './markdown.js';

const STYLES: Partial<Record<Button['action'], ButtonStyle>> = {
  more: ButtonStyle.Primary,
  retry: ButtonStyle.Primary,
  claim: ButtonStyle.Primary,
  answer: ButtonStyle.Primary,
  erase: ButtonStyle.Danger,
};

function renderButtons(buttons: readonly Button[]) {
  const components = buttons.map((button) => ({
    type: ComponentType.Button,
    style: STYLES[button.action] ?? ButtonStyle.Secondary,
    label: clip(button.label, LIMITS.buttonLabel),
    custom_id: buttonId(button),
  }));
  return components.length === 0 ? [] : [{ type: ComponentType.ActionRow, components }];
}

/** The request that posts a message, or replaces all of an earlier one. It pings nobody. */
export function render(message: Message) {
  const { reply, buttons, file } = fitted(message, (blocks) => toMarkdown(blocks).length <= LIMITS.content);
  const files = file ? [{ name: file.name, data: Buffer.from(file.text) }] : [];
  const body = {
    content: toMarkdown(reply),
    components: renderButtons(buttons),
    attachments: files.map(({ name }, index) => ({ id: String(index), filename: name })),
    allowed_mentions: { parse: [] },
  };
  return { body, files };
}
