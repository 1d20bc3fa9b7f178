/** The clusters of what past classes changed. */
import { Hono } from 'hono';
import { html } from 'hono/html';
import { InputError } from '../../../core/common/index.js';
import { type Cluster, type Count, listProblems } from '../../../core/course/index.js';
import { problemPath } from '../links.js';
import type { Env } from '../site.js';
import { chart, legend, swatch } from '../views/charts.js';
import { viewSwitch } from '../views/class.js';
import { diffText } from '../views/code.js';
import { problemSelect, queryOf } from '../views/form.js';
import { card, emptyState, page, titleBar } from '../views/layout.js';
import { type Html, maskMarks, plural, sentence } from '../views/text.js';

/** The style sheet's `--hue-N`. */
const HUES = 10;
const LISTED = 4;
/** More than these would hide each other, and make the page heavy. */
const MAX_POINTS = 3000;

const hueOf = ({ id }: Cluster): string => `hue-${(id - 1) % HUES}`;
const titleOf = ({ summary }: Cluster): string => summary.charAt(0).toUpperCase() + summary.slice(1);

function plot(clusters: readonly Cluster[]): Html {
  const edits = clusters.reduce((sum, { size }) => sum + size, 0);
  const every = Math.ceil(edits / MAX_POINTS);
  const drawn = clusters.map((cluster) => ({
    id: cluster.id,
    summary: titleOf(cluster),
    hue: hueOf(cluster),
    points: cluster.points.filter((_, i) => i % every === 0),
  }));
  const keys = drawn.map(({ id, summary, hue }) => ({
    name: html`<a href="#cluster-${id}">${summary}</a>`,
    colour: hue,
  }));
  return card(
    `${plural(edits, 'edit')} in ${plural(clusters.length, 'cluster')}`,
    `Each dot is a past edit that passed more tests${every > 1 ? `; one in ${every} is drawn` : ''}. Similar edits lie close together.`,
    html`${chart('A map of the clusters, which are described below.', { kind: 'clusters', clusters: drawn })}${legend(keys)}`,
  );
}

function tally(counts: readonly Count[], show: (name: string) => Html | string): Html {
  const rest = counts.length > LISTED && ` and ${counts.length - LISTED} more`;
  return html`${counts.slice(0, LISTED).map(({ name, edits }, i) => html`${i > 0 && ', '}${show(name)} (${edits})`)}${rest}`;
}

function clusterView(cluster: Cluster, base: string): Html {
  const examples = cluster.examples.map(
    ({ problem, maskBefore, maskAfter, diff }) =>
      html`<div class="tags spaced"><small>${problem}</small> ${maskMarks(maskBefore)} → ${maskMarks(maskAfter)}</div>${diffText(diff)}`,
  );
  return html`<section class="card" id="cluster-${cluster.id}">
    <h2>${swatch(hueOf(cluster))} ${titleOf(cluster)}</h2>
    <p class="hint">${plural(cluster.size, 'edit')} by ${plural(cluster.students, 'student')}</p>
    ${cluster.description && html`<p><span class="muted">Model-written:</span> ${cluster.description}</p>`}
    <p><span class="muted">Mistakes:</span> ${tally(cluster.mistakes, (name) => name)}</p>
    <p><span class="muted">Problems:</span> ${tally(cluster.problems, (id) => html`<a href="${problemPath(base, id)}">${id}</a>`)}</p>
    ${examples}
  </section>`;
}

function report(clusters: readonly Cluster[], base: string): Html {
  if (clusters.length === 0) {
    return emptyState('No mistakes to show', 'No edit in the history passed more tests than the attempt before it.');
  }
  return html`${plot(clusters)}<div class="columns">${clusters.map((cluster) => clusterView(cluster, base))}</div>`;
}

/** A course with no edit model is no fault of the visitor's. */
function unavailable(error: unknown): Html {
  if (error instanceof InputError) return emptyState('No mistakes to show', sentence(error.message));
  throw error;
}

export const pastMistakesPages = new Hono<Env>().get('/', async (c) => {
  const { site, store, base } = c.var;
  const { problem = null } = queryOf(c);
  const body = await site.reports.run(store, 'mistakes', { problem }).then((found) => report(found, base), unavailable);
  const choice = html`<form class="fields">${problemSelect(listProblems(store), queryOf(c))}<button>Show</button></form>`;
  return page(
    c,
    { title: 'Common mistakes', tab: 'Mistakes', charts: true },
    html`${viewSwitch(base, 'past', queryOf(c).problem)}
      ${titleBar('Common mistakes', 'What past students changed to pass more tests, from the imported history.', choice)}
      <div id="report" data-live>${body}</div>`,
  );
});
