/** A trace beside its program. It is a plain list, which `static/replay.js` shows one event at a time. */
import { html } from 'hono/html';
import { showControls } from '../../../core/common/index.js';
import type { TraceEvent } from '../../../core/diagnosis/index.js';
import { describeEnding, describeEvent, type Replay } from '../../../core/hints/index.js';
import { fileHeading, listing, preformatted } from './code.js';
import { type Html, number, plural } from './text.js';

function valuesView({ values, changed }: TraceEvent): Html {
  return html`<dl>${Object.entries(values).map(([name, value]) => {
    const look = changed.includes(name) ? 'changed' : '';
    return html`<dt class="${look}">${showControls(name)}</dt><dd class="${look}">${showControls(value)}</dd>`;
  })}</dl>`;
}

function eventView({ trace }: Replay, event: TraceEvent, index: number): Html {
  const { line, within, depth } = event;
  const skipped = event.number - (trace.events[index - 1]?.number ?? 0) - 1;
  const ending = event.number === trace.length && (describeEnding(trace) ?? 'The run ends here.');
  const did = showControls(describeEvent(event).join(', '));
  return html`<li data-at="${line}">
    <p><strong>Line ${line}</strong>${within && html` in <code>${showControls(within)}</code>`}${depth > 1 && `, ${number(depth)} calls deep`}
      <small class="muted">Moment ${number(event.number)} of ${number(trace.length)}${skipped > 0 && `, after ${plural(skipped, 'moment')} not kept`}</small></p>
    <p>${did ? html`<code>${did}</code>` : html`<span class="muted">No value changes.</span>`}</p>
    ${valuesView(event)}
    ${ending && html`<p class="note">${ending}</p>`}
  </li>`;
}

export function replayView(replay: Replay, code: string, file?: string): Html {
  const { events, anchor } = replay.trace;
  const start = Math.max(
    0,
    events.findIndex((event) => event.number === anchor),
  );
  return html`<details class="replay">
    <summary>Step through the run</summary>
    ${replay.input.trim() && html`<p class="muted">The input:</p>${preformatted(replay.input.trimEnd())}`}
    <div class="columns">
      <div>${file !== undefined && fileHeading(file)}${listing(code)}</div>
      <div>
        <div class="stepper" hidden>
          <button type="button" data-by="-1">Back</button>
          <input type="range" aria-label="Moment" max="${events.length - 1}" value="${start}">
          <button type="button" data-by="1">Forward</button>
        </div>
        <ol class="events" aria-live="polite">${events.map((event, index) => eventView(replay, event, index))}</ol>
      </div>
    </div>
  </details>`;
}
