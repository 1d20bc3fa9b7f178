/** A student's program as an example, with the line of its mistake marked. */
import { html } from 'hono/html';
import { showControls } from '../../../core/common/index.js';
import type { Specimen } from '../../../core/reports/index.js';
import { fileHeading, listing } from './code.js';
import type { Html } from './text.js';

/** Lines on each side of the marked one: in an excerpt, and in a listing, which only an absurd program outgrows. */
const EXCERPT_REACH = 3;
const LISTING_REACH = 1500;

function linesAround(code: string, line: number | null, reach: number): Html {
  const lines = showControls(code).trimEnd().split('\n');
  // A step may add a line after the last.
  const marked = line && Math.min(line, lines.length);
  const first = Math.max(1, (marked ?? 0) - reach);
  const shown = lines.slice(first - 1, first + 2 * reach).map((text, i) => {
    const content = first + i === marked ? html`<mark>${text}</mark>` : text;
    return html`<span data-line="${first + i}" class="${first + i === marked && 'marked'}">${content}\n</span>`;
  });
  return html`<pre class="lines"><code>${shown}</code></pre>`;
}

export function excerptView({ files, line }: Specimen): Html {
  return linesAround(files[0]?.text ?? '', line, EXCERPT_REACH);
}

export function programView({ files, line }: Specimen): Html {
  return html`${files.map(
    ({ name, text }, at) =>
      html`${files.length > 1 && fileHeading(name)}${at === 0 ? linesAround(text, line, LISTING_REACH) : listing(text)}`,
  )}`;
}
