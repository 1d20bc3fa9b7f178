import { expect, it } from 'vitest';
import { z } from 'zod';
import { storedJson } from './stored.js';

const read = storedJson<{ a: number; b: string }>('pair', z.object({ a: z.number() }));

it('keeps every field, in the order in which it was stored', () => {
  expect(JSON.stringify(read('{"b":"x","a":1}'))).toBe('{"b":"x","a":1}');
});

it('says what is damaged without quoting it', () => {
  expect(() => read('{"a":"secret"}')).toThrow('A stored pair is damaged. Its field "a" is wrong. Restore a backup.');
  expect(() => read('secret')).toThrow('A stored pair is damaged. It is not JSON. Restore a backup.');
});
