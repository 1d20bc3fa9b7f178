import type { Splice } from './sandbox.js';

/** The text between `start` and `end` after splices that lie within it, in order and without overlap. */
export function applySplices(source: string, splices: readonly Splice[], start = 0, end = source.length): string {
  let text = '';
  let position = start;
  for (const splice of splices) {
    text += source.slice(position, splice.start) + splice.text;
    position = splice.end;
  }
  return text + source.slice(position, end);
}
