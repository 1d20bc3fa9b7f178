import { Hono } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { createMiddleware } from 'hono/factory';
import { html } from 'hono/html';
import { coursesIn } from '../../../core/course/index.js';
import {
  beginSession,
  channelsOf,
  endSession,
  holderOf,
  LINK_MINUTES,
  SESSION_HOURS,
} from '../../../core/reports/index.js';
import type { Store } from '../../../core/tutor/index.js';
import { coursePath } from '../links.js';
import type { Env, Visit } from '../site.js';
import { page } from '../views/layout.js';
import { courseName, ROLE_NAMES } from '../views/text.js';
import { messagePage } from './errors.js';

const HOW =
  "Ask Rung for a sign-in link with its staff command in the course's chat, or run `rung login` where Rung runs.";

/** One for each course, so that staff of two can be signed in to both. */
const cookieOf = ({ courseId }: Store): string => `rung-${courseId}`;

function signedIn(c: Visit, store: Store) {
  return holderOf(store, 'session', getCookie(c, cookieOf(store)) ?? '', c.var.site.now());
}

/** Gives staff who are signed in their desk, and lets anyone pass. */
export const readSession = createMiddleware<Env>(async (c, next) => {
  const { store, site } = c.var;
  const staff = signedIn(c, store);
  if (staff) c.set('desk', { store, by: staff.account, role: staff.role, defaults: site.defaults, now: site.now });
  return next();
});

export const requireSession = createMiddleware<Env>(async (c, next) => {
  if (!c.var.desk) return messagePage(c, 401, 'Sign in', `These pages are for the course's staff. ${HOW}`);
  c.set('channels', channelsOf(c.var.store));
  return next();
});

/** Names only the courses that the visitor is signed in to. */
export function homePage(c: Visit) {
  const [first, ...others] = coursesIn(c.var.site.installation).filter((store) => signedIn(c, store));
  if (!first) return messagePage(c, 200, 'Sign in', `These pages are for a course's staff. ${HOW}`);
  if (others.length === 0) return c.redirect(coursePath(first));
  const links = [first, ...others].map((store) => html`<li><a href="${coursePath(store)}">${store.course}</a></li>`);
  return page(c, { title: 'Courses' }, html`<section class="card narrow"><h1>Courses</h1><ul>${links}</ul></section>`);
}

function deadLink(c: Visit) {
  if (signedIn(c, c.var.store)) return c.redirect(c.var.base, 303);
  return messagePage(c, 410, 'This link no longer works', `A link works once, for ${LINK_MINUTES} minutes. ${HOW}`);
}

export const signInPages = new Hono<Env>()
  // A chat client fetches a link to preview it, so looking spends nothing.
  .get('/sign-in/:token', (c) => {
    const { store, site } = c.var;
    const staff = holderOf(store, 'link', c.req.param('token'), site.now());
    if (!staff) return deadLink(c);
    // The overview comes next.
    site.reports.warm();
    return page(
      c,
      { title: 'Sign in' },
      html`<form class="card narrow" method="post">
        <h1>Sign in</h1>
        <p>${ROLE_NAMES[staff.role]} of ${courseName(store)}, for ${SESSION_HOURS} hours.</p>
        <button class="primary" autofocus>Sign in</button>
      </form>`,
    );
  })
  .post('/sign-in/:token', (c) => {
    const { store, base, site } = c.var;
    const session = beginSession(store, c.req.param('token'), site.now());
    if (!session) return deadLink(c);
    const secure = /^https:/i.test(site.publicUrl ?? '');
    setCookie(c, cookieOf(store), session, { httpOnly: true, sameSite: 'Lax', secure, maxAge: SESSION_HOURS * 3600 });
    return c.redirect(base, 303);
  })
  .post('/sign-out', (c) => {
    endSession(c.var.store, deleteCookie(c, cookieOf(c.var.store)) ?? '');
    return c.redirect('/', 303);
  });
