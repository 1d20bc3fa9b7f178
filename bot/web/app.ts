import { Hono } from 'hono';
import { createMiddleware } from 'hono/factory';
import { findCourse } from '../../core/course/index.js';
import { logZone } from '../../core/tutor/index.js';
import { assets } from './assets.js';
import { guards } from './guards.js';
import { coursePath } from './links.js';
import { callPages } from './pages/calls.js';
import { conversationPages } from './pages/conversation.js';
import { errorPage, notFoundPage } from './pages/errors.js';
import { logPages } from './pages/log.js';
import { mistakesPages } from './pages/mistakes.js';
import { notePages } from './pages/notes.js';
import { overviewPages } from './pages/overview.js';
import { privacyPages } from './pages/privacy.js';
import { problemPages } from './pages/problems.js';
import { publishingPages } from './pages/publishing.js';
import { rulesPages } from './pages/rules.js';
import { homePage, readSession, requireSession, signInPages } from './pages/sign-in.js';
import { studentPages } from './pages/students.js';
import { vetoPages } from './pages/vetoes.js';
import type { Env, Site } from './site.js';

const requireCourse = createMiddleware<Env>(async (c, next) => {
  const store = findCourse(c.var.site.installation, c.req.param('course') ?? '');
  if (!store) return c.notFound();
  c.set('store', store);
  c.set('base', coursePath(store));
  c.set('zone', logZone(store));
  return next();
});

/** Whatever is added after `requireSession` is for the course's staff alone. */
const coursePages = new Hono<Env>()
  .use(requireCourse)
  .route('/', signInPages)
  .use(readSession)
  .route('/privacy', privacyPages)
  .use(requireSession)
  .route('/', overviewPages)
  .route('/log', logPages)
  .route('/students', studentPages)
  .route('/conversations', conversationPages)
  .route('/mistakes', mistakesPages)
  .route('/problems', problemPages)
  .route('/notes', notePages)
  .route('/vetoes', vetoPages)
  .route('/calls', callPages)
  .route('/publishing', publishingPages)
  .route('/rules', rulesPages);

export function createApp(site: Site, openRoutes = new Hono()): Hono<Env> {
  return new Hono<Env>({ strict: false })
    .use((c, next) => {
      c.set('site', site);
      c.header('Cache-Control', 'no-store');
      return next();
    })
    .route('/', openRoutes)
    .use(...guards(site))
    .route('/', assets)
    .get('/', homePage)
    .route('/c/:course', coursePages)
    .notFound(notFoundPage)
    .onError(errorPage);
}
