/** Uploading, writing and editing problems. Every route here is for instructors alone. */
import { Hono } from 'hono';
import { html } from 'hono/html';
import { HTTPException } from 'hono/http-exception';
import { InputError } from '../../../core/common/index.js';
import {
  blankEdit,
  blankFile,
  blankTest,
  checkFields,
  deleteUpload,
  editOf,
  findStored,
  isBusy,
  listProblems,
  type ProblemDraft,
} from '../../../core/course/index.js';
import { LANGUAGE_NAMES, readChoice, setClosed } from '../../../core/tutor/index.js';
import { LANGUAGES } from '../../../sandboxes/sandbox.js';
import { ASSETS } from '../assets.js';
import { attempt } from '../attempt.js';
import { readEdit, readSettings } from '../draft-forms.js';
import { limitBody } from '../guards.js';
import { readForm, type SentForm } from '../multipart.js';
import type { Env, Visit } from '../site.js';
import { draftName, draftPath, draftsCard, draftView, exampleNote, publishingPath } from '../views/draft.js';
import { changedNote, type Editing, editorForm } from '../views/editor.js';
import { faultNote, queryOf, select, type Typed, typedIn, withFault } from '../views/form.js';
import { card, page, titleBar } from '../views/layout.js';
import type { Html } from '../views/text.js';
import { uploadForm } from '../views/upload.js';
import { requireProblem } from './problems.js';

/** The most that the editor shows, where a form spells a character in up to nine, and as much again typed. */
const MAX_EDIT_BYTES = 8 * 2 ** 20;
const EDIT_TOO_LARGE = `The editor takes up to ${MAX_EDIT_BYTES / 2 ** 20} MiB. Go back and shorten it, or upload the problem.`;
const NEW_KINDS = { stdin: 'Input and output', call: 'Function calls', unit: 'Unit tests' };

function frame(c: Visit, title: string, subtitle: Html | string, body: Html) {
  const script = html`<script defer src="${ASSETS.upload.url}"></script>`;
  return page(c, { title, tab: 'Problems' }, html`${titleBar(title, subtitle)} ${exampleNote(c)} ${body} ${script}`);
}

const backLink = (c: Visit): Html => html`<a href="${c.var.base}/problems">All problems</a>`;

function startPage(c: Visit, typed: Typed = {}, fault?: string) {
  const path = publishingPath(c);
  const upload = card(
    'Upload',
    'A zip file of a course folder, assignments with unit tests, Exercism exercises, Kattis packages, folders of tests or past submissions. Or one file, such as CodeRunner XML or a CSV.',
    html`${faultNote(fault)} ${uploadForm({ action: `${path}/upload`, typed, showsChoices: Object.keys(typed).some((name) => name !== 'history') })}`,
  );
  const write = card(
    'Write a problem',
    'A statement, tests and a reference solution, here in the browser.',
    html`<form class="fields" action="${path}/new">
      ${select('Language', 'language', Object.entries(LANGUAGE_NAMES), { language: 'python' })}
      ${select('Tests', 'kind', Object.entries(NEW_KINDS), {})}<button>Start</button>
    </form>`,
  );
  const subtitle = 'You see a dry run and the checks first. Nothing changes until you publish.';
  return frame(c, 'Add problems', subtitle, html`${draftsCard(c)} ${upload} ${write}`);
}

function editorPage(c: Visit, given: Omit<Editing, 'path' | 'stored'>, fault?: string) {
  const { version, id, language } = given.edit;
  const editing = {
    ...given,
    path: publishingPath(c),
    stored: version ? findStored(c.var.store, id)?.problem : undefined,
  };
  return frame(
    c,
    version ? `Edit ${id}` : 'A new problem',
    html`${LANGUAGE_NAMES[language]} · ${backLink(c)}`,
    html`${faultNote(fault)} ${changedNote(editing)} ${editorForm(editing)}`,
  );
}

function draftPage(c: Visit, draft: ProblemDraft, fault?: string, typed?: Typed) {
  const body = html`${faultNote(fault)} <div id="draft" data-live="always">${draftView(c, draft, typed)}</div>`;
  return frame(c, draftName(draft), backLink(c), body);
}

/** Another course's draft is as gone as one that has expired. */
function draftOf(c: Visit): ProblemDraft {
  const draft = c.var.site.drafts.find(c.var.store, c.req.param('draft') ?? '');
  if (draft) return draft;
  const message =
    'There is no such draft. It was discarded or has expired, or Rung has restarted. Start again from Problems.';
  throw new HTTPException(410, { message });
}

