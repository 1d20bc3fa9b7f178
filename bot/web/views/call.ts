/** One call for a TA: the exchange with its student, their code, and what Rung makes of it. */
import { html } from 'hono/html';
import { showControls } from '../../../core/common/index.js';
import { readStaffText } from '../../../core/hints/index.js';
import {
  type Call,
  type CallDiagnosis,
  type Desk,
  describeDelivery,
  diagnosisOfCall,
  isMine,
  MAX_STAFF_MESSAGE_CHARS,
  readSignature,
  rulingAt,
  type StaffMessage,
  showFinding,
  type Ticket,
} from '../../../core/tutor/index.js';
import { callPath, problemPath, submissionPath } from '../links.js';
import type { Visit } from '../site.js';
import { diffBetween, listing, listings, loggedReply, replyView } from './code.js';
import { faultNote, field, textBox, withFault } from './form.js';
import { card, titleBar } from './layout.js';
import { replayView } from './replay.js';
import { channelName, duration, type Html, levelTag, maskMarks, parts, studentName, time } from './text.js';
import { ladderVeto, VETOED_NOTE } from './veto.js';

/** What a TA had typed, and why it was refused. */
export interface Draft {
  text?: string;
  fault?: string | undefined;
  /** The field at fault, unless it is the step that was refused. */
  field?: string | undefined;
}

export function staffName(desk: Desk, by: string): Html {
  const { name, account } = readSignature(by);
  return html`<bdi title="${account}">${account === readSignature(desk.by).account ? 'you' : (name ?? account)}</bdi>`;
}

export function deliveryTag(desk: Desk, message: StaffMessage): Html {
  const [look, word] = message.state === 'delivered' ? ['good', 'delivered'] : ['operation', 'not delivered yet'];
  return html`<span class="tag ${look}" title="${describeDelivery(desk, message)}">${word}</span>`;
}

function stateView(desk: Desk, { doneBy, claimedBy, openedAt }: Ticket): Html {
  if (doneBy !== null) return html`<span class="tag good">done by ${staffName(desk, doneBy)}</span>`;
  if (claimedBy !== null) return html`<span class="tag location">claimed by ${staffName(desk, claimedBy)}</span>`;
  return html`<span class="tag operation">waiting for ${duration(desk.now() - openedAt)}</span>`;
}

/** The student's words and the staff's messages, in the order in which they were written. */
function exchangeView({ var: { desk, zone } }: Visit, { words, messages }: Call): Html {
  const asked = words.map(({ text, writtenAt: at }) => ({
    at,
    view: html`<div class="told"><small class="muted">The student, ${time(at, zone)}</small><p>${showControls(text)}</p></div>`,
  }));
  const sent = messages.map((message) => ({
    at: message.sentAt,
    view: html`<div class="told location">
      <small class="muted">${message.kind === 'answer' ? 'An answer' : 'A correction'} from ${staffName(desk, message.sentBy)}, ${time(message.sentAt, zone)}</small>
      ${replyView(readStaffText(message.text))}
      <small class="muted">${describeDelivery(desk, message)}</small>
    </div>`,
  }));
  const isOnItsWay = messages.some(({ state }) => state === 'waiting');
  return html`<div id="exchange" class="call-exchange" data-live ${isOnItsWay && 'data-busy'}>
    ${words.length === 0 && html`<p class="muted">They wrote nothing with their call.</p>`}
    ${[...asked, ...sent].toSorted((a, b) => a.at - b.at).map(({ view }) => view)}
  </div>`;
}

const step = (name: string, label: string, look = ''): Html =>
  html`<button name="step" value="${name}" class="${look}">${label}</button>`;

function buttonsFor(desk: Desk, ticket: Ticket): Html {
  if (ticket.state === 'done') return html`${step('answer', 'Send', 'primary')} ${step('release', 'Reopen')}`;
  if (ticket.state === 'claimed' && !isMine(desk, ticket)) return step('takeover', 'Take over', 'primary');
  const isWaiting = ticket.state === 'waiting';
  return html`${step('answer-done', 'Send and mark done', isWaiting ? '' : 'primary')} ${step('answer', 'Send')}
    ${isWaiting ? step('claim', 'Claim', 'primary') : html`${step('done', 'Mark done')} ${step('release', 'Give back')}`}`;
}

