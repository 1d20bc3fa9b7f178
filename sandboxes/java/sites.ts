/** What the text at a slot can see and do, which a method that holds its variants must be given. */

import type { Slot, Span } from '../sandbox.js';
import type { Region } from './protocol.js';

export interface EditSite {
  method: Region;
  /** The locals in scope. */
  locals: Region[];
  /** Of the value that a variant gives: the method's own for a statement, which may return. */
  type: string;
  inLoop: boolean;
  breakable: boolean;
}

const LOCALS = new Set(['variable', 'final', 'constant']);

function holds(region: Span, { start, end }: Span): boolean {
  return region.start <= start && start < region.end && end <= region.end;
}

/** A gap at the start of a statement lies before it, not in it. */
function surrounds(region: Span, slot: Slot): boolean {
  return holds(region, slot) && !(slot.kind === 'gap' && slot.start === region.start);
}

/** Null for a slot whose text cannot be moved. Edits there go to a slot around it. */
export function siteOf(outline: readonly Region[], slot: Slot): EditSite | null {
  const around = outline.filter((region) => surrounds(region, slot));
  const isWhole = (region: Span) => region.start === slot.start && region.end === slot.end;
  const method = around.find(({ kind }) => kind.endsWith('method'));
  if (!method || around.some((region) => region.kind === 'opaque' && !isWhole(region))) return null;

  const valueType = around.find((region) => region.kind === 'value' && isWhole(region))?.type;
  const type = { statement: method.type, gap: method.type, condition: 'boolean', value: valueType }[slot.kind];
  if (type === undefined) return null;
  const inLoop = around.some(({ kind }) => kind === 'loop');
  return {
    method,
    locals: outline.filter((region) => LOCALS.has(region.kind) && holds(region, slot)),
    type,
    inLoop,
    breakable: inLoop || around.some(({ kind }) => kind === 'switch'),
  };
}
