import { html } from 'hono/html';
import { isHinted, type Ladder, OUTCOMES } from '../../../core/hints/index.js';
import { type CutShort, type Rehearsed, type Run, rehearsalOf } from '../../../core/reports/index.js';
import type { Visit } from '../site.js';
import { bar, legend } from './charts.js';

import { hidden, queryOf, select } from './form.js';
import { ladderSummary, ladderView, OUTCOME_LOOKS } from './ladder.js';
import { card, emptyState, pager, progressBar, withQuery } from './layout.js';
import { type Html, number, percent, plural, sentence } from './text.js';

const PAGE_SIZE = 20;
export const BATCHES = [20, 100, 500] as const;

const CAUSES: Record<CutShort['cause'], string> = {
  stopped: 'it was stopped',
  restart: 'Rung was restarted',
  changed: 'the problem or its history changed',
  fault: 'Rung failed on a program. The cause is in the log of `rung serve`',
};

/** Nothing once an import has taken away the results that it speaks of. */
function cutShortNote(cut: CutShort | undefined, results: number): Html | false {
  if (!cut || (results < cut.done && cut.cause !== 'changed')) return false;
  return html`<p class="note ${cut.cause === 'fault' && 'bad'}"><strong>The last rehearsal was cut short</strong>
    after ${cut.done} of ${plural(cut.total, 'program')}, because ${sentence(CAUSES[cut.cause])}.</p>`;
}

/** What is asked before the results are cleared. */
export function clearingCard(c: Visit): Html {
  const { store, stored, path } = c.var;
  const count = rehearsalOf(store, stored.problemId).outcomes().length;
  return html`<form class="card narrow" method="post" action="${path}/rehearsal/clear">
    <h1>Clear the rehearsal?</h1>
    <p>This deletes the results of ${plural(count, 'program')} on <code>${stored.problem.id}</code>. Only rehearsing them again brings them back.</p>
    ${hidden('confirm', 'yes')}
    <div class="actions"><button class="primary">Yes, clear them</button> <a class="spaced" href="${path}#rehearsal">Keep them</a></div>
  </form>`;
}

function running(run: Run, path: string): Html {
  return html`<form class="actions" method="post" action="${path}/rehearsal/stop">
    ${progressBar('Rehearsal', run)}
    <span role="status">${run.state === 'stopping' ? 'Stopping after this one' : `${run.done} of ${run.total} done`}</span>
    <button id="stop">Stop</button>
  </form>`;
}

function controls(path: string, done: number, left: number): Html {
  const counts = [...new Set(BATCHES.map((batch) => Math.min(batch, left)))];
  const options = counts.map((count) => [String(count), count === left ? `All ${count}` : String(count)] as const);
  return html`<form class="actions batch" method="post" action="${path}/rehearsal">
    ${left > 0 && html`${select('Programs', 'count', options, {})}<button class="primary">${done > 0 ? 'Rehearse more' : 'Rehearse'}</button>`}
    ${done > 0 && html`<a class="button" href="${path}/rehearsal/clear">Clear the results…</a>`}
  </form>`;
}

function coverage(results: Pick<Ladder, 'outcome' | 'seconds'>[], wrong: number, path: string): Html {
  const segments = OUTCOMES.map((outcome) => ({
    ...OUTCOME_LOOKS[outcome],
    outcome,
    count: results.filter((result) => result.outcome === outcome).length,
  }));
  const hinted = results.filter(({ outcome }) => isHinted(outcome)).length;
  const median = results[Math.floor((results.length - 1) / 2)]?.seconds ?? 0;
  const keys = segments
    .filter(({ count }) => count > 0)
    .map(({ name, colour, outcome, count }) => ({
      name: html`<a href="${withQuery(path, { outcome })}#rehearsal">${name}</a>: ${number(count)}`,
      colour,
    }));
  return html`<p class="spaced"><strong>${percent(hinted, results.length)} got a checked hint.</strong>
      ${number(results.length)} of ${plural(wrong, 'wrong program')} rehearsed; the median took ${median.toFixed(1)} s.</p>
    ${bar(segments, results.length)}${legend(keys)}`;
}

function trialView({ position, code, student, ladder }: Rehearsed): Html {
  return html`<details>
    <summary><span>Attempt ${position + 1}</span> ${ladderSummary(ladder)}</summary>
    ${student === null && html`<p class="note">Its author is not known, so none of their history could be left out.</p>`}
    ${ladderView(ladder, code)}
  </details>`;
}

function trials(c: Visit, problemId: number, path: string): Html {
  const query = queryOf(c);
  const outcome = OUTCOMES.find((each) => each === query.outcome);
  const offset = /^\d{1,9}$/.test(query.skip ?? '') ? Number(query.skip) : 0;
  const found = rehearsalOf(c.var.store, problemId).trials(outcome ?? null, PAGE_SIZE + 1, offset);
  const linkTo = (skip: number) => `${withQuery(path, { outcome, skip: Math.max(0, skip) })}#rehearsal`;
  return html`<div class="divided">${found.slice(0, PAGE_SIZE).map(trialView)}</div>
    ${pager(
      ['Previous', offset > 0 && linkTo(offset - PAGE_SIZE)],
      ['Every outcome', outcome && `${path}#rehearsal`],
      ['Next', found.length > PAGE_SIZE && linkTo(offset + PAGE_SIZE)],
    )}`;
}

export function rehearsalCard(c: Visit): Html {
  const { store, site, stored, path } = c.var;
  const { problemId } = stored;
  const rehearsal = rehearsalOf(store, problemId);
  const [wrong, results] = [rehearsal.countWrong(), rehearsal.outcomes()];
  const run = site.searches.runOf(problemId);
  const none = rehearsal.isPending()
    ? emptyState('Past programs are being graded', 'Come back when that is done.')
    : emptyState(
        'No past wrong programs',
        sentence('An instructor can upload a past term under Problems, or bring it in with `rung import`.'),
      );
  const state =
    wrong === 0
      ? none
      : html`${!run && cutShortNote(rehearsal.cutShort(), results.length)}
        ${run ? running(run, path) : controls(path, results.length, wrong - results.length)}
        ${results.length > 0 && coverage(results, wrong, path)}`;
  return html`<div id="rehearsal">${card(
    'Rehearsal',
    'What past students would have been told, each with their own history left out. It runs in the background, one program at a time.',
    html`<div id="coverage" data-live="always">${state}</div><div id="trials" data-live>${trials(c, problemId, path)}</div>`,
  )}</div>`;
}
