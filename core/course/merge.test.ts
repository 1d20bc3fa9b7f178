import fc from 'fast-check';
import { expect, it } from 'vitest';
import { type Drop, type Entry, mergeHistory } from './merge.js';

const entry = (code: string, student: string | null, source = 'rung'): Entry => ({ code, student, order: 1, source });
const merge = (stored: Entry[], incoming: Entry[], drop?: Drop) =>
  mergeHistory(stored, incoming, { format: 'rung', drop });
const STORED = [entry('csv', 'ann', 'added'), entry('first', 'ann'), entry('second', 'bob')];

it('loses no attempt unless told to, and changes nothing when it is repeated', () => {
  const entries = (...sources: string[]) =>
    fc
      .array(fc.tuple(fc.constantFrom('a', 'b', 'c'), fc.constantFrom('ann', 'bob', null), fc.constantFrom(...sources)))
      .map((rows) => rows.map((row) => entry(...row)));
  const count = (rows: Entry[], { code, student }: Entry) =>
    rows.filter((row) => row.code === code && (student === null || row.student === student)).length;
  const property = fc.property(entries('rung', 'added'), entries('rung'), (stored, incoming) => {
    const merged = merge(stored, incoming);
    expect(merged.lost).toBe(0);
    for (const rows of [stored, incoming])
      for (const row of rows) expect(count(merged.entries, row)).toBeGreaterThanOrEqual(count(rows, row));
    expect(merge(merged.entries, incoming).entries).toEqual(merged.entries);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it.each<[Drop | undefined, string[]]>([
  [undefined, ['csv', 'first', 'second']],
  ['own', ['csv', 'second']],
  ['all', ['second']],
])('dropping %s leaves %j', (drop, codes) => {
  expect(merge(STORED, [entry('second', 'bob')], drop).entries.map(({ code }) => code)).toEqual(codes);
});

it('keeps no anonymous copy of an attempt that now has an author', () => {
  expect(merge([entry('first', null)], [entry('first', 'ann')]).entries).toEqual([entry('first', 'ann')]);
});
