import { Hono } from 'hono';
import { html } from 'hono/html';
import { InputError } from '../../../core/common/index.js';
import { vetoedHint } from '../../../core/reports/index.js';
import {
  defaultCorrection,
  describeVeto,
  findVeto,
  listVetoes,
  misledBy,
  redoVeto,
  sendCorrection,
  undoVeto,
  type Veto,
  vetoHint,
} from '../../../core/tutor/index.js';
import { attempt } from '../attempt.js';
import { problemPath, vetoPath } from '../links.js';
import { refuseQuoting } from '../quoting.js';
import type { Env, Visit } from '../site.js';
import { faultNote, typedIn, withFault } from '../views/form.js';
import { emptyState, page, table, titleBar } from '../views/layout.js';
import { type Html, sentence, time } from '../views/text.js';
import { type CorrectionForm, changeCard, misledCard, nextBestCard } from '../views/veto.js';

const ONE = '/:veto{\\d{1,15}}';

const stateTag = ({ undoneAt }: Veto): Html =>
  undoneAt === null ? html`<span class="tag bad">in force</span>` : html`<span class="tag">undone</span>`;

function listPage(c: Visit) {
  const { desk, base, zone } = c.var;
  const rows = listVetoes(desk).map((veto) => [
    html`<a href="${vetoPath(base, veto.id)}">Veto ${veto.id}</a> ${stateTag(veto)}`,
    html`<a href="${problemPath(base, veto.problem)}">${veto.problem}</a>`,
    sentence(describeVeto(desk, veto)),
    html`${time(veto.madeAt, zone)}, by <bdi>${veto.madeBy}</bdi>`,
  ]);
  const none = emptyState(
    'No vetoes',
    html`To mark a hint as wrong, find it in the <a href="${base}/log">hint log</a> and press Veto.`,
  );
  return page(
    c,
    { title: 'Vetoes', tab: 'Hint log' },
    html`${titleBar('Vetoes', `Changes that staff have marked as wrong. Times are in ${zone}.`)}
      ${rows.length > 0 ? html`<section class="card">${table(['Veto', 'Problem', 'The hint was about', 'Made'], rows)}</section>` : none}`,
  );
}

function stateNote({ var: { zone } }: Visit, { madeBy, madeAt, undoneBy, undoneAt }: Veto): Html {
  return undoneAt === null
    ? html`<p class="note good">Vetoed by <bdi>${madeBy}</bdi> on ${time(madeAt, zone)}. Rung no longer offers this on
        this problem, to anyone. Whoever saw it as code has had that part of their budget back.</p>`
    : html`<p class="note">Undone by <bdi>${undoneBy}</bdi> on ${time(undoneAt, zone)}. Rung may offer this again.</p>`;
}

function vetoPage(
  c: Visit,
  veto: Veto,
  form: CorrectionForm = { typed: { text: defaultCorrection(veto) } },
  fault?: string,
) {
  const { desk, store, base } = c.var;
  const hint = vetoedHint(store, veto);
  const [action, label] = veto.undoneAt === null ? ['undo', 'Undo the veto'] : ['redo', 'Veto it again'];
  return page(
    c,
    { title: `Veto ${veto.id}`, tab: 'Hint log' },
    html`${titleBar(
      html`Veto ${veto.id} on <a href="${problemPath(base, veto.problem)}">${veto.problem}</a>`,
      sentence(describeVeto(desk, veto)),
      html`<form class="actions" method="post" action="${vetoPath(base, veto.id)}/${action}">
        <a class="button" href="${base}/vetoes">All vetoes</a> <button>${label}</button></form>`,
    )}
      ${faultNote(fault)} ${stateNote(c, veto)} ${changeCard(c, hint)}
      <div id="misled">${misledCard(c, veto, misledBy(desk, veto), form)}</div>
      ${hint && veto.undoneAt === null && nextBestCard(c, hint)}`,
  );
}

/** A handler for one of the course's own vetoes. */
function withVeto(handle: (c: Visit, veto: Veto) => Response | Promise<Response>) {
  return (c: Visit) => {
    const veto = findVeto(c.var.desk, Number(c.req.param('veto')));
    return veto ? handle(c, veto) : c.notFound();
  };
}

async function correct(c: Visit, veto: Veto) {
  const { desk, base } = c.var;
  const body = await c.req.parseBody({ all: true });
  const ticked = [body.student ?? []].flat().map(Number);
  const text = typeof body.text === 'string' ? body.text : '';
  const { fault } = await attempt(c, async () => {
    await refuseQuoting(c, text);
    return sendCorrection(desk, veto, ticked, text);
  });
  if (fault === undefined) return c.redirect(`${vetoPath(base, veto.id)}#misled`, 303);
  if (veto.undoneAt !== null) return vetoPage(c, veto, undefined, fault);
  return vetoPage(c, veto, { typed: withFault({ text }, 'text', fault), ticked });
}

export const vetoPages = new Hono<Env>()
  .get('/', listPage)
  .post('/', async (c) => {
    const { ladder, hint = ladder ?? '' } = typedIn(await c.req.parseBody());
    if (!/^\d{1,15}$/.test(hint)) throw new InputError('No hint was named. Press Veto beside one.');
    const veto = vetoHint(c.var.desk, Number(hint), ladder === undefined ? 'shown' : 'ladder');
    return veto ? c.redirect(vetoPath(c.var.base, veto.id), 303) : c.notFound();
  })
  .get(ONE, withVeto(vetoPage))
  .get(
    `${ONE}/correction`,
    withVeto((c, { id }) => c.redirect(vetoPath(c.var.base, id))),
  )
  .post(`${ONE}/correction`, withVeto(correct));

for (const [action, change] of Object.entries({ undo: undoVeto, redo: redoVeto })) {
  vetoPages.post(
    `${ONE}/${action}`,
    withVeto((c, veto) => {
      change(c.var.desk, veto);
      return c.redirect(vetoPath(c.var.base, veto.id), 303);
    }),
  );
}
