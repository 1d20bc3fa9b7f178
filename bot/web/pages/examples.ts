/** One example of a mistake: in full for staff, and nameless for a lecture. */

import { Hono } from 'hono';
import { html } from 'hono/html';
import { exampleFor, exampleForLecture } from '../../../core/reports/index.js';
import { problemPath, submissionPath } from '../links.js';
import type { Env, Visit } from '../site.js';
import { lecturePath } from '../views/class.js';
import { replyView } from '../views/code.js';
import { queryOf } from '../views/form.js';
import { htmlDocument, page, titleBar } from '../views/layout.js';
import { replayView } from '../views/replay.js';
import { programView } from '../views/specimen.js';
import { type Html, levelTag, maskMarks, studentName, time } from '../views/text.js';
import { ladderVeto, VETOED_NOTE } from '../views/veto.js';

const ID = '{\\d{1,15}}';
const IDS = /^\d{1,15}(-\d{1,15}){0,99}$/;
const UNTITLED = 'An example';
const NO_LADDER = html`<p class="muted">Its diagnosis is no longer kept, or the tests have changed since, so there is no ladder.</p>`;
const WITHDRAWN = html`<p class="muted">The staff have withdrawn the hint for this program.</p>`;

function fullPage(c: Visit) {
  const { store, base, zone } = c.var;
  const example = exampleFor(store, Number(c.req.param('id')));
  if (!example) return c.notFound();
  const { id, problem, summary, thread, at, mask, files, ladder } = example;
  const rungs = ladder?.rungs.map(
    ({ level, reply }) =>
      html`<div class="told ${level}"><div class="tags">${levelTag(level)}</div>${replyView(reply)}</div>`,
  );
  return page(
    c,
    { title: summary ?? UNTITLED, tab: 'Mistakes' },
    html`${titleBar(
      summary ?? UNTITLED,
      html`${studentName(thread)} on <a href="${problemPath(base, problem)}">${problem}</a>, ${time(at, zone)}`,
      html`<div class="actions">
        <a class="button" href="${base}/notes/new?submission=${id}">Write a note</a>
        <a class="button" href="${lecturePath(base, id)}">Lecture view</a>
        <a class="button" href="${submissionPath(base, id)}">Conversation</a>
      </div>`,
    )}
      <section class="card">
        ${example.isVetoed && VETOED_NOTE}
        <div class="tags">${maskMarks(mask)} <small class="muted">The whole ladder, whatever the student has seen of it.</small>
          ${ladder && ladderVeto(c, thread.problemId, id)}</div>
        <div class="columns spaced"><div>${programView(example)}</div><div>${rungs ?? NO_LADDER}</div></div>
        ${ladder?.replay && replayView(ladder.replay, files[0]?.text ?? '')}
      </section>`,
  );
}

/** Without the staff's bar, which holds the account of whoever is signed in. */
function bareDocument(title: string, body: Html): Html {
  return htmlDocument(title, [], html`<body><main class="lecture">${body}</main></body>`);
}

/** The way out leads to the list of groups, which names nobody either. */
function turning(c: Visit, id: number): Html {
  const { base } = c.var;
  const { among: typed = '' } = queryOf(c);
  const among = IDS.test(typed) ? typed.split('-').map(Number) : [];
  const at = among.indexOf(id);
  const link = (label: string, other: number | undefined) =>
    at >= 0 && other !== undefined && html`<a class="button" href="${lecturePath(base, other, among)}">${label}</a>`;
  return html`<nav class="actions" aria-label="Examples">
    ${at >= 0 && html`<span class="muted">${at + 1} of ${among.length}</span>`}
    ${link('Previous', among[at - 1])} ${link('Next', among[at + 1])} <a class="button" href="${base}/mistakes">Close</a>
  </nav>`;
}

/** The rungs are folded, so that a class can think before each is opened. */
function lecturePage(c: Visit) {
  const example = exampleForLecture(c.var.store, Number(c.req.param('id')));
  if (!example) return c.notFound();
  const { id, problem, summary, mask, ladder } = example;
  const rungs = ladder?.rungs.map(
    ({ level, reply }) =>
      html`<details class="told ${level}" ${level === 'tests' && 'open'}><summary>${levelTag(level)}</summary>${replyView(reply)}</details>`,
  );
  const body = html`${titleBar(summary ?? UNTITLED, html`${problem} ${maskMarks(mask)}`, turning(c, id))}
    <div class="columns"><div>${programView(example)}</div><div>${rungs ?? (example.isVetoed ? WITHDRAWN : NO_LADDER)}</div></div>`;
  return c.html(bareDocument(summary ?? UNTITLED, body));
}

export const examplePages = new Hono<Env>().get(`/examples/:id${ID}`, fullPage).get(`/lecture/:id${ID}`, lecturePage);
