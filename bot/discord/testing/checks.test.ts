import { expect, test } from 'vitest';
import { checkCallback, checkEdit, type Message } from './checks.js';

const valid = { content: 'Hello', allowed_mentions: { parse: [] } };
const row = (id: string, label = 'Go') => ({ type: 1, components: [{ type: 2, style: 1, label, custom_id: id }] });

test('the stand-in accepts a sound message', () => {
  expect(checkEdit({ ...valid, components: [row('a')] })).toEqual([]);
});

test.each<[string, object]>([
  ['too much content', { content: 'x'.repeat(2001) }],
  ['an empty message', { content: ' ' }],
  ['six rows', { components: [...'abcdef'].map((id) => row(id)) }],
  ['a repeated id', { components: [row('a'), row('a')] }],
  ['a long id', { components: [row('a'.repeat(101))] }],
  ['a long label', { components: [row('a', 'x'.repeat(81))] }],
  ['a misspelt key', { componets: [] }],
  ['content with the V2 flag', { flags: 32768 }],
  ['live mentions', { allowed_mentions: {} }],
])('the stand-in rejects %s', (_, change) => {
  expect(checkEdit({ ...valid, ...change } as Message)).not.toEqual([]);
});

test('the stand-in rejects a modal in answer to a modal', () => {
  expect(checkCallback(5, { type: 9 })).toEqual(['callback 9 cannot answer interaction 5']);
});
