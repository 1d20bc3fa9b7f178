import { inline, type Reply, say } from '../../common/index.js';
import { CAUSES, type Finding } from '../../diagnosis/index.js';
import { clipped } from '../failure.js';

export { CAUSES };

const NAME_CHARS = 60;

/** One side of a finding's cause, filled with its names. Nothing for a cause that has no wording. */
export function describeCause(finding: Finding | null, side: 'seen' | 'question' | 'idea'): Reply {
  const isFilled = (sentence: string): boolean =>
    [...sentence.matchAll(/\{(\w+)\}/g)].every(([, name = '']) => finding?.names?.[name] !== undefined);
  const sentences = (finding?.cause && CAUSES[finding.cause]?.[side]?.split(/(?<=[.?]) /)) || [];
  const template = sentences.filter(isFilled).join(' ');
  if (!template) return [];
  const fill = (piece: string): string =>
    piece.replace(/\{(\w+)\}/g, (_, name: string) => clipped(finding?.names?.[name] ?? '', NAME_CHARS));
  // The template is cut first, so that a backtick in a student's code stays text.
  return say(...template.split('`').map((piece, i) => (i % 2 === 1 ? inline(fill(piece)) : fill(piece))));
}
