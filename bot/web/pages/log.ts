import { Hono } from 'hono';
import { html } from 'hono/html';
import { LEVELS } from '../../../core/common/index.js';
import { listProblems } from '../../../core/course/index.js';
import {
  isOnlyQuestion,
  type LogCursor,
  type LogEntry,
  type LogPage,
  logCsv,
  logPage,
  vetoStateOf,
} from '../../../core/reports/index.js';
import { type FoundStudent, readFilter } from '../../../core/tutor/index.js';
import { attempt } from '../attempt.js';
import { hintPath } from '../links.js';
import type { Env, Visit } from '../site.js';
import { loggedReply, preformatted, replyView } from '../views/code.js';
import { input, plainOptions, problemSelect, queryOf, select, type Typed, typedIn, withFault } from '../views/form.js';
import { emptyState, page, pager, titleBar, withQuery } from '../views/layout.js';
import { nameAndId, studentChoices, studentInput, studentsMatching } from '../views/students.js';
import { channelName, type Html, maskMarks, ratingTag, rungTag, studentName, time } from '../views/text.js';
import { hintVeto } from '../views/veto.js';

const PAGE_SIZE = 30;

function readCursor(typed = ''): LogCursor | null {
  const [, deliveredAt, id] = /^(\d{1,15})-(\d{1,15})$/.exec(typed) ?? [];
  return id === undefined ? null : { deliveredAt: Number(deliveredAt), id: Number(id) };
}

function choicesOf({ var: { base } }: Visit, typed: Typed, students: readonly FoundStudent[]): Html {
  return studentChoices(
    students,
    (each) =>
      html`<a class="button" href="${withQuery(`${base}/log`, { ...typed, student: each.student })}">${nameAndId(each)}</a>`,
  );
}

/** `undecided` holds the students to choose from, if what was typed fits several. */
function filters(c: Visit, typed: Typed, undecided: readonly FoundStudent[]): Html {
  const { store, base, channels } = c.var;
  const byName = [...channels].sort(([, a], [, b]) => a.localeCompare(b));
  return html`<form class="fields card" role="search">
    ${problemSelect(listProblems(store), typed)}
    ${studentInput('Student', 'student', typed)} ${undecided.length > 1 && choicesOf(c, typed, undecided)}
    ${select('Channel', 'channel', [['', 'All channels'], ...byName], typed)}
    ${select('Level', 'level', [['', 'All levels'], ...plainOptions(LEVELS)], typed)}
    ${input('From', 'from', typed, { type: 'date' })}
    ${input('To', 'to', typed, { type: 'date' })}
    <div class="actions">
      <button class="primary">Filter</button>
      ${Object.keys(typed).length > 0 && html`<a href="${base}/log">Clear</a>`}
    </div>
  </form>`;
}

/** Whose hints these are, and who else may have been meant. */
function whoCard(c: Visit, typed: Typed, shownId: number | undefined): Html | undefined {
  const found = studentsMatching(c.var.store, typed.student);
  const shown = found.find(({ studentId }) => studentId === shownId);
  // An account's id means one student, whoever else's name holds it.
  const others = shown?.student === typed.student ? [] : found.filter((each) => each !== shown);
  return (
    shown &&
    html`<section class="card">
      Hints for <strong>${nameAndId(shown)}</strong>
      ${others.length > 0 && html`<p class="hint">These students match too:</p>${choicesOf(c, typed, others)}`}
    </section>`
  );
}

function entryActions({ var: { store, base } }: Visit, { id, problemId, submissionId, level }: LogEntry): Html | false {
  if (problemId === null || submissionId === null) return false;
  return html`<div class="actions end">
    ${hintVeto(base, vetoStateOf(store, problemId, submissionId), id)}
    ${level && html`<a href="${base}/notes/new?submission=${submissionId}">Write a note</a>`}
    <a href="${hintPath(base, submissionId, id)}">Conversation</a>
  </div>`;
}

