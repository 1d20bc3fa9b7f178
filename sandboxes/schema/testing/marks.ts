import type { Base, Slot, Splice } from '../../sandbox.js';

const OPENERS: Record<string, Slot['kind']> = { '«': 'statement', '‹': 'condition', '⟨': 'value' };
const CLOSERS = '»›⟩';
const GAP = '·';

/** A base from text in which «statements», ‹conditions›, ⟨values⟩ and gaps (·) are marked. */
export function marked(text: string): Base {
  let source = '';
  const slots: Slot[] = [];
  const open: Omit<Slot, 'end'>[] = [];
  for (const character of text) {
    const kind = OPENERS[character];
    const closed = CLOSERS.includes(character) && open.pop();
    if (kind) open.push({ kind, start: source.length });
    else if (closed) slots.push({ ...closed, end: source.length });
    else if (character === GAP) slots.push({ kind: 'gap', start: source.length, end: source.length });
    else source += character;
  }
  return { source, slots };
}

function find({ source }: Base, text: string): number {
  if (!source.includes(text)) throw new Error(`The base has no ${text}`);
  return source.indexOf(text);
}

export function replace(base: Base, old: string, text: string): Splice {
  const start = find(base, old);
  return { start, end: start + old.length, text };
}

export function insertBefore(base: Base, anchor: string, text: string): Splice {
  const start = find(base, anchor);
  return { start, end: start, text };
}
