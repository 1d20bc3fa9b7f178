import { Hono } from 'hono';
import { html } from 'hono/html';
import { listProblems } from '../../../core/course/index.js';
import type { Overview } from '../../../core/reports/index.js';
import { problemIdOf, readChoice } from '../../../core/tutor/index.js';
import type { Env, Visit } from '../site.js';
import { type Option, problemSelect, queryOf, select } from '../views/form.js';
import { emptyState, page, titleBar } from '../views/layout.js';
import * as cards from '../views/overview.js';
import type { Html } from '../views/text.js';

const PERIODS: Option[] = [
  ['1', 'Today'],
  ['7', 'Last 7 days'],
  ['14', 'Last 14 days'],
  ['30', 'Last 30 days'],
  ['90', 'Last 90 days'],
  ['all', 'All time'],
];
const DEFAULT_PERIOD = '14';
/** Within this, a page that is reloaded asks for the very report that is still being made. */
const NOW_STEP_MS = 60_000;

function figures({ var: { store, base, zone } }: Visit, overview: Overview): Html {
  if (overview.submissions === 0 && Object.values(overview.ratings).every(({ hints }) => hints === 0)) {
    return emptyState(
      'No programs were run in this period',
      html`Choose a longer one, or see what students would be told: <a href="${base}/problems">pick a problem</a>, then paste a program or rehearse.`,
    );
  }
  return html`${cards.headline(overview)} ${cards.hintsCard(overview, zone)}
    <div class="columns">
      ${cards.unstuckCard(overview)} ${cards.sequelsCard(overview)}
      ${cards.ratingsCard(overview)} ${cards.unhintedCard(overview, listProblems(store), base)}
    </div>`;
}

/** Who is stuck or waiting does not depend on the period, so they are listed even if it is empty. */
function report(c: Visit, overview: Overview): Html {
  const { base, zone } = c.var;
  const { submissions, stuck, calls } = overview;
  return html`${figures(c, overview)} ${(submissions > 0 || stuck.length > 0) && cards.stuckCard(overview, base, zone)}
    ${calls.length > 0 && cards.callsCard(overview, base, zone)}`;
}

export const overviewPages = new Hono<Env>().get('/', async (c) => {
  const { site, desk, store, zone } = c.var;
  const { period = DEFAULT_PERIOD, problem } = queryOf(c);
  const days = readChoice(
    PERIODS.map(([value]) => value),
    period,
  );
  const overview = await site.reports.run(store, 'overview', {
    days: days === 'all' ? null : Number(days),
    problemId: problemIdOf(desk, problem),
    zone,
    now: site.now() - (site.now() % NOW_STEP_MS),
  });
  const choices = html`<form class="fields">
    ${problemSelect(listProblems(store), { problem })} ${select('Period', 'period', PERIODS, { period })}
    <button>Show</button>
  </form>`;
  return page(
    c,
    { title: 'Overview', tab: 'Overview', charts: true },
    html`${titleBar('Overview', `How the hints are being used. Times are in ${zone}.`, choices)}
      <div id="report" data-live>${report(c, overview)}</div>`,
  );
});
