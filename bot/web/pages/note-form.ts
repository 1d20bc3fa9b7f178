/** Writing and editing a note. No student's code is ever put on this page. */
import { Hono } from 'hono';
import { html } from 'hono/html';
import { InputError, LEVELS, type Level } from '../../../core/common/index.js';
import { findStored, noting, type StoredProblem } from '../../../core/course/index.js';
import {
  describeTarget,
  MAX_NOTE_CHARS,
  type Note,
  type NoteTarget,
  noteReply,
  placeOfTest,
  readLink,
  readMistake,
  readNote,
  readNoteLevel,
  readNoteText,
  testId,
} from '../../../core/hints/index.js';
import { submissionToNote } from '../../../core/reports/index.js';
import { findNote, type ListedNote, listNotes, listWordings, saveNote } from '../../../core/tutor/index.js';
import { attempt } from '../attempt.js';
import { problemPath, submissionPath } from '../links.js';
import { refuseQuoting } from '../quoting.js';
import type { Env, Visit } from '../site.js';
import { replyView } from '../views/code.js';
import { hidden, input, type Option, queryOf, select, type Typed, typedIn, withFault } from '../views/form.js';
import { card, page, titleBar, withQuery } from '../views/layout.js';
import { noteWarning, reachCard, type Source, targetSelect, targetValue, textField } from '../views/notes.js';
import { type Html, levelTag, sentence } from '../views/text.js';

const RUNGS: Option[] = [
  ['tests', 'tests: shown at once'],
  ['location', 'location: the first hint'],
  ['operation', 'operation: the second hint'],
  ['code', 'code: the last hint'],
];

/** What the form was opened for. */
interface Opened {
  stored: StoredProblem;
  editing?: ListedNote;
  source?: Source;
}

/** What has come of sending it. */
interface Sent {
  note?: Note | undefined;
  /** The field that is wrong, and why. */
  fault?: [field: string, message: string] | undefined;
  notice?: string;
}

/** Undefined if what the fields name is not the course's. */
function open({ var: { store } }: Visit, { note, submission, problem = '' }: Typed): Opened | undefined {
  const editing = note === undefined ? undefined : findNote(store, Number(note));
  if (editing) return { stored: editing.stored, editing };
  const source = submission === undefined ? undefined : submissionToNote(store, Number(submission));
  if (source) return { stored: source.stored, source };
  const stored = findStored(store, problem);
  return stored && { stored };
}

/** What the address asks for, as the form's field has it. */
function askedTarget({ stored, source }: Opened, { mistake, test, begin }: Typed): string | undefined {
  const place = test === undefined ? source?.failed[0] : Number(test) - 1;
  const [key, failing] = [mistake ?? source?.mistake, stored.problem.tests[place ?? -1]];
  if (test !== undefined && !failing) throw new InputError(`\`${stored.problem.id}\` has no such test.`);
  if (begin || key === 'not-started') return targetValue({ kind: 'begin', subject: '' });
  if (key && test === undefined) return targetValue({ kind: 'mistake', subject: readMistake(key) });
  return failing && targetValue({ kind: 'test', subject: testId(failing) });
}

function readTarget({ problem }: StoredProblem, about = ''): NoteTarget {
  const [, kind, subject = ''] = /^(\w+):(.*)$/s.exec(about) ?? [];
  if (kind === 'begin') return { kind, subject: '' };
  if (kind === 'mistake') return { kind, subject: readMistake(subject) };
  if (kind !== 'test') throw new InputError('Choose what the note is on.');
  if (placeOfTest(problem.tests, subject) < 0)
    throw new InputError('That test has been changed or removed. Choose another.');
  return { kind, subject };
}

function optionalTarget(stored: StoredProblem, about: string | undefined): NoteTarget | undefined {
  return noting([], () => readTarget(stored, about));
}

const levelIn = ({ rung }: Typed): Level => LEVELS.find((level) => level === rung) ?? 'location';

function siblingsView({ var: { store, base } }: Visit, { stored, editing }: Opened, target: NoteTarget): Html {
  const siblings = listNotes(store, stored.problemId).filter(
    (note) => note.id !== editing?.id && targetValue(note) === targetValue(target),
  );
  return html`${siblings.map(
    ({ id, level }) =>
      html`<p class="note">There is a note on this at ${levelTag(level)} already.
        <a href="${withQuery(`${base}/notes/edit`, { note: id })}">Edit that one</a></p>`,
  )}`;
}

function formView(c: Visit, { stored, editing }: Opened, typed: Typed, about: Html): Html {
  const kept = {
    problem: stored.problem.id,
    submission: typed.submission,
    note: editing?.id,
    version: editing?.changedAt,
  };
  const carried = Object.entries({ ...kept, previewed: typed.about }).filter(([, value]) => value !== undefined);
  return html`<form class="card note-form" method="post" action="${c.var.base}/notes/save">
    ${carried.map(([name, value]) => hidden(name, value))}
    ${about} ${select('Rung', 'rung', RUNGS, { ...typed, rung: levelIn(typed) })}
    ${textField('The note', 'text', typed, 6)}
    <p class="hint">Up to ${MAX_NOTE_CHARS} characters. Put code between backticks. Do not quote a student's program.</p>
    ${input('A link to course material, if you like', 'link', typed, { example: 'https://' })}
    <div class="actions">
      <button name="preview" value="yes">Preview</button> <button class="primary">Save the note</button>
      <a href="${c.var.base}/notes">Cancel</a>
    </div>
  </form>`;
}

