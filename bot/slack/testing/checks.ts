// What Slack would reject, by its documentation and `@slack/types`. Its emulator checks none of these sizes.
import { z } from 'zod';

const plain = (max: number) =>
  z.strictObject({ type: z.literal('plain_text'), text: z.string().min(1).max(max), emoji: z.boolean().optional() });
const id = z.string().min(1).max(255);

/** There is no `broadcast` or `usergroup` here, so a payload that would ping a crowd is refused. */
const Piece = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('text'),
    text: z.string().min(1),
    style: z.object({ code: z.boolean() }).optional(),
  }),
  z.strictObject({ type: z.literal('link'), url: z.url() }),
  z.strictObject({ type: z.literal('channel'), channel_id: z.string() }),
  z.strictObject({ type: z.literal('user'), user_id: z.string() }),
]);
export type Piece = z.infer<typeof Piece>;

const RichText = z.strictObject({
  type: z.literal('rich_text'),
  block_id: id.optional(),
  elements: z.array(
    z.strictObject({ type: z.enum(['rich_text_section', 'rich_text_preformatted']), elements: z.array(Piece).min(1) }),
  ),
});

const Button = z.strictObject({
  type: z.literal('button'),
  text: plain(75),
  action_id: id,
  style: z.enum(['primary', 'danger']).optional(),
});

const differ = (buttons: { action_id: string }[]) => new Set(buttons.map((b) => b.action_id)).size === buttons.length;
const Actions = z.strictObject({
  type: z.literal('actions'),
  elements: z.array(Button).min(1).max(25).refine(differ, 'action ids must differ'),
});

/** Slack states no limit for rich text, and refuses messages not far past this. */
const MAX_BLOCKS_CHARS = 20_000;

export const Message = z.object({
  text: z
    .string()
    .min(1)
    .max(4000)
    .refine((text) => !/<[!@#]|@(channel|here|everyone)/.test(text), 'the message could ping someone'),
  blocks: z
    .array(z.discriminatedUnion('type', [RichText, Actions]))
    .max(50)
    .refine((blocks) => JSON.stringify(blocks).length <= MAX_BLOCKS_CHARS, 'the blocks are too long'),
});
export type Message = z.infer<typeof Message>;

const Field = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('plain_text_input'),
    action_id: id,
    initial_value: z.string().min(1).optional(),
    multiline: z.boolean().optional(),
    max_length: z.number().max(3000).optional(),
  }),
  z.strictObject({ type: z.literal('file_input'), action_id: id, max_files: z.number().min(1).max(10) }),
]);

const Input = z.strictObject({
  type: z.literal('input'),
  block_id: id,
  label: plain(2000),
  hint: plain(2000),
  optional: z.boolean(),
  element: Field,
});

export const View = z.strictObject({
  type: z.literal('modal'),
  callback_id: id,
  private_metadata: z.string().max(3000),
  title: plain(24),
  submit: plain(24),
  blocks: z.array(Input).min(1).max(100),
});
export type View = z.infer<typeof View>;
