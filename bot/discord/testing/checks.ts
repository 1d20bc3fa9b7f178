// What Discord would reject. Schemas generated from its OpenAPI spec find most of it; the rest is from its documentation.
// @ts-expect-error The package has no declarations for its schemas.
import * as spec from 'discord-api-spec/zod';
import { z } from 'zod';

export interface Component {
  type: number;
  custom_id?: string;
  label?: string;
  value?: string;
  component?: Component;
  components?: Component[];
}

export interface Message {
  content?: string;
  flags?: number;
  components?: Component[];
  embeds?: unknown[];
  attachments?: unknown[];
  allowed_mentions?: { parse?: string[] };
  nonce?: string;
  enforce_nonce?: boolean;
}

export interface Callback {
  type: number;
  data?: Message & { custom_id?: string; choices?: { name: string; value: string }[] };
}

export interface Option {
  type: number;
  name: string;
  required?: boolean;
  options?: Option[];
}

export interface Command {
  name: string;
  type?: number;
  options?: Option[];
}

const EPHEMERAL = 64;
const COMPONENTS_V2 = 32768;

const CALLBACK_SCHEMAS: Record<number, z.core.$ZodType> = {
  4: spec.CreateMessageInteractionCallbackRequestSchema,
  5: spec.CreateMessageInteractionCallbackRequestSchema,
  8: spec.ApplicationCommandAutocompleteCallbackRequestSchema,
  9: spec.ModalInteractionCallbackRequestSchema,
};

/** By type of interaction: command, button, autocomplete, submitted form. */
const ALLOWED_CALLBACKS: Record<number, number[]> = { 2: [4, 5, 9], 3: [4, 5, 9], 4: [8], 5: [4, 5] };

/** discord.js adds these to every message, and Discord ignores them where they do not apply. */
const LIBRARY_KEYS = ['tts', 'enforce_nonce'];

export function checkCallback(interactionType: number, callback: Callback): string[] {
  const schema = CALLBACK_SCHEMAS[callback.type];
  if (!schema || !ALLOWED_CALLBACKS[interactionType]?.includes(callback.type)) {
    return [`callback ${callback.type} cannot answer interaction ${interactionType}`];
  }
  const { type, data = {} } = callback;
  const rows = data.components ?? [];
  return [
    ...checkSchema(schema, callback),
    ...(type === 4 ? checkMessage(data) : []),
    ...broken({
      'a defer takes no flag but ephemeral': type === 5 && ((data.flags ?? 0) & ~EPHEMERAL) !== 0,
      'a modal holds 1 to 5 components': type === 9 && (rows.length < 1 || rows.length > 5),
      'custom ids must differ': type === 9 && repeatsAnId(rows),
    }),
  ];
}

export function checkReply(callback: Callback, message: Message): string[] {
  return [
    ...checkSchema(spec.IncomingWebhookUpdateRequestPartialSchema, message),
    ...checkMessage(message),
    ...broken({ 'the reply is public': callback.data?.flags !== EPHEMERAL }),
  ];
}

export function checkPost(message: Message): string[] {
  return [...checkSchema(spec.MessageCreateRequestSchema, message), ...checkMessage(message)];
}

export function checkEdit(message: Message): string[] {
  return [...checkSchema(spec.MessageEditRequestPartialSchema, message), ...checkMessage(message)];
}

function requiredComeFirst({ options = [] }: Pick<Option, 'options'>): boolean {
  const inOrder = options.every(({ required }, index) => !required || index === 0 || options[index - 1]?.required);
  return inOrder && options.every(requiredComeFirst);
}

export function checkCommand(command: Command): string[] {
  const words = JSON.stringify(command).match(/(?<="(?:name|description|value)":")[^"]*/g) ?? [];
  return [
    ...checkSchema(spec.ApplicationCommandUpdateRequestSchema, command),
    ...broken({
      'a slash command is named in lower case': (command.type ?? 1) === 1 && !/^[-_a-z0-9]+$/.test(command.name),
      'required options come first': !requiredComeFirst(command),
      'a command is over 8,000 characters': words.join('').length > 8000,
    }),
  ];
}

function checkMessage({ content = '', components = [], embeds = [], attachments = [], flags = 0, ...rest }: Message) {
  return broken({
    'content is over 2,000': content.length > 2000,
    'the message is empty': content.trim() === '' && components.length + attachments.length === 0,
    'a message holds at most 5 rows': components.length > 5,
    'custom ids must differ': repeatsAnId(components),
    'content cannot go with the V2 flag': (flags & COMPONENTS_V2) !== 0 && content !== '',
    'the stand-in does not measure embeds': embeds.length > 0,
    'the message could ping someone': rest.allowed_mentions?.parse?.length !== 0,
  });
}

function checkSchema(schema: z.core.$ZodType, payload: unknown): string[] {
  const parsed = z.safeParse(schema, payload);
  if (!parsed.success) return [z.prettifyError(parsed.error)];
  return droppedKeys(payload, parsed.data).map((key) => `unknown key ${key}`);
}

/** The schemas drop a misspelt key in silence, so what went in is compared with what came out. */
function droppedKeys(sent: unknown, kept: unknown): string[] {
  if (typeof sent !== 'object' || sent === null || typeof kept !== 'object' || kept === null) return [];
  return Object.entries(sent).flatMap(([key, value]) => {
    if (key in kept) return droppedKeys(value, Reflect.get(kept, key));
    return LIBRARY_KEYS.includes(key) ? [] : [key];
  });
}

export function flatten(components: Component[] = []): Component[] {
  return components.flatMap((each) => [each, ...flatten(each.component ? [each.component] : each.components)]);
}

function repeatsAnId(components: Component[]): boolean {
  const ids = flatten(components).flatMap((each) => each.custom_id ?? []);
  return new Set(ids).size < ids.length;
}

function broken(rules: Record<string, boolean>): string[] {
  return Object.keys(rules).filter((rule) => rules[rule]);
}
