/** Programs, diffs and replies. */
import { structuredPatch } from 'diff';
import { html } from 'hono/html';
import { codeBlock, inline, type Part, type Reply, showControls, text } from '../../../core/common/index.js';
import { maxEditLength } from '../../../core/diagnosis/index.js';
import type { SourceFile } from '../../../sandboxes/sandbox.js';
import { type Html, parts } from './text.js';

/** Lines added and removed. Past this a diff is slow to find, and says less than the new program does. */
const MAX_EDITED_LINES = 200;
/** No real program within the limit on size has more. Each is an element, so a file of empty lines would be slow. */
const MAX_NUMBERED_LINES = 3000;

const DIFF_CLASSES: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'muted' };

export function preformatted(content: string): Html {
  // A browser drops the first line break of a <pre>, so the content is one level further in.
  return html`<pre><code>${showControls(content)}</code></pre>`;
}

export function listing(code: string): Html {
  const lines = showControls(code).trimEnd().split('\n');
  if (lines.length > MAX_NUMBERED_LINES) return preformatted(code);
  return html`<pre class="lines"><code>${lines.map((line, i) => html`<span data-line="${i + 1}">${line}\n</span>`)}</code></pre>`;
}

/** Above one of several files. */
export function fileHeading(name: string): Html {
  return html`<p class="muted">${name ? html`<code>${showControls(name)}</code>` : 'The main file'}</p>`;
}

/** Each has its name above it, where there are several. */
export function listings(files: readonly SourceFile[]): Html {
  return html`${files.map(({ name, text }) => html`${files.length > 1 && fileHeading(name)}${listing(text)}`)}`;
}

/** Lines that begin with `+`, `-` or a space. */
export function diffText(diff: string): Html {
  const lines = showControls(diff).split('\n');
  if (lines.length > MAX_NUMBERED_LINES) return preformatted(diff);
  return html`<pre class="lines"><code>${lines.map(
    (line) => html`<span class="${DIFF_CLASSES[line.charAt(0)]}">${line}\n</span>`,
  )}</code></pre>`;
}

/** Nothing if the two are too far apart. The numbers are those of `after`. */
export function diffBetween(before: string, after: string): Html | undefined {
  const [from, to] = [before, after].map((code) => `${showControls(code).trimEnd()}\n`) as [string, string];
  const limit = Math.min(MAX_EDITED_LINES, maxEditLength(from, to));
  const patch = structuredPatch('', '', from, to, '', '', { context: 2, maxEditLength: limit });
  const hunks = patch?.hunks.map(({ newStart, lines }) => {
    let next = newStart;
    return html`<code>${lines.map(
      (line) =>
        html`<span class="${DIFF_CLASSES[line.charAt(0)]}" data-line="${line.startsWith('-') ? '' : next++}">${line}\n</span>`,
    )}</code>`;
  });
  return hunks && html`<pre class="lines">${hunks}</pre>`;
}

export function replyView(reply: Reply): Html {
  return html`<div class="reply">${reply.map((block) => {
    if (block.kind === 'text') return html`<p>${parts(block.parts)}</p>`;
    return block.language === 'diff' ? diffText(block.text) : preformatted(block.text);
  })}</div>`;
}

/** The log puts backticks around code, and the code may have its own. Nothing tells the two apart, so all are shown. */
function loggedLine(line: string): Part[] {
  return line.split(/((?<![^\s(])`.+?`(?![^\s.,:;?)]))/).map((piece, i) => (i % 2 === 1 ? inline(piece) : piece));
}

/** Sets apart the code in a reply as the log holds it, which is as `plainText` wrote it. */
export function loggedReply(logged: string): Reply {
  const runs = logged.split(/((?<=^|\n) {4}[^\n]*(?:\n {4}[^\n]*)*)/);
  return runs.flatMap((run, i): Reply => {
    if (i % 2 === 1) {
      const code = run.slice(4).replaceAll('\n    ', '\n');
      const isDiff = /^[-+] /m.test(code) && code.split('\n').every((line) => /^([-+ ]( |$)|@@ |$)/.test(line));
      return [codeBlock(code, isDiff ? 'diff' : '')];
    }
    // The line breaks next to a block of code belong to neither side.
    const lines = run.split('\n').slice(i > 0 ? 1 : 0, i < runs.length - 1 ? -1 : undefined);
    return lines.map((line) => text(...loggedLine(line)));
  });
}
