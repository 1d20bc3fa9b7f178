import { Hono } from 'hono';
import { html } from 'hono/html';
import type { Replay } from '../../../core/hints/index.js';
import { gained } from '../../../core/problem/index.js';
import { type Comparer, conversationPage, type Told, type Turn } from '../../../core/reports/index.js';
import { problemPath, submissionPath } from '../links.js';
import type { Env, Visit } from '../site.js';
import { diffBetween, fileHeading, listing, listings, loggedReply, replyView } from '../views/code.js';
import { page, pager, titleBar, withQuery } from '../views/layout.js';
import { replayView } from '../views/replay.js';
import { channelName, type Html, maskMarks, plural, ratingTag, rungTag, studentName, time } from '../views/text.js';

const PAGE_SIZE = 10;
/** Shown for one submission. Seeing a hint again is free, so there may be any number. */
const MAX_TOLD = 40;

function toldView(told: Told, zone: string): Html {
  const reply = replyView(loggedReply(told.text));
  const folded = { mask: 'Test results, sent ahead of the answer', again: 'Seen before', new: null, refusal: null }[
    told.kind
  ];
  return html`<div class="told ${told.level}" id="hint-${told.id}">
    <div class="tags">${rungTag(told.level)} ${ratingTag(told.helpful)} <small class="muted">${time(told.deliveredAt, zone)}</small></div>
    ${told.question !== null && html`<p class="note">They wrote: ${told.question}</p>`}
    ${folded ? html`<details><summary>${folded}</summary>${reply}</details>` : reply}
  </div>`;
}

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

function turnView(
  { var: { zone, channels } }: Visit,
  place: number,
  turn: Turn & { told: Told[]; replay: (Replay & { code: string; file: string | undefined }) | undefined },
  before: Turn | undefined,
  comparer: Comparer,
): Html {
  const { told } = turn;
  const claim = turn.claimedBy === null ? 'Nobody has claimed the call.' : `${turn.claimedBy} claimed the call.`;
  return html`<li class="card" id="submission-${turn.id}">
    <div class="tags">
      <h2>Submission ${place}</h2> ${verdict(turn, before, comparer)}
      <small class="muted end">${time(turn.submittedAt, zone)}, in ${channelName(channels, turn.channel)}</small>
    </div>
    <div class="columns">
      <div>${codeView(turn, before)}</div>
      <div>
        ${told.slice(0, MAX_TOLD).map((each) => toldView(each, zone))}
        ${told.length === 0 && html`<p class="muted">No hint was delivered.</p>`}
        ${told.length > MAX_TOLD && html`<p class="muted">The later ones are in the hint log.</p>`}
        ${turn.calledAt !== null && html`<p class="note">Asked for a TA on ${time(turn.calledAt, zone)}. ${claim}</p>`}
      </div>
    </div>
    ${turn.replay && replayView(turn.replay, turn.replay.code, turn.replay.file)}
  </li>`;
}

/** Any of a conversation's submissions names it, and the page of it that holds that one. */
export const conversationPages = new Hono<Env>().get('/:submission{\\d{1,15}}', (c) => {
  const { store, base, zone } = c.var;
  const found = conversationPage(store, Number(c.req.param('submission')), PAGE_SIZE, MAX_TOLD + 1);
  if (!found) return c.notFound();
  const { thread, total, first, earlier, turns, laterId, comparer } = found;
  const linkTo = (id: number | undefined) => id !== undefined && submissionPath(base, id);
  return page(
    c,
    { title: `${thread.displayName ?? thread.student} on ${thread.problem}`, tab: 'Hint log' },
    html`${titleBar(
      html`${studentName(thread)} on <a href="${problemPath(base, thread.problem)}">${thread.problem}</a>`,
      `${plural(total, 'submission')}, oldest first, with the exact text shown. Times are in ${zone}.`,
      html`<a class="button" href="${withQuery(`${base}/log`, { student: thread.student })}">All their hints</a>`,
    )}
      ${pager(['Earlier', linkTo(earlier?.id)])}
      <ol class="timeline">${turns.map((turn, i) => turnView(c, first + i + 1, turn, turns[i - 1] ?? earlier, comparer))}</ol>
      ${pager(['Later', linkTo(laterId)])}`,
  );
});
