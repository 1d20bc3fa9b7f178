import { showControls } from '../common/index.js';

/** Of an input or output. Three such blocks and a hint must fit one chat message. */
const SHOWN_LINES = 8;
export const SHOWN_CHARS = 300;

export function clipped(content: string, chars = SHOWN_CHARS, most = SHOWN_LINES): string {
  // Controls are spelt out first, since that makes them longer. The cut must not halve a surrogate pair.
  const lines = showControls(content.slice(0, 2 * chars)).split('\n');
  const kept = lines
    .slice(0, most)
    .join('\n')
    .slice(0, chars)
    .replace(/\p{Cs}$/u, '');
  const isCut = kept.length < lines.join('\n').trimEnd().length || content.trimEnd().length > 2 * chars;
  return isCut ? `${kept}…` : kept;
}
