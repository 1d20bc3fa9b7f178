import type { Base, Slot, Span, Splice } from '../sandbox.js';
import { isExpression, isOneStatement, isStatementList, type Token, tokenize } from './shape.js';

/** A slot whose text can be switched, with what the text around it demands of a variant. */
export interface Place extends Slot {
  /** Position in the order of the text, outer places first. */
  order: number;
  parent: Place | null;
  /** For a value, the variable that it initialises. */
  name: string;
  isBlock: boolean;
  /** Whether a text means the same in a branch of a switch as it would written here. */
  accepts(text: string): boolean;
}

/** A variable declared with one of these takes its type from its initialiser, or may need it to be constant. */
const RIGID_DECLARATIONS = new Set(['static', 'const', 'constexpr', 'final', 'auto', 'var']);
const STATEMENT_BOUNDARIES = new Set(['{', '}', ';']);

function firstTokenFrom(tokens: readonly Token[], position: number): number {
  let low = 0;
  let high = tokens.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((tokens[middle]?.start ?? position) < position) low = middle + 1;
    else high = middle;
  }
  return low;
}

function isRigid(tokens: readonly Token[], value: number): boolean {
  for (let at = value - 1; at >= 0; at--) {
    const text = tokens[at]?.text ?? '';
    if (STATEMENT_BOUNDARIES.has(text)) break;
    if (RIGID_DECLARATIONS.has(text)) return true;
  }
  return false;
}

function ruleFor(slot: Slot, tokens: readonly Token[], labels: boolean): Place['accepts'] {
  const first = firstTokenFrom(tokens, slot.start);
  const before = tokens[first - 1]?.text ?? '';
  if (slot.kind === 'condition') return (text) => isExpression(text, [';']);
  if (slot.kind === 'value') {
    const switchable = before === '=' && /^\w/.test(tokens[first - 2]?.text ?? '') && !isRigid(tokens, first);
    return (text) => switchable && isExpression(text, [';', ',']);
  }
  if (slot.kind === 'gap' || before === ':' || STATEMENT_BOUNDARIES.has(before)) {
    return (text) => isStatementList(text, labels);
  }
  const beforeElse = tokens[firstTokenFrom(tokens, slot.end)]?.text === 'else';
  return (text) => isOneStatement(text, labels, beforeElse);
}

/** A gap at the edge of a statement lies beside it, not in it. */
export function encloses(outer: Span, inner: Span): boolean {
  if (inner.start === inner.end) return outer.start < inner.start && inner.end < outer.end;
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The slots of a base that can be switched, in order. One that holds a `case` of an outer `switch` cannot. */
export function placesOf({ source, slots }: Base, labels: boolean): Place[] {
  const tokens = tokenize(source);
  const gapsFirst = (slot: Slot) => (slot.start === slot.end ? 0 : 1);
  const sorted = slots.toSorted((a, b) => a.start - b.start || gapsFirst(a) - gapsFirst(b) || b.end - a.end);
  const places: Place[] = [];
  for (const slot of sorted) {
    const { kind, start, end } = slot;
    const accepts = ruleFor(slot, tokens, labels);
    let parent = places.at(-1) ?? null;
    if ((parent?.start === start && parent.end === end) || !accepts(source.slice(start, end))) continue;
    while (parent && !encloses(parent, slot)) parent = parent.parent;
    const name = kind === 'value' ? (tokens[firstTokenFrom(tokens, start) - 2]?.text ?? '') : '';
    const isBlock = kind === 'statement' && source[start] === '{';
    places.push({ kind, start, end, order: places.length, parent, name, isBlock, accepts });
  }
  return places;
}

/** The smallest place that holds a splice: for one that declares a name, the smallest block. */
export function homeOf(places: readonly Place[], splice: Splice): Place | null {
  let home: Place | null = null;
  for (const place of places) {
    if (place.start > splice.start) break;
    if (place.end < splice.end) continue;
    if (splice.declares && !(place.isBlock && place.start < splice.start && splice.end < place.end)) continue;
    if (!home || place.end - place.start < home.end - home.start) home = place;
  }
  return home;
}
