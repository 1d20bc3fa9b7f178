import { Hono } from 'hono';
import { createMiddleware } from 'hono/factory';
import { html } from 'hono/html';
import { InputError, plainText, unixLines } from '../../../core/common/index.js';
import { findStored, listProblems } from '../../../core/course/index.js';
import { isHinted } from '../../../core/hints/index.js';
import { MAX_CODE_BYTES } from '../../../core/problem/index.js';
import { rehearsalOf, rulesInForce } from '../../../core/reports/index.js';
import { LANGUAGE_NAMES, prepare, readCount, readMessage, rulingAt, sentIn } from '../../../core/tutor/index.js';
import { attempt } from '../attempt.js';
import { problemPath } from '../links.js';
import type { Env, Visit } from '../site.js';
import { fileHeading, replyView } from '../views/code.js';
import { downloadView, draftsCard, publishingPath } from '../views/draft.js';
import { faultNote, textBox, typedIn } from '../views/form.js';
import { ladderSummary, ladderView } from '../views/ladder.js';
import { card, emptyState, page, progressBar, table, titleBar, withQuery } from '../views/layout.js';
import { failuresCard, filesCard, statementCard, testsCard } from '../views/problem.js';
import { BATCHES, clearingCard, rehearsalCard } from '../views/rehearsal.js';
import { type Html, number, percent, plural, sentence } from '../views/text.js';
import { hiddenNote, visibilityTag } from '../views/visibility.js';

function gradingNote(progress: { done: number; total: number }): Html | false {
  return (
    progress.total > 0 &&
    html`<p class="note">${progressBar('Grading history', progress)} ${number(progress.done)} of
      ${plural(progress.total, 'imported attempt')} graded. Students can ask meanwhile, and hints draw on those attempts
      once all are. If this stands still, see the log of <code>rung serve</code>.</p>`
  );
}

function listPage(c: Visit) {
  const { store, base, zone, desk } = c.var;
  const settings = rulesInForce(store);
  const isInstructor = desk.role === 'instructor';
  const rows = listProblems(store).map(({ id, title, language, problemId }) => {
    const rehearsal = rehearsalOf(store, problemId);
    const results = rehearsal.outcomes();
    const hinted = results.filter(({ outcome }) => isHinted(outcome));
    return [
      html`<a href="${problemPath(base, id)}">${id}</a>`,
      html`${title} ${rehearsal.isPending() && html`<span class="tag">grading history</span>`}`,
      LANGUAGE_NAMES[language],
      visibilityTag(rulingAt(desk, { problemId }, settings), zone),
      results.length === 0
        ? html`<span class="muted">not yet</span>`
        : `${percent(hinted.length, results.length)} of ${number(results.length)} hinted`,
    ];
  });
  return page(
    c,
    { title: 'Problems', tab: 'Problems' },
    html`${titleBar('Problems', 'Open one to see what students would be told.', isInstructor && html`<a class="button primary" href="${publishingPath(c)}">Add problems</a>`)}
      ${isInstructor && draftsCard(c)}
      ${
        rows.length > 0
          ? html`<div class="card">${table(['Id', 'Title', 'Language', 'Highest rung now', 'Rehearsed'], rows)}</div>`
          : emptyState('No problems yet', sentence('An instructor can add them here, or with `rung import FOLDER`.'))
      }`,
  );
}

function pasteCard(path: string, pasted: string): Html {
  return card(
    'Try a program',
    'See the whole ladder for it. No cap applies, and nothing is logged.',
    html`<form method="post" action="${path}/try">
      ${textBox(html`name="code" rows="9" aria-label="The program" spellcheck="false" autocapitalize="off" required`, pasted)}
      <div class="actions spaced"><button class="primary" data-working="Searching…">Show the ladder</button>
        <small class="muted">or Ctrl+Enter</small></div>
    </form>`,
  );
}

/** The paste is read as a chat message is, so that staff see what a student would. */
async function tryProgram({ var: { site, store, stored } }: Visit, pasted: string): Promise<Html> {
  if (Buffer.byteLength(pasted) > MAX_CODE_BYTES) {
    throw new InputError(`That is too long. A program may be up to ${MAX_CODE_BYTES / 1024} KB.`);
  }
  const sent = sentIn(readMessage(pasted, listProblems(store)));
  if (!sent) throw new InputError('No code was found in that. Paste a program.');
  const prepared = prepare(sent, stored.problem);
  if ('refusal' in prepared)
    throw new InputError(`${plainText(prepared.refusal)} Put each file's name above its block.`);
  const { files, notes } = prepared;
  const { code, file, ...ladder } = await site.searches.ladderFor(store, stored, files);
  return html`<section class="card">
    <div class="tags"><h2>The ladder</h2> ${ladderSummary(ladder)}</div>
    ${notes.length > 0 && html`<div class="note">${replyView(notes)}</div>`}
    ${file !== undefined && fileHeading(file)} ${ladderView(ladder, code)}
  </section>`;
}

