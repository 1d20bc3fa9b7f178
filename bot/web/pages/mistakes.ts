/** What the present class is stuck on, and one group of it. */

import { Hono } from 'hono';
import { html } from 'hono/html';
import { InputError } from '../../../core/common/index.js';
import { listProblems } from '../../../core/course/index.js';
import {
  CLASS_PERIODS,
  type ClassGroup,
  DEFAULT_CLASS_PERIOD,
  exampleFor,
  needsStaff,
  readClassQuery,
} from '../../../core/reports/index.js';
import { listNotes } from '../../../core/tutor/index.js';
import type { Env, Visit } from '../site.js';
import {
  type Context,
  groupActions,
  groupFacts,
  groupList,
  lecturePath,
  trendView,
  viewSwitch,
} from '../views/class.js';
import { faultNote, hidden, input, problemSelect, queryOf, type Typed, withFault } from '../views/form.js';
import { card, emptyState, page, pager, titleBar, withQuery } from '../views/layout.js';
import { excerptView } from '../views/specimen.js';
import { type Html, maskMarks, plural, studentName, time } from '../views/text.js';
import { examplePages } from './examples.js';
import { pastMistakesPages } from './past-mistakes.js';

/** Groups of each list at first, and at most. Choosing a problem shows the rest. */
const LISTED = 10;
const MAX_LISTED = 200;

/** Throws `InputError`. */
async function contextOf(c: Visit): Promise<Context> {
  const { site, store, base } = c.var;
  const { problem, period, from, to } = queryOf(c);
  const query = readClassQuery(store, { problems: problem ? [problem] : [], period, from, to }, site.now());
  const report = await site.reports.run(store, 'class', query);
  return { base, period: { period, from, to }, report, notes: listNotes(store, null) };
}

/** The field that a refused query is at fault in: the first that cannot be read together with those before it. */
function faultyField(c: Visit): string | undefined {
  const { problem, from, to } = queryOf(c);
  const problems = problem ? [problem] : [];
  const queries = { problem: { problems }, from: { from }, to: { from, to } };
  return Object.entries(queries).find(([, query]) => {
    try {
      readClassQuery(c.var.store, query, c.var.site.now());
      return false;
    } catch {
      return true;
    }
  })?.[0];
}

function filters(c: Visit, typed: Typed): Html {
  const { store, base } = c.var;
  const { problem, from, to } = typed;
  const hasDates = from !== undefined || to !== undefined;
  const current = hasDates ? null : (typed.period ?? DEFAULT_CLASS_PERIOD);
  const kept = (...names: string[]) => names.map((name) => typed[name] && hidden(name, typed[name]));
  const periods = Object.entries(CLASS_PERIODS).map(
    ([period, label]) =>
      html`<a class="button ${period === current && 'primary'}" aria-current="${String(period === current)}"
        href="${withQuery(`${base}/mistakes`, { problem, period })}">${label}</a>`,
  );
  return html`<div class="card class-filters">
    <nav class="actions" aria-label="Period">${periods}</nav>
    <form class="fields">${problemSelect(listProblems(store), typed)}${kept('period', 'from', 'to')}<button>Show</button></form>
    <details ${hasDates && 'open'}><summary>Choose dates</summary>
      <form class="fields">
        ${input('From', 'from', typed, { example: 'Tuesday 6pm' })} ${input('To', 'to', typed, { example: 'now' })}
        ${kept('problem')}<button>Show these dates</button>
      </form>
    </details>
  </div>`;
}

function section(c: Visit, context: Context, id: string, groups: ClassGroup[]): Html {
  const { more, ...typed } = queryOf(c);
  const limit = more === id ? MAX_LISTED : LISTED;
  const rest = groups.length - limit;
  const further = `${withQuery(`${context.base}/mistakes`, { ...typed, more: id })}#${id}`;
  const ending =
    more === id
      ? html`<p class="muted">And ${plural(rest, 'more group')}. Choose a problem to see them.</p>`
      : pager([`Show ${plural(rest, 'more group')}`, further]);
  return html`<div id="${id}">${groupList(context, groups.slice(0, limit))}${rest > 0 && ending}</div>`;
}

