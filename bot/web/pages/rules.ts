import { Hono } from 'hono';
import { html } from 'hono/html';
import { HTTPException } from 'hono/http-exception';
import { InputError, type Reply, text } from '../../../core/common/index.js';
import { listProblems } from '../../../core/course/index.js';
import { CAP_MEANINGS, type Change, type Setting } from '../../../core/hints/index.js';
import { changesPage, rulesInForce } from '../../../core/reports/index.js';
import {
  type Desk,
  describeAuthor,
  describeChange,
  type FoundStudent,
  removerOf,
  retentionDays,
  rulingAt,
  showShare,
  Unconfirmed,
} from '../../../core/tutor/index.js';
import { problemPath } from '../links.js';
import { CHANNEL_LIST, RULE_FORMS, type RuleForm } from '../rule-forms.js';
import type { Env, Visit } from '../site.js';
import { replyView } from '../views/code.js';
import { faultNote, hidden, queryOf, type Typed, typedIn, withFault } from '../views/form.js';
import { card, emptyState, page, pager, table, titleBar } from '../views/layout.js';
import { nameAndId, studentChoices, studentsMatching } from '../views/students.js';
import { type Html, levelTag, parts, plural, time, withChannelNames } from '../views/text.js';

const PAGE_SIZE = 20;

/** A form that was refused, to be shown again as it was typed. */
interface Refused {
  name: string;
  typed: Typed;
  fault: string;
  /** Not set if no form was sent, as when a rule is removed. */
  field: string | undefined;
  /** It was only queried, and may be sent again as it stands. */
  canConfirm: boolean;
  /** Those who may have been meant, if the field names a student. */
  students: FoundStudent[];
}

/** Whose confirmation is waiting to be shown. */
const readerOf = ({ store, by }: Desk): string => `${store.courseId} ${by}`;

/** A lock that is over and a release that has come decide nothing more. */
function isOver(setting: Setting, now: number): boolean {
  return (
    (setting.name === 'lock' && setting.value.until <= now) || (setting.name === 'release' && setting.value <= now)
  );
}

function changeView({ var: { channels, zone } }: Visit, change: Change): Html {
  return parts(withChannelNames(channels, describeChange(change, zone)));
}

/** What was done, as against what was set, leads to its problem. */
function loggedView(c: Visit, change: Change): Html {
  if (change.name !== 'action' || change.problem === null) return changeView(c, change);
  const link = html`<a href="${problemPath(c.var.base, change.problem)}">${change.problem}</a>`;
  return html`${changeView(c, { ...change, problem: null })} · ${link}`;
}

function confirmationView({ var: { channels } }: Visit, reply: Reply): Html {
  const named = reply.map((block) =>
    block.kind === 'text' ? text(...withChannelNames(channels, block.parts)) : block,
  );
  return html`<div class="note good" role="status">${replyView(named)}</div>`;
}

function inForceCard(c: Visit): Html {
  const { desk, base, zone } = c.var;
  const settings = rulesInForce(desk.store);
  const course = rulingAt(desk);
  const rows = settings
    .filter((setting) => !isOver(setting, desk.now()))
    .sort((a, b) => a.name.localeCompare(b.name))
    .map(
      (setting) => html`<li class="rule">
        <span id="rule-${setting.id}">${changeView(c, setting)}<small>${describeAuthor(setting, zone)}</small></span>
        ${
          removerOf(desk, setting) &&
          html`<form method="post" action="${base}/rules/${setting.id}/remove">
            <button class="quiet" aria-describedby="rule-${setting.id}">${setting.name === 'lock' ? 'Lift' : 'Remove'}</button>
          </form>`
        }
      </li>`,
    );
  return card(
    'In force',
    'For the whole course, unless a rule below is narrower.',
    html`${course.lockedUntil !== null && html`<p class="note bad">Locked until ${time(course.lockedUntil, zone)}.</p>`}
      <p>${levelTag(course.cap.value)} Students ${CAP_MEANINGS[course.cap.value]}.</p>
      <p>They wait ${course.waitSeconds.value} s between the upper rungs, may be shown ${showShare(course.revealShare.value)}
        as code, and may send ${course.hourlyLimit.value} submissions an hour.
        What they send is kept for ${plural(retentionDays(desk.store), 'day')}.</p>
      ${rows.length > 0 ? html`<ul class="divided">${rows}</ul>` : emptyState('No rules have been set', 'Those are the defaults.')}`,
  );
}

/** A form of its own, so that it sends what was refused, with `changed`, and not what has been typed since. */
function sendAgain({ var: { base } }: Visit, { name, typed }: Refused, changed: Typed, button: Html): Html {
  const fields = Object.entries({ ...typed, ...changed });
  return html`<form method="post" action="${base}/rules/${name}">
    ${fields.map(([field, value]) => hidden(field, value))} ${button}
  </form>`;
}

