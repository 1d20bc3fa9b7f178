import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applySplices } from '../../../sandboxes/splice.js';
import { applyHunks, editBetween, hunksBetween } from './hunks.js';

const text = fc
  .array(fc.constantFrom('a', 'b', '  b', 'c', '', '}'), { maxLength: 8 })
  .map((lines) => lines.join('\n'));

it('rebuilds any text from its hunks, and from one edit', () => {
  const property = fc.property(text, text, (before, after) => {
    expect(applyHunks(before, hunksBetween(before, after))).toBe(after);
    expect(applySplices(before, editBetween(before, after).pieces)).toBe(after);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

it('keeps two changed lines apart, but a re-indented block together', () => {
  expect(hunksBetween('a\nb\nc', 'x\ny\nc')).toHaveLength(2);
  expect(hunksBetween('a\nb\nc', ' a\n b\nc')).toHaveLength(1);
});

it('gives up on texts that are far apart, with one hunk around all that differs', () => {
  const [before, after] = ['a\nb\n', 'b\nb\n'].map((lines) => `same\n${lines.repeat(7000)}same`);
  const hunks = hunksBetween(before, after);
  expect(hunks.map(({ at, removed }) => [at, removed.length])).toEqual([[1, 13_999]]);
  expect(applyHunks(before, hunks)).toBe(after);
  expect(hunksBetween(before, `${before.replace('same', 'other')}!`)).toHaveLength(2);
});

it('takes out a loop from its head, when the next loop has the same one', () => {
  const [head, work] = ['for x in xs:\n', '  total += x\n'];
  expect(hunksBetween(`${head}  print(x)\n${head}${work}`, head + work)).toEqual([
    { at: 0, removed: ['for x in xs:', '  print(x)'], added: [] },
  ]);
});
