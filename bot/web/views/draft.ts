/** A draft, from its check to its publishing. */
import { html } from 'hono/html';
import {
  DRAFT_HOURS,
  differencesInFolder,
  findStored,
  isExampleFolder,
  listProblems,
  obstacleTo,
  type ProblemDraft,
  type Published,
  type Review,
  type Stage,
  whyNotImportable,
} from '../../../core/course/index.js';
import { findProblem, type Problem } from '../../../core/problem/index.js';
import { rulesInForce } from '../../../core/reports/index.js';
import { rulingAt } from '../../../core/tutor/index.js';
import { typedSettings } from '../draft-forms.js';
import { problemPath } from '../links.js';
import type { Visit } from '../site.js';
import { changedNote, editorForm } from './editor.js';
import { hidden, type Typed } from './form.js';
import { card, progressBar, table } from './layout.js';
import { reviewCards } from './review.js';
import { type Html, plural, sentence, time } from './text.js';
import { uploadForm } from './upload.js';

const PHASES = {
  checking: 'being checked',
  refused: 'needs mending',
  checked: 'checked',
  publishing: 'being published',
  published: 'published',
};

export const publishingPath = (c: Visit): string => `${c.var.base}/publishing`;
export const draftPath = (c: Visit, { id }: ProblemDraft): string => `${publishingPath(c)}/drafts/${id}`;

export function draftName({ content }: ProblemDraft): string {
  return content.kind === 'upload' ? content.file.name : content.edit.title || content.edit.id || 'A new problem';
}

export function exampleNote({ var: { store } }: Visit): Html | false {
  const text =
    'This is the example course. What you publish joins it, and does not move to a course that you import later. ' +
    'Edits to its own problems are undone when Rung next starts. ' +
    'To begin a course of your own, run `rung init` and `rung import course` once, and start Rung again.';
  return isExampleFolder(store.folder) && html`<p class="note">${sentence(text)}</p>`;
}

/** The importer gives a heading, and then a fault on each line. */
function faultList(message: string): Html {
  const [heading = '', ...lines] = message.split('\n');
  return html`<div class="note bad wrapped" role="alert">${sentence(heading)}
    ${lines.length > 0 && html`<ul>${lines.map((line) => html`<li>${sentence(line.trim())}</li>`)}</ul>`}</div>`;
}

/** The link, and what a course folder cannot hold of the problem. */
export function downloadView(c: Visit, problem: Problem): Html {
  const why = whyNotImportable(problem);
  const notes = why ? [`${why} Copy your changes from the zip into the original files.`] : differencesInFolder(problem);
  const href = `${publishingPath(c)}/problems/${encodeURIComponent(problem.id)}/download`;
  return html`<p><a class="button" href="${href}">Download as a course folder</a></p>
    ${notes.map((note) => html`<p class="muted">${note}</p>`)}`;
}

export function draftsCard(c: Visit): Html | false {
  const rows = c.var.site.drafts
    .list(c.var.store)
    .map((draft) => [
      html`<a href="${draftPath(c, draft)}">${draftName(draft)}</a>`,
      PHASES[draft.state.phase],
      draft.by,
      time(draft.touchedAt, c.var.zone),
    ]);
  return (
    rows.length > 0 && card('Drafts', 'Students see none of these yet.', table(['Draft', 'State', 'By', 'When'], rows))
  );
}

function discardForm(c: Visit, draft: ProblemDraft, label = 'Discard'): Html {
  return html`<form method="post" action="${draftPath(c, draft)}/discard"><button id="discard">${label}</button></form>`;
}

function progressCard(c: Visit, draft: ProblemDraft, { name, done, total }: Stage): Html {
  const isCheck = draft.state.phase === 'checking';
  // With no value, a bar shows work of unknown length.
  const bar =
    total > 1 ? progressBar(name, { done, total }) : html`<progress data-busy aria-label="${name}"></progress>`;
  return card(
    isCheck ? 'Checking' : 'Publishing',
    `${isCheck ? 'Nothing has changed yet.' : 'It is all or nothing.'} You can leave, and find it under Problems.`,
    html`<div class="actions">${bar} <span role="status">${name}${total > 1 && `: ${done} of ${total} done`}</span>
      <a href="${draftPath(c, draft)}">Refresh</a> ${isCheck && discardForm(c, draft, 'Stop and discard')}</div>`,
  );
}

