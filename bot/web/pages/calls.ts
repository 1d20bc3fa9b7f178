/** The lists of calls for a TA, each call's page, and what staff do there. */

import { Hono } from 'hono';
import { html } from 'hono/html';
import { HOUR_MS } from '../../../core/hints/index.js';
import {
  answerCall,
  CALL_STEPS,
  findCall,
  hasStaffChannel,
  listCalls,
  moveCall,
  readChoice,
  setWebCalls,
  type TicketState,
  webCallsUntil,
} from '../../../core/tutor/index.js';
import { attempt } from '../attempt.js';
import { callPath } from '../links.js';
import type { Env, Visit } from '../site.js';
import { callView, type Draft, deliveryTag, staffName } from '../views/call.js';
import { faultNote, queryOf, select } from '../views/form.js';
import { card, emptyState, page, pager, table, titleBar, withQuery } from '../views/layout.js';
import { duration, type Html, number, studentName, time } from '../views/text.js';

const PAGE_SIZES: Record<TicketState, number> = { waiting: 100, claimed: 50, done: 20 };
/** For how long the web pages can be set to take calls. */
const SHIFTS = { '2': '2 hours', '12': '12 hours', '168': 'A week', '2880': 'A term (120 days)' };

type Listed = ReturnType<typeof listCalls>['calls'][number];

const LISTS: Record<TicketState, { title: string; hint: string; headings: string[] }> = {
  waiting: { title: 'Waiting', hint: 'The oldest first.', headings: ['Waiting for', 'They wrote'] },
  claimed: { title: 'Claimed', hint: 'Not yet marked done.', headings: ['Asked', 'Claimed by', 'Answer'] },
  done: { title: 'Done', hint: 'The latest first.', headings: ['Done', 'By', 'Answer'] },
};

function cellsOf({ var: { desk, zone } }: Visit, { ticket, words, answer }: Listed): (Html | string)[] {
  const age = duration(desk.now() - ticket.openedAt);
  const answered = answer ? deliveryTag(desk, answer) : html`<span class="muted">none</span>`;
  if (ticket.doneAt !== null) return [time(ticket.doneAt, zone), staffName(desk, ticket.doneBy ?? ''), answered];
  if (ticket.claimedBy !== null) return [`${age} ago`, staffName(desk, ticket.claimedBy), answered];
  return [
    html`<strong>${age}</strong> ${ticket.postedAt === null && html`<span class="tag bad">never reached the staff channel</span>`}`,
    words ? html`<span class="call-excerpt">${words.text}</span>` : html`<span class="muted">nothing</span>`,
  ];
}

function listCard(c: Visit, state: TicketState): Html {
  const { store, base } = c.var;
  const [query, size] = [queryOf(c), PAGE_SIZES[state]];
  const from = /^\d{1,9}$/.test(query[state] ?? '') ? Number(query[state]) : 0;
  const { total, calls } = listCalls(store, state, size, from);
  const { title, hint, headings } = LISTS[state];
  if (total === 0)
    return state === 'waiting'
      ? emptyState('Nobody is waiting', 'A call appears here when a student asks for a TA.')
      : html``;
  const rows = calls.map((call) => [
    html`<a href="${callPath(base, call.ticket.id)}">${studentName(call.ticket)}</a>`,
    call.ticket.problem,
    ...cellsOf(c, call),
  ]);
  const linkTo = (offset: number) => withQuery(`${base}/calls`, { ...query, [state]: offset || undefined });
  return card(
    `${title} (${number(total)})`,
    hint,
    html`${table(['Student', 'Problem', ...headings], rows)}
      ${pager(['Previous', from > 0 && linkTo(Math.max(0, from - size))], ['Next', from + size < total && linkTo(from + size)])}`,
  );
}

function takingCard({ var: { store, desk, base, zone } }: Visit, fault: string | undefined): Html {
  const until = webCallsUntil(store, desk.now());
  const channel = hasStaffChannel(store)
    ? 'Calls are posted in the staff channel, and listed here.'
    : html`The course has no staff channel. To get one, type <code>/rung-staff calls here</code> in a private channel.`;
  const taking =
    until === null
      ? 'Without a staff channel, students can call only while you take calls on this page. Nothing alerts you to those, so choose a time for which someone will look.'
      : html`This page takes calls with no staff channel <strong>until ${time(until, zone)}</strong>. Nothing alerts you to those, and students are told so.`;
  return card(
    'How calls reach you',
    channel,
    html`<p>${taking}</p>${faultNote(fault)}
      <form method="post" action="${base}/calls/taking" class="fields call-taking">
        ${select('Take calls on this page for', 'hours', Object.entries(SHIFTS), {})}
        <button>${until === null ? 'Take calls' : 'Change'}</button>
        ${until !== null && html`<button name="stop" value="yes">Stop taking calls</button>`}
      </form>`,
  );
}

function listsPage(c: Visit, fault?: string) {
  return page(
    c,
    { title: 'Calls', tab: 'Calls' },
    html`${titleBar('Calls for a TA', 'Open one to see the code and the diagnosis, and to answer the student privately.')}
      <div id="calls" data-live data-busy>${listCard(c, 'waiting')}${listCard(c, 'claimed')}${listCard(c, 'done')}</div>
      ${takingCard(c, fault)}`,
  );
}

function callPage(c: Visit, draft: Draft = {}) {
  const call = findCall(c.var.store, Number(c.req.param('id')));
  if (!call) return c.notFound();
  return page(c, { title: `Call ${call.ticket.id}`, tab: 'Calls' }, callView(c, call, draft));
}

const field = (value: unknown): string => (typeof value === 'string' ? value : '');

export const callPages = new Hono<Env>()
  .get('/', (c) => listsPage(c))
  .post('/taking', async (c) => {
    const { desk, base } = c.var;
    const { hours, stop } = await c.req.parseBody();
    const until = () => desk.now() + HOUR_MS * Number(readChoice(Object.keys(SHIFTS), field(hours)));
    const { fault } = await attempt(c, () => setWebCalls(desk, stop ? null : until()));
    return fault === undefined ? c.redirect(`${base}/calls`, 303) : listsPage(c, fault);
  })
  .get('/:id{\\d{1,15}}', (c) => callPage(c))
  // Every button sends the box with it, so that a step that is refused loses nothing that was typed.
  .post('/:id{\\d{1,15}}', async (c) => {
    const { desk, base } = c.var;
    const id = Number(c.req.param('id'));
    const body = await c.req.parseBody();
    const text = field(body.text);
    const { value: step, ...refusal } = await attempt(c, () => {
      const step = readChoice(['answer', 'answer-done', ...CALL_STEPS] as const, field(body.step));
      if (step === 'answer' || step === 'answer-done') answerCall(desk, id, text);
      if (step !== 'answer') moveCall(desk, id, step === 'answer-done' ? 'done' : step);
      return step;
    });
    const isKept = refusal.fault !== undefined || (text.trim() !== '' && !step?.startsWith('answer'));
    return isKept ? callPage(c, { text, ...refusal }) : c.redirect(callPath(base, id), 303);
  });
