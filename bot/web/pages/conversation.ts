import { Hono } from 'hono';
import { html } from 'hono/html';
import { gained } from '../../../core/problem/index.js';
import { type Comparer, type ConversationTurn, conversationPage, type Turn } from '../../../core/reports/index.js';
import { problemPath, submissionPath } from '../links.js';
import type { Env, Visit } from '../site.js';
import { diffBetween, fileHeading, listing, listings } from '../views/code.js';
import { page, pager, titleBar, withQuery } from '../views/layout.js';
import { replayView } from '../views/replay.js';
import { channelName, type Html, maskMarks, plural, studentName, time } from '../views/text.js';
import { toldView } from '../views/told.js';

const PAGE_SIZE = 10;
/** Replies to one submission. Seeing a hint again is free, so there may be any number, but those in a row are folded. */
const MAX_TOLD = 400;

/** What changed in each file. One that is new, or too changed for a diff, is shown whole. */
function codeView({ files }: Turn, before: Turn | undefined): Html {
  if (!before) return listings(files);
  const whole = html`<details><summary>The whole program</summary>${listings(files)}</details>`;
  const changes = files.flatMap(({ name, text }, at) => {
    const was = (at === 0 ? before.files[0] : before.files.find((file) => file.name === name))?.text;
    return was === text ? [] : [{ name, text, diff: was === undefined ? undefined : diffBetween(was, text) }];
  });
  const gone = before.files.slice(1).filter(({ name }) => !files.some((file) => file.name === name));
  if (changes.length + gone.length === 0) return html`<p class="muted">The same program again.</p>${whole}`;
  if (files.length === 1 && gone.length === 0 && !changes[0]?.diff) return listings(files);
  return html`${changes.map(({ name, text, diff }) => html`${files.length > 1 && fileHeading(name)}${diff ?? listing(text)}`)}
    ${gone.map(({ name }) => html`<p class="muted"><code>${name}</code> is no longer used.</p>`)}${whole}`;
}

function verdict(turn: Turn, before: Turn | undefined, comparer: Comparer): Html {
  if (!turn.graded) return html`<span class="tag">not run</span>`;
  if (turn.outcome === 'language') return html`<span class="tag bad">in another language</span>`;
  const comparable = before?.graded && before.outcome !== 'language';
  const [was, now] = (comparable && comparer.shared(before, turn)) || [null, null];
  const [won, lost] = [gained(was, now), gained(now, was)];
  return html`${maskMarks(turn.mask)}
    ${won.length > 0 && html`<span class="tag good">${plural(won.length, 'test')} gained</span>`}
    ${lost.length > 0 && html`<span class="tag bad">${plural(lost.length, 'test')} lost</span>`}`;
}

function callNote({ var: { base, zone } }: Visit, { ticketId, calledAt, claimedBy }: Turn): Html | false {
  const claim = claimedBy === null ? 'Nobody has claimed the call.' : `${claimedBy} claimed the call.`;
  return (
    calledAt !== null &&
    html`<p class="note"><a href="${base}/calls/${ticketId}">Asked for a TA</a> on ${time(calledAt, zone)}. ${claim}</p>`
  );
}

function turnView(c: Visit, place: number, turn: ConversationTurn, before: Turn | undefined, comparer: Comparer): Html {
  const { base, zone, channels } = c.var;
  return html`<li class="card" id="submission-${turn.id}">
    <div class="tags">
      <h2>Submission ${place}</h2> ${verdict(turn, before, comparer)}
      <small class="muted end">${time(turn.submittedAt, zone)}, in ${channelName(channels, turn.channel)}</small>
      <a href="${withQuery(`${base}/notes/new`, { submission: turn.id })}">Write a note</a>
    </div>
    <div class="columns">
      <div>${codeView(turn, before)}</div>
      <div>${toldView(c, turn)} ${callNote(c, turn)}</div>
    </div>
    ${turn.replay && replayView(turn.replay, turn.replay.code, turn.replay.file)}
  </li>`;
}

/** Any of a conversation's submissions names it, and the page of it that holds that one. */
export const conversationPages = new Hono<Env>().get('/:submission{\\d{1,15}}', (c) => {
  const { store, base, zone } = c.var;
  const found = conversationPage(store, Number(c.req.param('submission')), PAGE_SIZE, MAX_TOLD);
  if (!found) return c.notFound();
  const { thread, total, first, earlier, turns, laterId, comparer } = found;
  const linkTo = (id: number | undefined) => id !== undefined && submissionPath(base, id);
  return page(
    c,
    { title: `${thread.displayName ?? thread.student} on ${thread.problem}`, tab: 'Hint log' },
    html`${titleBar(
      html`${studentName(thread)} on <a href="${problemPath(base, thread.problem)}">${thread.problem}</a>`,
      `${plural(total, 'submission')}, oldest first, with the exact text shown. Times are in ${zone}.`,
      html`<div class="actions"><a class="button" href="${base}/vetoes">Vetoes</a>
        <a class="button" href="${withQuery(`${base}/log`, { student: thread.student })}">All their hints</a></div>`,
    )}
      ${pager(['Earlier', linkTo(earlier?.id)])}
      <ol class="timeline">${turns.map((turn, i) => turnView(c, first + i + 1, turn, turns[i - 1] ?? earlier, comparer))}</ol>
      ${pager(['Later', linkTo(laterId)])}`,
  );
});
