import type { Base, Splice } from '../sandbox.js';
import { applySplices } from '../splice.js';
import { placesOf } from './places.js';

/** The base with the statement `probe(n)` before each of its statements, and the line on which each begins. */
export function withProbes(
  base: Base,
  probe: (index: number) => string,
  repeatsLabels: boolean,
): { text: string; lines: number[] } {
  const statements = placesOf(base, repeatsLabels).filter((place) => place.kind === 'statement');
  const insert = (at: number, text: string): Splice => ({ start: at, end: at, text });
  // Closers are listed first so that, where one statement ends as the next begins, they stay first.
  const splices = [
    ...statements.map(({ end }) => insert(end, '}')),
    ...statements.map(({ start }, index) => insert(start, `{${probe(index)}`)),
  ].sort((a, b) => a.start - b.start);
  const lines = statements.map(({ start }) => base.source.slice(0, start).split('\n').length);
  return { text: applySplices(base.source, splices), lines };
}
