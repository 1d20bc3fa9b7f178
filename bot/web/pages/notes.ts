/** The staff's notes, and the causes that the course has reworded. */
import { Hono } from 'hono';
import { html } from 'hono/html';
import { exportNotes, findStored, listProblems, NOTES_FILE } from '../../../core/course/index.js';
import { causeIds, describeTarget, placeOfTest, readStaffText, standardWording } from '../../../core/hints/index.js';
import { findNote, type ListedNote, listNotes, listWordings, removeNote } from '../../../core/tutor/index.js';
import { problemPath } from '../links.js';
import type { Env, Visit } from '../site.js';
import { replyView } from '../views/code.js';
import { type Option, plainOptions, queryOf, select, typedIn } from '../views/form.js';
import { card, emptyState, page, titleBar, withQuery } from '../views/layout.js';
import { noteWarning } from '../views/notes.js';
import { type Html, levelTag, plural, sentence, time } from '../views/text.js';
import { noteFormPages } from './note-form.js';
import { wordingPages } from './wording.js';

const DONE: Record<string, string> = {
  saved: 'The note is saved. The next student whom it fits gets it.',
  removed: 'The note is removed.',
  reworded: 'The wording is saved.',
};

function noteView(c: Visit, note: ListedNote): Html {
  const { base, zone } = c.var;
  const { id, stored, link } = note;
  const { tests } = stored.problem;
  const isLost = note.kind === 'test' && placeOfTest(tests, note.subject) < 0;
  return html`<li class="staff-note" id="note-${id}">
    <div class="tags"><h3 id="about-${id}">On ${describeTarget(note, tests, listWordings(c.var.store))}</h3> ${levelTag(note.level)}
      <span class="muted end">Reached ${plural(note.readers, 'student')}</span></div>
    ${replyView(readStaffText(note.text))} ${link && html`<p class="muted"><a href="${link}" rel="noreferrer">${link}</a></p>`}
    ${isLost && html`<p class="note bad">Its test was changed or removed, so nobody gets it. Edit it to pick another.</p>`}
    ${noteWarning(c, stored.problemId, note.level)}
    <div class="actions">
      <a class="button" href="${withQuery(`${base}/notes/edit`, { note: id })}" aria-describedby="about-${id}">Edit</a>
      <details><summary>Remove</summary><form method="post" action="${base}/notes/remove">
        <button name="note" value="${id}" aria-describedby="about-${id}">Yes, remove it</button>
      </form></details>
      <small class="muted end">${note.changedBy}, ${time(note.changedAt, zone)}</small>
    </div>
  </li>`;
}

function notesView(c: Visit, notes: ListedNote[]): Html {
  const { base } = c.var;
  if (notes.length === 0) {
    const advice = html`Write one from a group under <a href="${base}/mistakes">Mistakes</a>, from a hint in the log, or below.`;
    return html`<div class="card">${emptyState('No notes yet', advice)}</div>`;
  }
  return html`${[...new Set(notes.map(({ stored }) => stored))].map(
    ({ problem, problemId }) => html`<section class="card">
      <h2><a href="${problemPath(base, problem.id)}">${problem.id}</a></h2>
      <ul class="divided">${notes.filter((note) => note.problemId === problemId).map((note) => noteView(c, note))}</ul>
    </section>`,
  )}`;
}

function writeCard({ var: { store, base } }: Visit, problem: string | undefined): Html {
  const ids = listProblems(store).map(({ id }) => id);
  return card(
    'Write a note',
    'On a mistake, on a failing test, or on how to begin.',
    ids.length === 0
      ? html`<p class="muted">The course has no problems yet.</p>`
      : html`<form class="fields" action="${base}/notes/new">
          ${select('Problem', 'problem', plainOptions(ids), { problem })}<button class="primary">Write a note</button>
        </form>`,
  );
}

function wordingCard({ var: { store, base } }: Visit): Html {
  const causes = causeIds().map((id): Option => [id, `${standardWording(id).name} (${id})`]);
  const rows = Object.entries(listWordings(store)).map(
    ([cause, wording = {}]) => html`<li><a href="${withQuery(`${base}/notes/wording`, { cause })}">${cause}</a>
      ${Object.entries(wording).map(([field, words]) => html`<p><span class="muted">${field}:</span> ${sentence(words)}</p>`)}</li>`,
  );
  return card(
    "The course's wording",
    "Put one of Rung's explanations in the terms of your lectures, for every problem.",
    html`<form class="fields" action="${base}/notes/wording">
        ${select(
          'Cause',
          'cause',
          causes.sort(([, a], [, b]) => a.localeCompare(b, 'en')),
          {},
        )}<button>Reword it</button>
      </form>
      ${rows.length > 0 && html`<ul class="divided spaced" id="wordings">${rows}</ul>`}`,
  );
}

function listPage(c: Visit) {
  const { store, base } = c.var;
  const { problem, done = '' } = queryOf(c);
  const only = problem === undefined ? undefined : findStored(store, problem);
  if (problem !== undefined && !only) return c.notFound();
  return page(
    c,
    { title: 'Notes', tab: 'Notes' },
    html`${titleBar(
      'Notes',
      html`Your own hints, which students see marked as from the staff. ${only && html`<a href="${base}/notes">Show every problem's.</a>`}`,
      html`<form method="post" action="${base}/notes/export"><button>Download ${NOTES_FILE}</button></form>`,
    )}
      ${Object.hasOwn(DONE, done) && html`<p class="note good" role="status">${DONE[done]}</p>`}
      ${notesView(c, listNotes(store, only?.problemId ?? null))}
      <div class="columns">${writeCard(c, only?.problem.id)} ${wordingCard(c)}</div>`,
  );
}

export const notePages = new Hono<Env>()
  .get('/', listPage)
  // Rung remembers what it has handed out, so this is no plain link.
  .post('/export', (c) => {
    const headers = {
      'Content-Type': 'application/yaml; charset=utf-8',
      'Content-Disposition': `attachment; filename="${NOTES_FILE}"`,
    };
    return exportNotes(c.var.store, (text) => c.body(text, 200, headers));
  })
  .post('/remove', async (c) => {
    const { note: id } = typedIn(await c.req.parseBody());
    if (id === undefined) return c.redirect(`${c.var.base}/notes`, 303);
    const note = findNote(c.var.store, Number(id));
    if (!note) return c.notFound();
    removeNote(c.var.desk, note);
    return c.redirect(`${c.var.base}/notes?done=removed`, 303);
  })
  .route('/wording', wordingPages)
  .route('/', noteFormPages);
