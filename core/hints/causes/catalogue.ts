/** Puts the entries of the catalogue, which are the YAML files beside this one, into words. */
import { type Block, inline, type Reply, text } from '../../common/index.js';
import { allCauses, blanksIn, causeOf, type Diagnosis, type Filled, type Finding } from '../../diagnosis/index.js';
import { clipped } from '../clip.js';
import type { Wordings } from './wording.js';

type Side = 'seen' | 'question' | 'idea';

const BLANK_CHARS = 90;

/**
 * One side of an entry as a paragraph. A sentence with a blank that cannot be filled is left out. The course's own words
 * are used unless that leaves none of them.
 */
export function worded(filled: Filled | null | undefined, side: Side, wordings: Wordings = {}): Block[] {
  if (!filled) return [];
  const { cause } = filled;
  const blanks: Filled['blanks'] = { which: 'some', ...filled.blanks };
  const fillable = (words = ''): string =>
    words
      .split(/(?<=[.?]) /)
      .filter((sentence) => blanksIn(sentence).every((blank) => blanks[blank] !== undefined))
      .join(' ');
  const template = fillable(wordings[cause]?.[side]) || fillable(allCauses()[cause]?.[side]);
  const fill = (piece: string): string =>
    piece.replace(/\{(\w+)\}/g, (_, blank: string) => clipped(blanks[blank] ?? '', BLANK_CHARS));
  // The template is cut first, so that a backtick in a student's code stays text.
  const parts = template.split('`').map((piece, i) => (i % 2 === 1 ? inline(fill(piece)) : fill(piece)));
  return template ? [text(...parts)] : [];
}

/** The entry that says best what the bug is. */
export function mistakeOf({ explanation, finding }: Diagnosis): Filled | null {
  return explanation?.mistake ?? causeOf(finding);
}

export function describeCause(finding: Finding | null, side: Side, wordings?: Wordings): Reply {
  return worded(causeOf(finding), side, wordings);
}
