/** Bars are drawn here, in SVG. A chart with axes is drawn in the browser, by static/charts.js. */
import { html } from 'hono/html';
import { type Html, number } from './text.js';

export interface Segment {
  name: string;
  /** The name of one of the style sheet's colours. */
  colour: string;
  count: number;
}

export interface Bar {
  label: Html | string;
  segments: Segment[];
  /** The count that would fill the bar. */
  whole: number;
  amount: Html | string;
}

export function bar(segments: readonly Segment[], whole: number): Html {
  const shown = segments.filter(({ count }) => count > 0);
  const starts = shown.map((_, i) => shown.slice(0, i).reduce((sum, { count }) => sum + count, 0));
  const described = ({ name, count }: Segment) => `${name}: ${number(count)}`;
  return html`<svg class="bar" viewBox="0 0 ${whole || 1} 1" preserveAspectRatio="none" role="img"
    aria-label="${shown.map(described).join(', ') || 'none'}">${shown.map(
      (segment, i) =>
        html`<rect x="${starts[i]}" width="${segment.count}" height="1" fill="var(--${segment.colour})"><title>${described(segment)}</title></rect>`,
    )}</svg>`;
}

export function bars(rows: readonly Bar[]): Html {
  return html`<div class="bars">${rows.map(
    ({ label, segments, whole, amount }) =>
      html`<span>${label}</span>${bar(segments, whole)}<span class="amount">${amount}</span>`,
  )}</div>`;
}

export function swatch(colour: string): Html {
  return html`<svg class="swatch" width="10" height="10" aria-hidden="true"><circle cx="5" cy="5" r="5" fill="var(--${colour})"/></svg>`;
}

export function legend(entries: readonly { name: Html | string; colour: string }[]): Html {
  return html`<ul class="legend">${entries.map(({ name, colour }) => html`<li>${swatch(colour)}${name}</li>`)}</ul>`;
}

type Chart =
  | { kind: 'columns'; labels: string[]; series: { name: string; values: number[] }[] }
  | { kind: 'clusters'; clusters: { id: number; summary: string; hue: string; points: object[] }[] };

export function chart(label: string, data: Chart): Html {
  return html`<div class="chart chart-${data.kind}"><canvas role="img" aria-label="${label}" data-chart="${JSON.stringify(data)}"></canvas></div>`;
}

export function figures(entries: [label: string, value: string, detail: string][]): Html {
  return html`<dl class="figures">${entries.map(
    ([label, value, detail]) =>
      html`<div class="card"><dt>${label}</dt><dd>${value}<small>${detail}</small></dd></div>`,
  )}</dl>`;
}
