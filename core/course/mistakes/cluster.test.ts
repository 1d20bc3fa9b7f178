import { expect, test } from 'vitest';
import { place } from './cluster.js';

const vectors = (...rows: number[][]) => rows.map((row) => Float32Array.from(row));

test('edits are grouped by direction whatever their size, the same way every time', () => {
  const embeddings = vectors([1, 0, 0], [0, 0.1, 0.01], [50, 1, 0], [0, 30, 0], [0.2, 0, 0.01]);
  const places = place(embeddings, 2);
  expect(places.map(({ cluster }) => cluster === places[0]?.cluster)).toEqual([true, false, true, false, true]);
  expect(Math.sign(places[0].x)).toBe(-Math.sign(places[1].x));
  expect(place(embeddings, 2)).toEqual(places);
});

test.for([
  [vectors(), 0],
  [vectors([1, 2]), 1],
  [vectors([0, 0], [0, 0]), 1],
  [vectors([1, 0], [1, 0], [0, 1]), 2],
] as const)('there are never more clusters than different edits: %#', ([embeddings, clusters]) => {
  const places = place(embeddings, 5);
  expect(new Set(places.map(({ cluster }) => cluster)).size).toBe(clusters);
  expect(places.every(({ x, y }) => Number.isFinite(x + y))).toBe(true);
});
