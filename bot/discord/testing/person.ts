// Someone at a Discord client. They can only fill in the forms and press the buttons that the bot has shown.
import { expect, vi } from 'vitest';
import { SEARCHING } from '../wording.js';
import { type Component, EPHEMERAL, flatten } from './checks.js';
import { type Channel, interactionEvent, type Member, snowflake } from './guild.js';
import type { Exchange, StandIn } from './stand-in.js';

/** Only catches a hang. */
export const PATIENCE = { timeout: 90_000, interval: 10 };

export interface Entry {
  code?: string;
  file?: ReturnType<StandIn['upload']>;
}

/** The reply once the bot has finished with it. Every reply must be private. */
export async function replyTo(exchange: Exchange) {
  const message = await vi.waitUntil(() => {
    const last = exchange.shown.at(-1);
    return last?.content?.endsWith(SEARCHING) ? undefined : last;
  }, PATIENCE);
  expect(exchange.callback?.data?.flags).toBe(EPHEMERAL);
  const button = flatten(message.components).find(({ label }) => label === 'More help')?.custom_id;
  return { content: message.content ?? '', file: message.file, button };
}

export function person(discord: StandIn, member: Member, channel: Channel) {
  const send = (type: number, data: object) => discord.send(interactionEvent(type, member, channel, data));

  function invoke(type: number, name: string, values: Record<string, string>): Exchange {
    const registered = discord.commands.find((command) => command.name === name)?.options ?? [];
    expect(registered.map((option) => option.name)).toEqual(expect.arrayContaining(Object.keys(values)));
    const options = Object.entries(values).map(([name, value]) => ({ type: 3, name, value, focused: type === 4 }));
    return send(type, { id: snowflake(), type: 1, name, options });
  }

  async function submit(problem: string, entry: Entry): Promise<Exchange> {
    const command = invoke(2, 'hint', { problem });
    const modal = await vi.waitUntil(() => command.callback?.data, PATIENCE);
    return send(5, {
      custom_id: modal.custom_id,
      components: modal.components?.map(({ type, component }) => ({ type, component: fillIn(component, entry) })),
      ...(entry.file && { resolved: { attachments: { [entry.file.id]: entry.file } } }),
    });
  }

  const click = (button: string | undefined) => send(3, { component_type: 2, custom_id: expectDefined(button) });

  return {
    submit,
    click,
    hint: async (problem: string, entry: Entry) => replyTo(await submit(problem, entry)),
    more: ({ button }: { button: string | undefined }) => replyTo(click(button)),
    setLevel: (values: Record<string, string>) => replyTo(invoke(2, 'hint-level', values)),
    suggestions(typed: string) {
      const exchange = invoke(4, 'hint', { problem: typed });
      return vi.waitUntil(() => exchange.callback?.data?.choices, PATIENCE);
    },
  };
}

function fillIn(field: Component | undefined, { code = '', file }: Entry) {
  const { type, custom_id, value } = expectDefined(field);
  return type === 19 ? { type, custom_id, values: file ? [file.id] : [] } : { type, custom_id, value: value ?? code };
}

function expectDefined<T>(value: T | undefined): T {
  if (value === undefined) throw new Error('The bot showed no such button or field.');
  return value;
}