/** Hands the form's files to a draft, or deletes them. */
async function takeUpload(c: Visit, form: SentForm, earlier: ProblemDraft | undefined): Promise<ProblemDraft> {
  const { site, store, desk } = c.var;
  if (!earlier) site.drafts.requireRoom(store, 'upload');
  await readForm(c, form);
  const held = earlier?.content.kind === 'upload' && earlier.state.phase !== 'published' ? earlier.content : undefined;
  try {
    const file = form.files.get('file') ?? held?.file;
    if (!file) throw Object.assign(new InputError('Choose a file to upload.'), { field: 'file' });
    const reference = form.files.get('reference') ?? (form.fields.unreferenced ? undefined : held?.reference);
    const content = { kind: 'upload' as const, file, reference, ...readSettings(typedIn(form.fields)) };
    const draft = site.drafts.check(store, desk.by, content, held && earlier);
    for (const name of ['file', 'reference']) form.files.delete(name);
    return draft;
  } finally {
    await Promise.all([...form.files.values()].map(deleteUpload));
  }
}

async function upload(c: Visit, earlier?: ProblemDraft) {
  const form: SentForm = { fields: {}, files: new Map() };
  const { value, fault, field } = await attempt(c, () => takeUpload(c, form, earlier));
  if (value) return c.redirect(draftPath(c, value), 303);
  const [typed, note] = [withFault(typedIn(form.fields), field, fault), field ? undefined : fault];
  return earlier ? draftPage(c, earlier, note, typed) : startPage(c, typed, note);
}

async function sendEdit(c: Visit) {
  const { site, store, desk } = c.var;
  const fields = await c.req.parseBody();
  const [edit, draftId, added] = [readEdit(fields), typedIn({ draft: fields.draft }).draft, c.req.query('add')];
  if (added === 'test') edit.tests.push(blankTest());
  if (added === 'file') edit.files.push(blankFile(edit.kind === 'unit' ? 'tests' : 'support'));
  if (added) return editorPage(c, { edit, draftId, added });
  const found = site.drafts.find(store, draftId ?? '');
  const earlier = found?.content.kind === 'edit' ? found : undefined;
  const { value, fault, field } = await attempt(c, () => {
    checkFields(edit, listProblems(store));
    return site.drafts.check(store, desk.by, { kind: 'edit', edit }, earlier);
  });
  if (value) return c.redirect(draftPath(c, value), 303);
  return editorPage(c, { edit, draftId, faulted: withFault({}, field, fault) }, field ? undefined : fault);
}

const draftPages = new Hono<Env>()
  .get('/', (c) => draftPage(c, draftOf(c)))
  .get('/edit', (c) => {
    const draft = draftOf(c);
    const { content, state, id } = draft;
    const isEditable = content.kind === 'edit' && state.phase !== 'published' && !isBusy(draft);
    return isEditable ? editorPage(c, { edit: content.edit, draftId: id }) : c.redirect(draftPath(c, draft));
  })
  .on('GET', ['/upload', '/publish'], (c) => c.redirect(draftPath(c, draftOf(c))))
  .post('/upload', (c) => upload(c, draftOf(c)))
  .post('/publish', async (c) => {
    const { check = '', closed } = typedIn(await c.req.parseBody());
    const draft = draftOf(c);
    const { site, store, desk } = c.var;
    const asked = { by: desk.by, keepsClosed: closed !== undefined };
    const { fault } = await attempt(c, () => site.drafts.publish(draft, check, asked, () => void site.warm(store)));
    return fault ? draftPage(c, draft, `Nothing was published. ${fault}`) : c.redirect(draftPath(c, draft), 303);
  })
  .post('/discard', async (c) => {
    await c.var.site.drafts.discard(draftOf(c));
    return c.redirect(`${c.var.base}/problems`, 303);
  });

function close(c: Visit, closed: boolean) {
  setClosed(c.var.desk, c.var.stored.problem.id, closed);
  return c.redirect(c.var.path, 303);
}

const onePages = new Hono<Env>()
  .use(requireProblem)
  .get('/edit', (c) => editorPage(c, { edit: editOf(c.var.stored.problem) }))
  .get('/download', async (c) => {
    const { problem, problemId } = c.var.stored;
    return c.body(await c.var.site.reports.run(c.var.store, 'download', { problemId }), 200, {
      'Content-Type': 'application/zip',
      'Content-Disposition': `attachment; filename="${problem.id.replace(/[^\w-]+/g, '-')}.zip"`,
    });
  })
  .post('/close', (c) => close(c, true))
  .post('/reopen', (c) => close(c, false));

export const publishingPages = new Hono<Env>()
  .use((c, next) => {
    if (c.var.desk.role === 'instructor') return next();
    throw new HTTPException(403, { message: 'Only an instructor can add, edit or close problems. Ask one of them.' });
  })
  .get('/', (c) => startPage(c))
  .on('GET', ['/upload', '/edit'], (c) => c.redirect(publishingPath(c)))
  .post('/upload', (c) => upload(c))
  .get('/new', (c) => {
    const { language = 'python', kind = 'stdin' } = queryOf(c);
    const kinds = Object.keys(NEW_KINDS) as (keyof typeof NEW_KINDS)[];
    return editorPage(c, { edit: blankEdit(readChoice(LANGUAGES, language), readChoice(kinds, kind)) });
  })
  .use('/edit', limitBody(MAX_EDIT_BYTES, EDIT_TOO_LARGE))
  .post('/edit', sendEdit)
  .route('/drafts/:draft', draftPages)
  .route('/problems/:problem', onePages);