/** Part of a name changes nothing, even if only one student has it, until one of these is pressed. */
function waysOn(c: Visit, refused: Refused): Html {
  const { field = '', students, canConfirm } = refused;
  const choice = (each: FoundStudent) =>
    sendAgain(c, refused, { [field]: each.student }, html`<button>Save for ${nameAndId(each)}</button>`);
  const insist =
    students.length > 0
      ? html`<button>Save for someone new</button>`
      : html`<button class="primary">Yes, I mean it</button>`;
  return html`${students.length > 0 && studentChoices(students, choice)}
    ${canConfirm && sendAgain(c, refused, { confirm: 'yes' }, html`<p>${insist}</p>`)}`;
}

function formsCard(c: Visit, refused: Refused | undefined): Html {
  const { desk, base } = c.var;
  const listings = listProblems(desk.store);
  const forms = Object.entries<RuleForm>(RULE_FORMS)
    .filter(([, { instructorOnly }]) => !instructorOnly || desk.role === 'instructor')
    .map(([name, { title, hint, fields }]) => {
      const again = refused?.name === name ? refused : undefined;
      return html`<details ${(again || (!refused && ['level', 'lock'].includes(name))) && 'open'}>
        <summary><strong>${title}</strong></summary>
        <p class="hint">${hint}</p>
        <form class="fields" method="post" action="${base}/rules/${name}" aria-label="${title}">
          ${fields(withFault(again?.typed ?? {}, again?.field, again?.fault), listings)}<button class="primary">Save</button>
        </form>
        ${again && waysOn(c, again)}
      </details>`;
    });
  return card('Change', 'A change applies at once, and is logged.', html`<div class="divided">${forms}</div>`);
}

function changesCard(c: Visit): Html {
  const { store, base, zone } = c.var;
  const before = Number(queryOf(c).before) || undefined;
  const { changes, hasOlder } = changesPage(store, PAGE_SIZE, before);
  const rows = changes.map((each) => [time(each.changedAt, zone), loggedView(c, each), each.changedBy]);
  return html`<div id="changes">${card(
    'Log of changes',
    'To rules, notes, vetoes, calls and problems: from these pages, from chat and from the command line.',
    html`${rows.length > 0 ? table(['When', 'Change', 'By'], rows) : emptyState('No changes yet', 'Each is listed here, with who made it.')}
      ${pager(
        ['Newest', before !== undefined && `${base}/rules#changes`],
        ['Older', hasOlder && `${base}/rules?before=${changes.at(-1)?.id}#changes`],
      )}`,
  )}</div>`;
}

function rulesPage(c: Visit, refused?: Refused) {
  const { site, desk, zone, channels } = c.var;
  const confirmation = site.confirmations.get(readerOf(desk));
  site.confirmations.delete(readerOf(desk));
  return page(
    c,
    { title: 'Rules', tab: 'Rules' },
    html`${titleBar('Rules', `Levels, locks and limits. Times are in ${zone}.`)}
      ${confirmation && confirmationView(c, confirmation)}
      ${refused?.field === undefined && faultNote(refused?.fault)}
      <div class="columns"><div>${inForceCard(c)}</div><div>${formsCard(c, refused)}</div></div>
      ${changesCard(c)}
      <datalist id="${CHANNEL_LIST}">${[...channels.values()].map((channel) => html`<option value="${channel}"></option>`)}</datalist>`,
  );
}

const forbidden = (message = 'Only an instructor can do that. Ask one of them.') => new HTTPException(403, { message });

function refusalOf({ var: { store } }: Visit, name: string, typed: Typed, error: InputError): Refused {
  const { field, message } = error;
  const students = field === 'student' || field === 'account' ? studentsMatching(store, typed[field]) : [];
  const canConfirm = error instanceof Unconfirmed;
  const isPart = canConfirm && students.length > 0;
  const fault = isPart ? 'That is only part of a name, so nothing was changed. Choose whom you mean below.' : message;
  return { name, typed, field, fault, canConfirm, students };
}

/** A change that is made ends in a redirect, so that reloading the page does not make it again. */
function change(c: Visit, name: string, typed: Typed, make: () => Reply) {
  try {
    c.var.site.confirmations.set(readerOf(c.var.desk), make());
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    c.status(422);
    return rulesPage(c, refusalOf(c, name, typed, error));
  }
  return c.redirect(`${c.var.base}/rules`, 303);
}

export const rulesPages = new Hono<Env>()
  .get('/', (c) => rulesPage(c))
  .post('/:id{\\d+}/remove', (c) =>
    change(c, '', {}, () => {
      const setting = rulesInForce(c.var.store).find(({ id }) => id === Number(c.req.param('id')));
      if (!setting) throw new InputError('That rule has been changed or removed since you loaded the page.');
      const remove = removerOf(c.var.desk, setting);
      if (!remove) throw forbidden('You cannot remove that rule here.');
      return remove();
    }),
  );

for (const [name, { apply, instructorOnly }] of Object.entries<RuleForm>(RULE_FORMS)) {
  rulesPages
    .get(`/${name}`, (c) => c.redirect(`${c.var.base}/rules`))
    .post(`/${name}`, async (c) => {
      if (instructorOnly && c.var.desk.role !== 'instructor') throw forbidden();
      const typed = typedIn(await c.req.parseBody());
      return change(c, name, typed, () => apply({ ...c.var.desk, confirmed: typed.confirm === 'yes' }, typed));
    });
}
