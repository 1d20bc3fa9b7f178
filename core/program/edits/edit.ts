import type { Splice } from '../../../sandboxes/sandbox.js';
import { applySplices } from '../../../sandboxes/splice.js';
import type { Program } from '../syntax/program.js';
import { distance, lex } from '../syntax/tokens.js';

export interface Piece extends Splice {
  /** Decides between insertions at one position: an inner block's last statement goes before the outer block's. */
  order: number;
}

/**
 * One change to a program's own text. Edits that do not overlap can be applied together. Two edits may share a piece,
 * such as the braces that both need, which is then applied once.
 */
export interface Edit {
  pieces: readonly Piece[];
  /** The same behaviour in a form that a compiled language can switch on cheaply, where that differs. */
  screened?: readonly Piece[];
  /** Tokens inserted, deleted or replaced. */
  cost: number;
}

export function piece(start: number, end: number, text: string, order = 0): Piece {
  return { start, end, text, order };
}

/** A piece that changes the shape of the block around it, and so means nothing when switched on alone. */
export function structural(plain: Piece): Piece {
  return { ...plain, declares: true };
}

export function editOf({ grammar, source }: Program, pieces: readonly Piece[]): Edit {
  let cost = 0;
  for (const { start, end, text } of pieces)
    cost += distance(lex(grammar, source.slice(start, end)), lex(grammar, text));
  return { pieces, cost: Math.max(cost, 1) };
}

/** Several edits as one, or null if any is missing or two overlap. */
export function together(edits: readonly (Edit | null)[]): Edit | null {
  const all = edits.filter((edit) => edit !== null);
  const pieces = all.length > 0 && all.length === edits.length ? compose(all) : null;
  if (!pieces) return null;
  const cost = all.reduce((sum, edit) => sum + edit.cost, 0);
  const screened = all.some((edit) => edit.screened) ? compose(all, true) : null;
  return screened ? { pieces, screened, cost } : { pieces, cost };
}

/** The pieces of all the edits in the order of the text, or null if two overlap. */
export function compose(edits: readonly Edit[], forScreening = false): Piece[] | null {
  const pieces: Piece[] = [];
  for (const edit of edits) {
    for (const each of (forScreening && edit.screened) || edit.pieces) if (!pieces.includes(each)) pieces.push(each);
  }
  pieces.sort((a, b) => a.start - b.start || a.end - b.end || a.order - b.order);
  for (let i = 1; i < pieces.length; i++) if ((pieces[i] as Piece).start < (pieces[i - 1] as Piece).end) return null;
  return pieces;
}

/** Equal for edits that do the same thing, whatever their spacing. */
export function keyOf(edit: Edit): string {
  return edit.pieces
    .map(({ start, end, text }) => `${start}:${end}:${text.replace(/(?<=[,=<>+|&]) | (?=[=<>+|&])/g, '')}`)
    .join('|');
}

const DELETED = '\uFFFF';

/** The program's text after the pieces. A line that a deletion leaves blank goes too. */
export function render(source: string, pieces: readonly Splice[]): string {
  const marked = pieces.map((each) => (each.text === '' ? { ...each, text: DELETED } : each));
  return applySplices(source, marked)
    .replace(/^[ \t]*\uFFFF[ \t\uFFFF]*(\n|$)/gm, '')
    .replace(/[ \t]+\uFFFF+$/gm, '')
    .replaceAll(DELETED, '');
}