function answerForm({ var: { desk, base } }: Visit, { ticket }: Call, draft: Draft): Html {
  const isLocked = rulingAt(desk).lockedUntil !== null;
  const typed = withFault({}, draft.field, draft.fault);
  // A browser drops a line break that directly follows the tag, so the text's own first one stays.
  const box = (attributes: Html) =>
    textBox(html`${attributes} rows="6" ${!draft.field && html`aria-describedby="answer-help"`}`, draft.text);
  return html`<form method="post" action="${callPath(base, ticket.id)}" id="answer" class="call-answer">
    ${!draft.field && faultNote(draft.fault)}
    ${isLocked && html`<p class="note">Rung is locked for an exam. An answer is held until the lock ends.</p>`}
    ${field('Your answer', 'text', typed, box)}
    <p class="hint" id="answer-help">Only this student gets it, marked as from the staff. Put code between <code>\`\`\`</code> or <code>\`</code>. Up to ${MAX_STAFF_MESSAGE_CHARS.toLocaleString('en')} characters.</p>
    <div class="actions">${buttonsFor(desk, ticket)}</div>
  </form>`;
}

/** Beside the answer, since the whole diagnosis lies below a long program. */
function findingNote(found: CallDiagnosis): Html {
  return html`<p class="note ${found.isVetoed && 'bad'}">${parts(showFinding(found))}
    ${found.isVetoed && 'Its hint has been vetoed.'} <a href="#diagnosis">The whole diagnosis</a></p>`;
}

function diagnosisView(c: Visit, call: Call, found: CallDiagnosis | undefined): Html {
  const { base } = c.var;
  if (!found) {
    return html`<p class="muted">Rung has no diagnosis of this program for the problem as it now is. For a new one, paste the code on
      <a href="${problemPath(base, call.ticket.problem)}">the problem's page</a>.</p>`;
  }
  const { code, file, change, ladder } = found;
  const fix = change
    ? html`<span class="tag">${change.isWhole ? 'the whole fix' : 'a step, with no whole fix'}</span>${diffBetween(code, change.code) ?? listing(change.code)}`
    : html`<p class="muted">Rung found no fix that it would suggest.</p>`;
  return html`${found.isVetoed && VETOED_NOTE}
    <div class="tags"><p><strong>${parts(showFinding(found))}</strong></p> ${ladderVeto(c, call.ticket.problemId, call.ticket.submissionId)}</div>
    <div class="columns">
      <div>${ladder.rungs.map(({ level, reply }) => html`<div class="told ${level}"><div class="tags">${levelTag(level)}</div>${replyView(reply)}</div>`)}</div>
      <div><div class="told">${fix}</div></div>
    </div>
    ${ladder.replay && replayView(ladder.replay, code, file)}`;
}

function hintsView({ var: { zone } }: Visit, { hints, ticket }: Call): Html {
  return html`${hints.map(
    (hint) => html`<details class="told ${hint.level}" ${hint === hints.at(-1) && 'open'}>
      <summary>${levelTag(hint.level)} <small class="muted">${time(hint.deliveredAt, zone)}${hint.submissionId !== ticket.submissionId && ', on an earlier program'}</small></summary>
      ${replyView(loggedReply(hint.text))}
    </details>`,
  )}`;
}

export function callView(c: Visit, call: Call, draft: Draft): Html {
  const { desk, base, zone, channels } = c.var;
  const { ticket } = call;
  const found = diagnosisOfCall(desk.store, call);
  return html`${titleBar(
    html`${studentName(ticket)} on <a href="${problemPath(base, ticket.problem)}">${ticket.problem}</a>`,
    html`Call ${ticket.id}, made ${time(ticket.openedAt, zone)}, about code sent in ${channelName(channels, call.channel)}.`,
    html`<div class="actions">
      <a class="button" href="${base}/notes/new?submission=${ticket.submissionId}">Write a note</a>
      <a class="button" href="${submissionPath(base, ticket.submissionId)}">Conversation</a>
    </div>`,
  )}
    <div class="columns call-columns">
      <section class="card">
        <div class="tags"><h2>The call</h2> ${stateView(desk, ticket)}</div>
        ${exchangeView(c, call)} ${found && findingNote(found)} ${answerForm(c, call, draft)}
      </section>
      <section class="card">
        <div class="tags"><h2>Their code</h2> ${maskMarks(call.mask)}</div>
        ${listings(call.files)}
        <h3 class="spaced">What they have been told</h3>
        ${hintsView(c, call)}
      </section>
    </div>
    <div id="diagnosis">${card('Diagnosis', 'For staff only: the whole ladder, with no cap or budget.', diagnosisView(c, call, found))}</div>`;
}