function hiddenView(c: Visit): Html | false {
  const {
    desk,
    store,
    stored: { problemId },
  } = c.var;
  const settings = rulesInForce(store);
  const levels = settings.filter(({ name }) => name === 'level');
  return hiddenNote(
    c,
    rulingAt(desk, { problemId }, settings),
    rulingAt(desk, { problemId }, levels).cap.value === 'off',
  );
}

function instructorActions(c: Visit): Html {
  const { problem, problemId } = c.var.stored;
  const path = `${publishingPath(c)}/problems/${encodeURIComponent(problem.id)}`;
  const { isClosed } = rulingAt(c.var.desk, { problemId });
  return html`<a class="button" href="${path}/edit">Edit</a>
    <form method="post" action="${path}/${isClosed ? 'reopen' : 'close'}"><button>${isClosed ? 'Reopen' : 'Close to students'}</button></form>`;
}

function folderCard(c: Visit): Html {
  const hint =
    'An import keeps an edit made here, and stops if the files have changed too. To carry it to next term, put this in your course folder.';
  return card('Its files', sentence(hint), downloadView(c, c.var.stored.problem));
}

export const requireProblem = createMiddleware<Env>(async (c, next) => {
  const stored = findStored(c.var.store, c.req.param('problem') ?? '');
  if (!stored) return c.notFound();
  c.set('stored', stored);
  c.set('path', problemPath(c.var.base, stored.problem.id));
  return next();
});

const onePages = new Hono<Env>()
  .use(requireProblem)
  .get('/', async (c) => {
    const { site, store, base, stored, path } = c.var;
    const { problem, problemId } = stored;
    const { id, title, language, tests } = problem;
    const isInstructor = c.var.desk.role === 'instructor';
    const failures = await site.reports.run(store, 'failures', { problemId });
    const link = (label: string, to: string) =>
      html`<a class="button" href="${withQuery(base + to, { problem: id })}">${label}</a>`;
    return page(
      c,
      { title, tab: 'Problems' },
      html`${titleBar(
        title,
        html`<code>${id}</code> · ${LANGUAGE_NAMES[language]} · ${plural(tests.length, 'test')}`,
        html`<div class="actions">${link('Overview', '')} ${link('Hint log', '/log')} ${link('Mistakes', '/mistakes')}
          ${isInstructor && instructorActions(c)}</div>`,
      )}
        ${hiddenView(c)} <div id="grading" data-live>${gradingNote(rehearsalOf(store, problemId).grading())}</div>
        <div class="columns">${statementCard(problem, base)} ${pasteCard(path, '')}</div>
        ${filesCard(problem)} ${rehearsalCard(c)}
        <div class="columns">${testsCard(problem, base)} <div id="failures" data-live>${failuresCard(failures)}</div></div>
        ${isInstructor && folderCard(c)}`,
    );
  })
  .get('/try', (c) => c.redirect(c.var.path))
  .post('/try', async (c) => {
    const { stored, path } = c.var;
    const { code } = await c.req.parseBody();
    const pasted = typeof code === 'string' ? unixLines(code) : '';
    const { value, fault } = await attempt(c, () => tryProgram(c, pasted));
    return page(
      c,
      { title: stored.problem.title, tab: 'Problems' },
      html`${titleBar(stored.problem.title, html`<a href="${path}">Back to the problem</a>`)}
        ${faultNote(fault)} ${value} ${pasteCard(path, pasted)}`,
    );
  })
  .post('/rehearsal', async (c) => {
    const { site, store, stored, path } = c.var;
    const { count = '' } = typedIn(await c.req.parseBody());
    site.searches.rehearse(store, stored, readCount(count, 1, Math.max(...BATCHES)));
    return c.redirect(`${path}#rehearsal`, 303);
  })
  .post('/rehearsal/stop', (c) => {
    c.var.site.searches.stop(c.var.stored.problemId);
    return c.redirect(`${c.var.path}#rehearsal`, 303);
  })
  .on(['GET', 'POST'], '/rehearsal/clear', async (c) => {
    const { confirm } = typedIn(await c.req.parseBody());
    if (c.req.method !== 'POST' || !confirm)
      return page(c, { title: 'Clear the rehearsal?', tab: 'Problems' }, clearingCard(c));
    rehearsalOf(c.var.store, c.var.stored.problemId).clear();
    return c.redirect(`${c.var.path}#rehearsal`, 303);
  });

export const problemPages = new Hono<Env>().get('/', listPage).route('/:problem', onePages);
