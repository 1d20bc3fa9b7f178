import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { readMessages } from './input.js';

const paste = (text: string) => `\u001b[200~${text}\u001b[201~`;
const CTRL_C = '\u0003';

async function messagesFrom(keys: string, terminal = true): Promise<string[]> {
  const messages: string[] = [];
  const input = new PassThrough().end(keys);
  for await (const message of readMessages(input, new PassThrough().resume(), terminal)) messages.push(message);
  return messages;
}

test('Enter sends a message, and an empty one is skipped', async () => {
  expect(await messagesFrom('problems\r\rmore\r')).toEqual(['problems', 'more']);
});

test('a paste is one message, with its tabs and blank lines', async () => {
  const keys = `receipt ${paste('if x:\r\tprint(x)\r\rprint(0)')}\rmore\r`;
  expect(await messagesFrom(keys)).toEqual(['receipt if x:\n\tprint(x)\n\nprint(0)', 'more']);
});

test('a fence holds typed lines together, with or without a terminal', async () => {
  const message = 'receipt ```\nx = 1\n\nprint(x)\n```';
  expect(await messagesFrom(`${message}\nmore\n`)).toEqual([message, 'more']);
  expect(await messagesFrom(`${message}\nmore\n`.replaceAll('\n', '\r\n'), false)).toEqual([message, 'more']);
});

test('an unclosed fence at the end of the input is still sent', async () => {
  expect(await messagesFrom('receipt ```\nx = 1\n', false)).toEqual(['receipt ```\nx = 1']);
});

test('Ctrl-C drops an unsent message, and otherwise ends the chat', async () => {
  expect(await messagesFrom(`${paste('a\rb')}${CTRL_C}help\r${CTRL_C}`)).toEqual(['help']);
});
