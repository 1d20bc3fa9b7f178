/** Gets back what a student typed from what Slack makes of it. Bolt undoes none of this. */
import { z } from 'zod';
import type { Request, Upload } from '../../core/hints/index.js';
import { chooseFiles } from '../chat/download.js';

const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' };

function unwrap(target: string, label: string | undefined): string {
  if (target.startsWith('@')) return '';
  if (target.startsWith('#')) return `#${label ?? target.slice(1)}`;
  return label ?? target.replace(/^!/, '@');
}

/** Links first, then entities, in one pass each. The other order would take `vector<int>` for a link. */
export function fromMrkdwn(text: string): string {
  return text
    .replace(/<([^<>|]*)(?:\|([^<>]*))?>/g, (_, target, label) => unwrap(target, label))
    .replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity);
}

interface Element {
  type: string;
  text?: unknown;
  url?: string | undefined;
  name?: string | undefined;
  elements?: Element[] | undefined;
}

const Element: z.ZodType<Element> = z.object({
  type: z.string(),
  text: z.unknown().optional(),
  url: z.string().optional(),
  name: z.string().optional(),
  elements: z.lazy(() => z.array(Element).optional()),
});

export const SlackFile = z.object({
  id: z.string(),
  name: z.string().nullish(),
  size: z.number().default(0),
  mimetype: z.string().nullish(),
});

export const SlackMessage = z.object({
  ts: z.string(),
  thread_ts: z.string().optional(),
  user: z.string().optional(),
  bot_id: z.string().nullish(),
  subtype: z.string().optional(),
  text: z.string().default(''),
  blocks: z.array(Element).default([]),
  files: z.array(SlackFile).default([]),
  edited: z.object({ ts: z.string() }).optional(),
});
export type SlackMessage = z.infer<typeof SlackMessage>;

function fromRichText({ type, text, url, name, elements }: Element): string {
  if (!elements) return type === 'emoji' ? `:${name}:` : typeof text === 'string' ? text : (url ?? '');
  const inner = elements.map(fromRichText).join(type === 'rich_text' || type === 'rich_text_list' ? '\n' : '');
  return type === 'rich_text_preformatted' ? `\`\`\`\n${inner}\n\`\`\`` : inner;
}

/** Rich text has a code block exactly as typed. Outside one it has lost the `*` and `_` that `text` keeps. */
function textOf({ text, blocks }: SlackMessage): string {
  const fenced = blocks.some(({ elements }) => elements?.some(({ type }) => type === 'rich_text_preformatted'));
  return (fenced ? blocks.map(fromRichText).join('\n') : fromMrkdwn(text)).replace(/^ (?! )/, '');
}

/** The file's id stands for its address, which is looked up when it is fetched. A snippet is a file too. */
export function uploadOf(files: z.infer<typeof SlackFile>[]): Upload | undefined {
  return chooseFiles(files.map(({ id, name, size, mimetype: type }) => ({ name: name ?? '', size, url: id, type })));
}

export function requestOf(
  message: SlackMessage,
  isPublic: boolean,
  behind: { replyTo?: number | undefined; toStaff?: number | undefined } = {},
): Request {
  return { kind: 'message', text: textOf(message), upload: uploadOf(message.files), public: isPublic, ...behind };
}
