import { expect, it } from 'vitest';
import type { Listing } from '../../problem/listing.js';
import { readMessage } from './message.js';

const listing = (id: string, more: Partial<Listing> = {}): Listing => ({
  id,
  title: id,
  aliases: [],
  language: 'c',
  functions: [],
  ...more,
});
const PROBLEMS = [
  listing('lab3', { files: ['stack.c', 'stack.h'] }),
  listing('stack'),
  listing('shop', { classes: ['Till'], files: ['Main.java'] }),
  listing('switch'),
  listing('for-loops'),
];
const [H, C] = ['int pop(void);', 'int pop(void) {\n  return 1;\n}'];
const fenced = (code: string, info = '') => `\`\`\`${info}\n${code}\n\`\`\``;
const idOf = (...message: Parameters<typeof readMessage<Listing>>) => {
  const { naming } = readMessage(...message);
  return naming.kind === 'named' ? naming.problem.id : naming.kind;
};

it.each<[string, (name: string, code: string) => string]>([
  ['on the line above', (name, code) => `${name}\n${fenced(code)}`],
  ['in a sentence above', (name, code) => `and here is my ${name}:\n${fenced(code, 'c')}`],
  ['in bold', (name, code) => `**${name}**\n${fenced(code, 'c')}`],
  ['in backticks', (name, code) => `\`${name}\`:\n${fenced(code)}`],
  ['on the fence', (name, code) => fenced(code, name)],
  ["after the fence's language", (name, code) => fenced(code, `c ${name}`)],
  ["as the fence's title", (name, code) => fenced(code, `c title="${name}"`)],
  ['in a first-line comment', (name, code) => fenced(`// ${name}\n${code}`, 'c')],
  ['in a comment, with no fence', (name, code) => `/* File: ${name} */\n${code}`],
])("reads a block's name %s, and finds the problem by it", (_, write) => {
  const message = `${write('stack.h', H)}\n${write('stack.c', C)}`;
  expect(readMessage(message, PROBLEMS).blocks).toEqual([
    { name: 'stack.h', text: expect.stringContaining(H) },
    { name: 'stack.c', text: expect.stringContaining(C) },
  ]);
  expect([idOf(message, PROBLEMS), idOf(`shop\n${message}`, PROBLEMS)]).toEqual(['lab3', 'shop']);
});

it('finds a problem by its class, but not by a name that any program may have', () => {
  const attached = (text: string) => [{ name: 'Main.java', bytes: Buffer.from(text) }];
  expect(idOf('', PROBLEMS, attached('public class Till {\n}'))).toBe('shop');
  expect(idOf('', PROBLEMS, attached('public class Main {\n}'))).toBe('unnamed');
});

it.each(['switch', 'for-loops'])('takes the id %s above bare code for an id', (id) => {
  expect(readMessage(`${id}\n${C}`, PROBLEMS)).toMatchObject({ code: C, naming: { problem: { id } } });
});
