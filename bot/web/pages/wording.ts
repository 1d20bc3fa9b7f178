/** The course's own words for one of the catalogue's causes. */
import { Hono } from 'hono';
import { html } from 'hono/html';
import {
  blanksFor,
  readWording,
  standardWording,
  WORDING_FIELDS,
  type Wording,
  type WordingField,
} from '../../../core/hints/index.js';
import { listWordings, saveWording } from '../../../core/tutor/index.js';
import { attempt } from '../attempt.js';
import { refuseQuoting } from '../quoting.js';
import type { Env, Visit } from '../site.js';
import { hidden, queryOf, type Typed, typedIn, withFault } from '../views/form.js';
import { page, titleBar } from '../views/layout.js';
import { textField } from '../views/notes.js';
import { type Html, sentence } from '../views/text.js';

const LABELS: Record<WordingField, string> = {
  name: 'name: what the bug was, once it has gone',
  seen: 'seen: what happens there, at location',
  question: 'question: what to ask oneself, at location',
  idea: 'idea: why it goes wrong, at operation',
};

function fieldView(standard: Wording, typed: Typed, field: WordingField): Html {
  const blanks = blanksFor(standard, field);
  return html`${textField(LABELS[field], field, typed, field === 'name' ? 1 : 3)}
    <p class="hint">${standard[field] ? html`Rung's: ${standard[field]}` : 'Rung says nothing here.'}
      ${blanks.length > 0 && html`<br>Blanks: ${sentence(blanks.map((blank) => `\`${blank}\``).join(' '))}`}</p>`;
}

function wordingPage(c: Visit, cause: string, typed: Typed) {
  const { store, base } = c.var;
  const standard = standardWording(cause);
  return page(
    c,
    { title: 'Reword a cause', tab: 'Notes' },
    html`${titleBar('Reword a cause', html`${standard.name} (<code>${cause}</code>), on every problem of the course.`)}
      <form class="card note-form" method="post" action="${base}/notes/wording">
        ${hidden('cause', cause)}
        <p class="hint">A field that you leave empty keeps Rung's words. A blank is filled from the student's own program, and a
          sentence whose blank cannot be filled is left out. Put code between backticks.</p>
        ${WORDING_FIELDS.map((field) => fieldView(standard, typed, field))}
        <div class="actions">
          <button class="primary">Save the wording</button>
          ${listWordings(store)[cause] && html`<button name="reset" value="yes">Go back to Rung's words</button>`}
          <a href="${base}/notes">Cancel</a>
        </div>
      </form>`,
  );
}

/** The form again, if a field is wrong. */
async function refusal(c: Visit, cause: string, typed: Typed) {
  const before = listWordings(c.var.store)[cause];
  for (const field of WORDING_FIELDS.filter((each) => typed[each])) {
    const read = () => readWording(cause, { [field]: typed[field] })[field] ?? '';
    const { fault } = await attempt(c, () => refuseQuoting(c, read(), before?.[field]));
    if (fault) return wordingPage(c, cause, withFault(typed, field, fault));
  }
  return undefined;
}

export const wordingPages = new Hono<Env>()
  .get('/', (c) => {
    const { cause } = queryOf(c);
    if (cause === undefined) return c.redirect(`${c.var.base}/notes`);
    return wordingPage(c, cause, { ...listWordings(c.var.store)[cause] });
  })
  .post('/', async (c) => {
    const { cause, ...typed } = typedIn(await c.req.parseBody());
    if (cause === undefined) return c.redirect(`${c.var.base}/notes`, 303);
    const wanted = typed.reset ? {} : typed;
    const refused = await refusal(c, cause, wanted);
    if (refused) return refused;
    saveWording(c.var.desk, cause, readWording(cause, wanted));
    return c.redirect(`${c.var.base}/notes?done=reworded`, 303);
  });