function lists(c: Visit, context: Context): Html {
  const { period, students, submissions, groups } = context.report;
  const counts = `${period}: ${plural(students, 'student')} had ${plural(submissions, 'program')} run.`;
  if (groups.length === 0) return emptyState('Nobody was stuck', `${counts} Choose a longer period to see more.`);
  const [mistakes, needs] = [groups.filter((group) => !needsStaff(group)), groups.filter(needsStaff)];
  const jump = needs.length > 0 && html`<a href="#needs">${plural(needs.length, 'group')} for staff below</a>.`;
  const why = 'Programs that got no checked hint, hints rated unhelpful, and questions that Rung did not understand.';
  return html`${mistakes.length > 0 && card('Mistakes', html`${counts} ${jump}`, section(c, context, 'mistakes', mistakes))}
    ${needs.length > 0 && card('Where staff are needed', why, section(c, context, 'needs', needs))}`;
}

async function classPage(c: Visit) {
  const { base, zone } = c.var;
  const { typed, body } = await contextOf(c).then(
    (context) => ({ typed: queryOf(c), body: lists(c, context) }),
    (error) => {
      if (!(error instanceof InputError)) throw error;
      c.status(400);
      const field = faultyField(c);
      return { typed: withFault(queryOf(c), field, error.message), body: !field && faultNote(error.message) };
    },
  );
  const about = `Requests in chat, grouped by what is wrong. A student counts once in a group. Times are in ${zone}.`;
  return page(
    c,
    { title: 'What the class is stuck on', tab: 'Mistakes' },
    html`${viewSwitch(base, 'class', queryOf(c).problem)} ${titleBar('What the class is stuck on', about)}
      ${filters(c, typed)} <div id="report" data-live>${body}</div>`,
  );
}

function members({ var: { store, base, zone } }: Visit, { examples, questions }: ClassGroup): Html {
  const cards = examples
    .flatMap((id) => exampleFor(store, id) ?? [])
    .map(
      (example) => html`<section class="card">
        <div class="tags"><h2>${studentName(example.thread)}</h2> ${maskMarks(example.mask)}
          <small class="muted end">${time(example.at, zone)}</small></div>
        ${excerptView(example)}
        <div class="actions"><a href="${base}/mistakes/examples/${example.id}">Open in full</a>
          <a href="${lecturePath(base, example.id, examples)}">Lecture view</a></div>
      </section>`,
    );
  const asked = html`<ul class="divided">${questions.map((words) => html`<li><bdi>${words}</bdi></li>`)}</ul>`;
  return questions.length > 0
    ? card('What they wrote', 'The hint log has each with its reply.', asked)
    : html`<div class="columns">${cards}</div>`;
}

async function groupPage(c: Visit) {
  const { problem, group: key } = queryOf(c);
  if (!problem || !key) return c.redirect(`${c.var.base}/mistakes`);
  const context = await contextOf(c);
  const { base, period, report } = context;
  const back = html`<p><a href="${withQuery(`${base}/mistakes`, period)}">All groups</a></p>`;
  const group = report.groups.find((each) => each.key === key);
  if (!group) {
    const advice = 'Its requests are outside the period, or have been erased.';
    return page(
      c,
      { title: 'An empty group', tab: 'Mistakes' },
      html`${back}${emptyState('Nobody is in this group', advice)}`,
    );
  }
  const shown = group.examples.length + group.questions.length;
  return page(
    c,
    { title: group.summary, tab: 'Mistakes' },
    html`${back}
      ${titleBar(group.summary, html`${report.period}: ${plural(group.students, 'student')} · ${groupFacts(context, group)}`, groupActions(base, group))}
      ${trendView(group, report)}
      <p class="muted">The latest of each student${shown < group.students && `, for the last ${shown} of them`}.</p>
      ${members(c, group)}`,
  );
}

export const mistakesPages = new Hono<Env>()
  .get('/', classPage)
  .get('/group', groupPage)
  .route('/past', pastMistakesPages)
  .route('/', examplePages);
