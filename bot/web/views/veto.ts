/** The parts of a veto's page, and the button that leads to it. */
import { html } from 'hono/html';
import { type VetoedHint, type VetoState, vetoStateOf } from '../../../core/reports/index.js';
import { describeDelivery, type Misled, type Veto } from '../../../core/tutor/index.js';
import { hintPath, vetoPath } from '../links.js';
import { type NextBest, nextBest } from '../next-best.js';
import type { Visit } from '../site.js';
import { diffBetween, fileHeading, listing, listings, loggedReply, replyView } from './code.js';
import { field, type Typed, textBox } from './form.js';
import { ladderSummary, ladderView } from './ladder.js';
import { card, emptyState, table } from './layout.js';
import { type Html, levelTag, plural, rungTag, studentName, time } from './text.js';

/** Students on one page. Those who still need a correction come first, so each sending brings up the next. */
const MAX_LISTED = 200;

export const VETOED_NOTE = html`<p class="note bad">Staff have since vetoed this hint as wrong. Do not pass it on.</p>`;

const vetoedTag = (base: string, vetoId: number): Html =>
  html`<a class="tag bad end" href="${vetoPath(base, vetoId)}">vetoed</a>`;

function vetoButton(base: string, name: 'hint' | 'ladder', hintId: number): Html {
  return html`<form method="post" action="${base}/vetoes" class="end">
    <button class="veto" name="${name}" value="${hintId}" title="Mark this hint as wrong. You can undo it.">Veto</button>
  </form>`;
}

/** The mark of a vetoed hint, or else the button that makes it one. Nothing if the hint points at nothing. */
export function hintVeto(base: string, { pointing, vetoId }: VetoState, hintId: number): Html | false {
  if (!pointing.includes(hintId)) return false;
  return vetoId === undefined ? vetoButton(base, 'hint', hintId) : vetoedTag(base, vetoId);
}

/** The same for a submission's whole ladder, however little of it the student has seen. */
export function ladderVeto({ var: { store, base } }: Visit, problemId: number, submissionId: number): Html | false {
  const { ladderHintId, vetoId } = vetoStateOf(store, problemId, submissionId);
  if (vetoId !== undefined) return vetoedTag(base, vetoId);
  return ladderHintId !== undefined && vetoButton(base, 'ladder', ladderHintId);
}

export function changeCard({ var: { base } }: Visit, hint: VetoedHint | undefined): Html {
  if (!hint) {
    return card(
      'The vetoed hint',
      'Its program has expired or been erased. The veto holds none of that code, and does not need it.',
      html``,
    );
  }
  const { id, submissionId, files, change, level, text } = hint;
  const diff = change && (diffBetween(change.from, change.to) ?? listing(change.to));
  return card(
    'The vetoed hint',
    html`${change ? 'The change behind it, and what the student was shown.' : 'The program, and what the student was shown.'}
      <a href="${hintPath(base, submissionId, id)}">Open the conversation</a>`,
    html`<div class="columns">
      <div>${change?.file !== undefined && fileHeading(change.file)}${diff ?? listings(files)}</div>
      <div><div class="told ${level}"><div class="tags">${rungTag(level)}</div>${replyView(loggedReply(text))}</div></div>
    </div>`,
  );
}

function nextBestView(found: NextBest): Html {
  if (found.state === 'failed') return html`<p class="note bad">${found.fault}</p>`;
  if (found.state === 'searching') {
    return html`<p role="status"><progress data-busy aria-label="Searching"></progress> Searching…
      <noscript>Reload the page in a few seconds.</noscript></p>`;
  }
  const { code, file, ...ladder } = found.ladder;
  return html`<div class="tags">${ladderSummary(ladder)}</div>
    ${file !== undefined && fileHeading(file)} ${ladderView(ladder, code)}`;
}

export function nextBestCard({ var: { site, store } }: Visit, hint: VetoedHint): Html {
  return card(
    'What this program is offered now',
    'The whole ladder, with no cap.',
    html`<div id="next-best" data-live>${nextBestView(nextBest(site, store, hint))}</div>`,
  );
}

function misledRow(c: Visit, misled: Misled, tick: boolean | undefined): Html[] {
  const { base, zone, desk } = c.var;
  const { studentId, submissionId, hintId, level, deliveredAt, solved, correction } = misled;
  const box = html`<label><input type="checkbox" name="student" value="${studentId}" ${tick && 'checked'}
    aria-label="Send to ${misled.displayName ?? misled.student}"> Send</label>`;
  return [
    html`<a href="${hintPath(base, submissionId, hintId)}">${studentName(misled)}</a>
      ${solved === 1 && html`<span class="tag good">has since passed</span>`}`,
    levelTag(level),
    time(deliveredAt, zone),
    correction ? html`${describeDelivery(desk, correction)}` : tick === undefined ? html`None sent.` : box,
  ];
}

/** The form as it is to be shown. Without `ticked`, everyone is. */
export interface CorrectionForm {
  typed: Typed;
  ticked?: number[];
}

export function misledCard(c: Visit, veto: Veto, misled: Misled[], { typed, ticked }: CorrectionForm): Html {
  const title = 'Who already got it';
  if (misled.length === 0)
    return card(title, '', emptyState('Nobody', 'No hint that is still kept showed this change.'));
  const owed = misled.filter(({ correction }) => !correction);
  const canSend = veto.undoneAt === null && owed.length > 0;
  const rows = [...owed, ...misled.filter(({ correction }) => correction)]
    .slice(0, MAX_LISTED)
    .map((each) => misledRow(c, each, canSend ? (ticked?.includes(each.studentId) ?? true) : undefined));
  const box = (attributes: Html) => textBox(html`${attributes} rows="4" required`, typed.text);
  return card(
    title,
    html`${plural(misled.length, 'student')}, each with the highest rung that they saw.
      ${misled.length > MAX_LISTED && `${MAX_LISTED} are listed, those with no correction first.`}`,
    html`<form method="post" action="${c.var.base}/vetoes/${veto.id}/correction" class="correction">
      ${table(['Student', 'Rung', 'When', 'Correction'], rows)}
      ${
        canSend &&
        html`${field('The correction', 'text', typed, box)}
          <div class="actions spaced"><button class="primary" data-working="Sending…">Send the correction</button>
            <small class="muted">Each ticked student gets it once, privately. It may not quote a student's program.</small></div>`
      }
    </form>`,
  );
}
