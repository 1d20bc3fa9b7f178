/** What a student was told about one submission, by Rung and by the staff. */
import { html } from 'hono/html';
import { showControls } from '../../../core/common/index.js';
import type { ConversationTurn, Told } from '../../../core/reports/index.js';
import { describeDelivery, type StaffMessage } from '../../../core/tutor/index.js';
import type { Visit } from '../site.js';
import { loggedReply, replyView } from './code.js';
import { type Html, ratingTag, rungTag, time } from './text.js';
import { hintVeto } from './veto.js';

/** One reply, or the same one several times in a row. */
type Run = [Told, ...Told[]];

function runsOf(told: Told[]): Run[] {
  const runs: Run[] = [];
  const lookOf = ({ kind, level, text, question, helpful }: Told) =>
    JSON.stringify([kind, level, text, question, helpful]);
  for (const each of told) {
    const last = runs.at(-1);
    if (last && each.kind === 'again' && lookOf(last[0]) === lookOf(each)) last.push(each);
    else runs.push([each]);
  }
  return runs;
}

/** Each id is inside the fold, since a browser opens a fold to reach a link's target. */
function foldedView(run: Run, zone: string, reply: Html): Html {
  const again = run.length === 1 ? 'Seen before' : `Seen before, and shown again ${run.length} times`;
  return html`<details><summary>${run[0].kind === 'mask' ? 'Test results, sent ahead of the answer' : again}</summary>
    <p class="showings">${run.map(({ id, deliveredAt }) => html`<small id="hint-${id}">${time(deliveredAt, zone)}</small>`)}</p>
    ${reply}
  </details>`;
}

function runView({ var: { base, zone } }: Visit, turn: ConversationTurn, run: Run): Html {
  const [told] = run;
  const reply = replyView(loggedReply(told.text));
  const isFolded = told.kind === 'mask' || told.kind === 'again';
  return html`<div class="told ${told.level}" ${!isFolded && html`id="hint-${told.id}"`}>
    <div class="tags">${rungTag(told.level)} ${ratingTag(told.helpful)}
      <small class="muted">${time(told.deliveredAt, zone)}</small> ${hintVeto(base, turn, told.id)}</div>
    ${told.question !== null && html`<p class="note">They wrote: ${told.question}</p>`}
    ${isFolded ? foldedView(run, zone, reply) : reply}
  </div>`;
}

function messageView({ var: { desk, zone } }: Visit, message: StaffMessage): Html {
  const { id, kind, text, sentBy, sentAt } = message;
  return html`<div class="told" id="message-${id}">
    <div class="tags"><span class="tag">${kind} from staff</span>
      <small class="muted">${time(sentAt, zone)}, by <bdi>${sentBy}</bdi></small></div>
    <p class="staff-words">${showControls(text)}</p>
    <small class="muted">${describeDelivery(desk, message)}</small>
  </div>`;
}

/** In the order in which they were said. */
export function toldView(c: Visit, turn: ConversationTurn): Html {
  const said = [
    ...runsOf(turn.told).map((run) => ({ at: run[0].deliveredAt, view: runView(c, turn, run) })),
    ...turn.messages.map((message) => ({ at: message.sentAt, view: messageView(c, message) })),
  ];
  return html`${said.sort((a, b) => a.at - b.at).map(({ view }) => view)}
    ${turn.told.length === 0 && html`<p class="muted">No hint was delivered.</p>`}
    ${turn.hasMore && html`<p class="muted">The later ones are in the hint log.</p>`}`;
}