function entryView(c: Visit, entry: LogEntry, typed: Typed): Html {
  const { base, zone, channels } = c.var;
  const narrowed = (by: Typed) => withQuery(`${base}/log`, { ...typed, ...by });
  return html`<li class="entry">
    <div class="about">
      <a class="who" href="${narrowed({ student: entry.student })}">${studentName(entry)}</a>
      ${entry.problem !== null && html`<a href="${narrowed({ problem: entry.problem })}">${entry.problem}</a>`}
      <span class="muted">${time(entry.deliveredAt, zone)}</span>
      <span class="muted">in ${channelName(channels, entry.channel)}</span>
    </div>
    <div>
      <div class="tags">
        ${isOnlyQuestion(entry) ? html`<span class="tag">question</span>` : rungTag(entry.level)}
        ${entry.level && maskMarks(entry.mask)} ${ratingTag(entry.helpful)}
        ${entry.kind === 'again' && html`<span class="tag">seen before</span>`}
        ${entryActions(c, entry)}
      </div>
      ${entry.question !== null && html`<p class="note">They wrote: ${entry.question}</p>`}
      ${replyView(loggedReply(entry.text))}
      ${entry.refusedCode !== null && html`<details><summary>The program</summary>${preformatted(entry.refusedCode)}</details>`}
    </div>
  </li>`;
}

function results(c: Visit, { entries, next }: LogPage, typed: Typed, paged: boolean): Html {
  const path = `${c.var.base}/log`;
  const nothing =
    paged || Object.keys(typed).length > 0
      ? emptyState('No hint matches', html`Widen the filters, or <a href="${path}">clear them</a>.`)
      : emptyState('No hints yet', 'Each hint appears here as soon as a student has been shown it.');
  return html`${entries.length > 0 ? html`<ol class="card entries">${entries.map((entry) => entryView(c, entry, typed))}</ol>` : nothing}
    ${pager(
      ['Newest', paged && withQuery(path, typed)],
      ['Older', next && withQuery(path, { ...typed, before: `${next.deliveredAt}-${next.id}` })],
    )}`;
}

/** A page's place in the log is no filter: the file has every page. */
function readQuery(c: Visit) {
  const { problem, student, channel, level, from, to, before } = queryOf(c);
  const typed = typedIn({ problem, student, channel, level, from, to });
  return { typed, cursor: readCursor(before), filter: () => readFilter(c.var.store, typed, c.var.site.now()) };
}

export const logPages = new Hono<Env>()
  .get('/', async (c) => {
    const { store, base, zone } = c.var;
    const { typed, cursor, filter } = readQuery(c);
    const { value, fault, field } = await attempt(c, filter);
    const undecided = field === 'student' ? studentsMatching(store, typed.student) : [];
    const message = undecided.length > 1 ? 'Several students match. Choose one, or type more of the name.' : fault;
    const label = Object.keys(typed).length > 0 ? 'Download these as CSV' : 'Download as CSV';
    const download = html`<a class="button" href="${withQuery(`${base}/log/hints.csv`, typed)}">${label}</a>`;
    const actions = html`<div class="actions"><a class="button" href="${base}/vetoes">Vetoes</a> ${!fault && download}</div>`;
    return page(
      c,
      { title: 'Hint log', tab: 'Hint log' },
      html`${titleBar('Hint log', `What students were shown, newest first. Times are in ${zone}.`, actions)}
        ${filters(c, withFault(typed, field, message), undecided)} ${value && whoCard(c, typed, value.studentId)}
        <div id="results" data-live>${value && results(c, logPage(store, value, PAGE_SIZE, cursor), typed, cursor !== null)}</div>`,
    );
  })
  .get('/hints.csv', (c) => {
    const filter = readQuery(c).filter();
    c.header('Content-Type', 'text/csv; charset=utf-8');
    c.header('Content-Disposition', 'attachment; filename="hints.csv"');
    return c.body(ReadableStream.from(logCsv(c.var.store, filter)));
  });