function publishedCard(
  c: Visit,
  { content }: ProblemDraft,
  { problems, leftOut, hasPending, remarks }: Published,
): Html {
  const { base, store, desk } = c.var;
  const [listings, settings] = [listProblems(store), rulesInForce(store)];
  const isClosed = (id: string) =>
    rulingAt(desk, { problemId: findProblem(listings, id)?.problemId ?? null }, settings).isClosed;
  const edited = content.kind === 'edit' ? findStored(store, content.edit.id) : undefined;
  const links = problems.map(
    ({ id, change }) =>
      html`<li><a href="${problemPath(base, id)}">${id}</a>: ${change}${isClosed(id) && ', and closed to students'}</li>`,
  );
  const warning =
    'If you keep a course folder, put this in it. Until then, an import keeps the edit, and stops if the old files have changed too.';
  return html`<section class="card">
    <p class="note good" role="status">Published. It holds from students' next message, under the rules that are set.
      ${content.kind === 'upload' && 'The upload has been deleted.'}</p>
    <ul>${links}</ul>
    ${leftOut.length > 0 && html`<p>Left out for an error: ${leftOut.join(', ')}.</p>`}
    ${remarks.map((line) => html`<p>${sentence(line)}</p>`)}
    ${hasPending && html`<p>Past attempts are now graded in the background. Hints draw on them once that is done. Each problem's page shows how far it is.</p>`}
    ${edited && html`<p>${sentence(warning)}</p>${downloadView(c, edited.problem)}`}
  </section>`;
}

function publishBar(c: Visit, draft: ProblemDraft, { problems }: Review, checkId: string): Html {
  const count = problems.filter(({ isLeftOut }) => !isLeftOut).length;
  const isAdding = problems.some(({ change, isLeftOut }) => change === 'added' && !isLeftOut);
  return html`<div class="actions bar-of-actions">
    <form class="actions" method="post" action="${draftPath(c, draft)}/publish">${hidden('check', checkId)}
      ${isAdding && html`<label class="tick"><input type="checkbox" name="closed" value="yes"> Keep new problems closed for now</label>`}
      <button class="primary">Publish${count > 1 && ` ${plural(count, 'problem')}`}</button></form>
    ${draft.content.kind === 'edit' && html`<a class="button" href="${draftPath(c, draft)}/edit">Edit further</a>`}
    ${discardForm(c, draft)}
  </div>`;
}

/** The editor comes back only where there is something to mend, so that nobody types in it and then publishes without that. */
function mendingForm(c: Visit, draft: ProblemDraft, isBlocked: boolean, typed: Typed | undefined): Html | false {
  const { content, state } = draft;
  if (content.kind === 'edit') {
    const stored = content.edit.version ? findStored(c.var.store, content.edit.id)?.problem : undefined;
    return isBlocked && editorForm({ path: publishingPath(c), edit: content.edit, stored, draftId: draft.id });
  }
  const questions = state.phase === 'checked' ? state.review.questions : [];
  const form = {
    action: `${draftPath(c, draft)}/upload`,
    typed: typed ?? typedSettings(content),
    held: content,
    questions,
  };
  return card(
    questions.length > 0 ? 'Is it the same problem?' : 'Read it another way',
    'Changes here count only once you have checked again.',
    uploadForm({ ...form, showsChoices: typed !== undefined || (isBlocked && questions.length === 0) }),
  );
}

/** `typed` is an upload form that was refused. */
export function draftView(c: Visit, draft: ProblemDraft, typed?: Typed): Html {
  const { state, content, store } = draft;
  if ('stage' in state) return progressCard(c, draft, state.stage);
  if (state.phase === 'published') return publishedCard(c, draft, state.published);
  const obstacle = state.phase === 'refused' ? state.fault : obstacleTo(state.review);
  const checked = state.phase === 'checked' ? state : undefined;
  const form = mendingForm(c, draft, obstacle !== undefined, typed);
  const isAsking = Boolean(checked?.review.questions.length);
  return html`${checked?.fault && checked.fault !== obstacle && faultList(`Nothing was published. ${checked.fault}`)}
    ${obstacle && faultList(obstacle)}
    ${content.kind === 'edit' && changedNote({ edit: content.edit, stored: findStored(store, content.edit.id)?.problem })}
    ${isAsking && form} ${checked && reviewCards(checked.review)}
    ${checked && !obstacle && publishBar(c, draft, checked.review, checked.checkId)}
    ${!isAsking && form}
    ${obstacle && html`<div class="actions bar-of-actions">${discardForm(c, draft)}</div>`}
    <p class="muted">This draft is deleted ${plural(DRAFT_HOURS[content.kind], 'hour')} after its check, or when Rung restarts.</p>`;
}