async function formPage(c: Visit, opened: Opened, typed: Typed, { note, fault, notice }: Sent = {}) {
  const { site, store, base } = c.var;
  const { stored, editing, source } = opened;
  const { problem, problemId } = stored;
  const [target, level] = [optionalTarget(stored, typed.about), levelIn(typed)];
  const reach = await site.reports.run(store, 'reach', {
    problemId,
    draft: target && { ...target, level },
    noteId: editing?.id,
  });
  const wordings = listWordings(store);
  const faulted = fault ? withFault(typed, ...fault) : typed;
  const title = editing ? 'Edit a note' : 'Write a note';
  const on = target && `, on ${describeTarget(target, problem.tests, wordings)}`;
  const from = source && html`, from <a href="${submissionPath(base, Number(typed.submission))}">a submission</a>`;
  const shown = note && html`<div class="told ${level}">${replyView(noteReply(note, problem.tests))}</div>`;
  return page(
    c,
    { title, tab: 'Notes' },
    html`${titleBar(title, html`For <a href="${problemPath(base, problem.id)}">${problem.id}</a>${on}${from}.`)}
      ${notice && html`<p class="note" role="status">${sentence(notice)}</p>`}
      ${target && siblingsView(c, opened, target)} ${noteWarning(c, problemId, level)}
      <div class="columns note-columns">
        ${formView(c, opened, faulted, targetSelect(faulted, problem.tests, reach, target, source, wordings))}
        <div class="${shown && 'previewed'}">
          ${shown && card('What students will read', 'After whatever Rung has to say on that rung.', shown)}
          ${target ? reachCard(c, reach) : card('Whom it would have reached', 'Choose what the note is on, and press Preview.', html``)}
        </div>
      </div>`,
  );
}

async function faultIn(c: Visit, { stored, editing }: Opened, typed: Typed): Promise<Sent['fault']> {
  const checks = {
    about: () => readTarget(stored, typed.about),
    rung: () => readNoteLevel(readTarget(stored, typed.about), typed.rung),
    text: () => refuseQuoting(c, readNoteText(typed.text), editing?.text),
    link: () => readLink(typed.link),
  };
  for (const [field, check] of Object.entries(checks)) {
    const { fault } = await attempt<unknown>(c, check);
    if (fault) return [field, fault];
  }
  return undefined;
}

/** Why a sound note is shown once more and not saved, if there is a reason. */
function reasonToPause({ editing }: Opened, typed: Typed, note: Note): string | undefined {
  if (typed.note !== undefined && !editing)
    return 'That note has been removed since you opened it. Save again to write it anew.';
  if (editing && String(editing.changedAt) !== typed.version && editing.text !== note.text)
    return `${editing.changedBy} has changed this note since you opened it, to: “${editing.text}” Save again to replace that.`;
  if (typed.previewed !== typed.about) return 'It is not saved yet. See whom it would have reached, and save again.';
  return undefined;
}

async function receiveForm(c: Visit) {
  const { base, desk } = c.var;
  const typed = typedIn(await c.req.parseBody());
  const opened = open(c, typed);
  if (!opened) return nothingToOpen(c, typed);
  // Whom it reaches can be looked at before a word is written.
  if (typed.preview && typed.text === undefined) return formPage(c, opened, typed);
  const fault = await faultIn(c, opened, typed);
  if (fault) return formPage(c, opened, typed, { fault });
  const note = readNote(readTarget(opened.stored, typed.about), typed);
  if (typed.preview) return formPage(c, opened, typed, { note });
  // The check took a while, in which someone else may have changed the note.
  const current = open(c, typed) ?? opened;
  const notice = reasonToPause(current, typed, note);
  if (notice) return formPage(c, current, typed, { note, notice });
  const saved = await attempt(c, () => saveNote(desk, current.stored, note, current.editing?.id));
  if (saved.fault) return formPage(c, current, typed, { fault: ['rung', saved.fault] });
  return c.redirect(`${base}/notes?done=saved#note-${saved.value}`, 303);
}

function nothingToOpen(c: Visit, { note, submission, problem }: Typed) {
  return (note ?? submission ?? problem) ? c.notFound() : c.redirect(`${c.var.base}/notes`, 303);
}

export const noteFormPages = new Hono<Env>()
  .get('/new', (c) => {
    const { note: _, ...query } = queryOf(c);
    const opened = open(c, query);
    if (!opened) return nothingToOpen(c, query);
    return formPage(c, opened, { submission: query.submission, about: askedTarget(opened, query) });
  })
  .get('/edit', (c) => {
    const { note } = queryOf(c);
    const opened = open(c, { note });
    if (!opened?.editing) return nothingToOpen(c, { note });
    const { level, text, link } = opened.editing;
    return formPage(c, opened, { about: targetValue(opened.editing), rung: level, text, link: link ?? undefined });
  })
  .get('/save', (c) => c.redirect(`${c.var.base}/notes`))
  .post('/save', receiveForm);
