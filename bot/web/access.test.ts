import { once } from 'node:events';
import { get } from 'node:http';
import { Hono } from 'hono';
import { describe, expect, test } from 'vitest';
import { MAX_CODE_BYTES } from '../../core/problem/file.js';
import { LINK_MINUTES, SESSION_HOURS } from '../../core/reports/review/passes.js';
import { selectChanges } from '../../core/store/settings.js';
import { openTicket } from '../../core/store/tickets.js';
import { upsertVeto } from '../../core/store/vetoes.js';
import { addProblem, addSubmission } from '../../core/testing/log.js';
import { createApp } from './app.js';
import { RULE_FORMS } from './rule-forms.js';
import { emptySite, HOUR, NOW } from './testing/site.js';

const COURSE = '/c/:course';
const OPEN = ['GET /sign-in/:token', 'POST /sign-in/:token', 'POST /sign-out', 'GET /privacy'];
const INSTRUCTORS_ONLY = ['POST /rules/staff', 'POST /rules/accounts', 'POST /rules/retention'];

/** From the app itself, so that a new route is checked without being named here. */
const ALL = createApp({ host: '127.0.0.1' } as never).routes.filter(({ method }) => method !== 'ALL');
const ROUTES = ALL.filter(({ path }) => path.startsWith(COURSE)).map(({ method, path }) => {
  const pattern = path.slice(COURSE.length);
  return { name: `${method} ${pattern}`, method, path: pattern.replace(':problem', 'p').replace(/:[^/]+/, '1') };
});
const STAFF_ROUTES = ROUTES.filter(({ name }) => !OPEN.includes(name));

/** In each, problem `p` has one hint. Submission 1, call 1 and rule 1 are those of the first. */
async function twoCourses() {
  const site = await emptySite();
  const [ours, theirs] = ['ours', 'theirs'].map((name) => {
    const store = site.course(name);
    const sent = { student: `${name}-student`, channel: `${name}-channel`, code: `${name}-code`, at: NOW - HOUR };
    openTicket(
      store,
      addSubmission(store, { ...sent, problemId: addProblem(store, 'p'), mask: '01', levels: ['tests'] }),
      NOW,
    );
    addProblem(store, `${name}-problem`);
    return store;
  });
  upsertVeto(ours, { problemId: 1, key: ['a'], mistake: null, hintId: null, madeBy: 'ours-ta', madeAt: NOW });
  const instructor = await site.signIn(ours);
  await instructor.post('/rules/level', { value: 'tests', channel: 'ours-channel' });
  return { site, ours, theirs, instructor };
}

async function statuses(visitor, routes = STAFF_ROUTES, headers?) {
  const found: Record<string, number> = {};
  for (const { name, method, path } of routes) {
    found[name] = (await (method === 'GET' ? visitor.get(path) : visitor.post(path, {}, headers))).status;
  }
  return found;
}

const each = (status: number, routes = STAFF_ROUTES) => Object.fromEntries(routes.map(({ name }) => [name, status]));
const withStatus = (found: Record<string, number>, ...wanted: number[]) =>
  Object.keys(found).filter((name) => wanted.includes(found[name]));

describe('every route', () => {
  test('is under a course, but for the front page and the static files', () => {
    const others = ALL.filter(({ path }) => !path.startsWith(COURSE) && !path.startsWith('/static/'));
    expect(others.map(({ path }) => path)).toEqual(['/']);
    expect(STAFF_ROUTES.length).toBeGreaterThan(30);
  });

  test("refuses a stranger, another course's instructor, and a link in place of a session", async () => {
    const { site, ours, theirs, instructor } = await twoCourses();
    const [name] = instructor.cookie.split('=');
    const other = (await site.signIn(theirs)).cookie;
    const cookies = ['', other, `${name}=${other.split('=')[1]}`, `${name}=${site.link(ours).split('/').at(-1)}`];
    for (const cookie of cookies) expect(await statuses(site.visit(ours, cookie))).toEqual(each(401));
    expect(selectChanges(ours, 10)).toHaveLength(1);
  });

  test("lets an instructor in, and a TA everywhere but the instructor's forms", async () => {
    const { site, ours, instructor } = await twoCourses();
    expect(withStatus(await statuses(instructor), 401, 403, 404, 500)).toEqual([]);
    const ta = await site.signIn(ours, 'ta');
    const publishing = STAFF_ROUTES.flatMap(({ name, path }) => (path.startsWith('/publishing') ? name : []));
    expect(withStatus(await statuses(ta), 401, 403, 404, 500)).toEqual([...publishing, ...INSTRUCTORS_ONLY]);
    expect(await ta.read('/rules')).not.toContain(RULE_FORMS.staff.title);
  });

  test("shows and changes nothing of another course's, even by its id", async () => {
    const { site, ours, theirs } = await twoCourses();
    const outsider = await site.signIn(theirs);
    for (const { path } of STAFF_ROUTES.filter(({ method }) => method === 'GET')) {
      expect(await outsider.read(path), path).not.toContain('ours-');
    }
    expect((await outsider.get('/conversations/1')).status).toBe(404);
    expect((await outsider.get('/problems/ours-problem')).status).toBe(404);
    expect((await outsider.get('/log?student=ours-student')).status).toBe(422);
    expect(await outsider.read('/log?channel=ours-channel')).toContain('No hint matches');
    expect((await outsider.post('/rules/1/remove')).status).toBe(422);
    expect(selectChanges(ours, 10)).toHaveLength(1);
  });

  test.each([
    { origin: 'https://elsewhere.example' },
    { origin: 'http://127.0.0.1:1', 'sec-fetch-site': 'same-site' },
    { origin: 'null', 'content-type': 'text/plain' },
    {},
  ])('refuses a form from elsewhere: %j', async (headers) => {
    const { ours, instructor } = await twoCourses();
    const forms = ROUTES.filter(({ method }) => method === 'POST');
    expect(await statuses(instructor, forms, headers)).toEqual(each(403, forms));
    expect(selectChanges(ours, 10)).toHaveLength(1);
    expect((await instructor.get('/log')).status).toBe(200);
  });
});

describe('a sign-in link', () => {
  test('survives a preview, works once, and is not stored', async () => {
    const site = await emptySite();
    const store = site.course('cs1');
    const link = site.link(store);
    const preview = await fetch(link);
    expect([preview.status, preview.headers.has('set-cookie')]).toEqual([200, false]);
    expect(store.db.serialize().includes(link.split('/').at(-1))).toBe(false);

    const tries = await Promise.all([site.spend(link), site.spend(link)]);
    expect(tries.map(({ status }) => status).sort()).toEqual([303, 410]);
    expect(tries.flatMap(({ headers }) => headers.getSetCookie())).toEqual([
      expect.stringMatching(/HttpOnly; SameSite=Lax$/),
    ]);
    expect((await fetch(link)).status).toBe(410);
  });

  test('expires, and opens no other course', async () => {
    const site = await emptySite();
    const [store] = [site.course('cs1'), site.course('cs2')];
    const [early, late] = [site.link(store), site.link(store)];
    expect((await site.spend(early.replace('/cs1/', '/cs2/'))).status).toBe(410);
    site.clock.now += LINK_MINUTES * 60_000 - 1;
    expect((await site.spend(early)).status).toBe(303);
    site.clock.now += 1;
    expect((await site.spend(late)).status).toBe(410);
  });
});

describe('a session', () => {
  test('ends with its time, on signing out, and when the role is changed', async () => {
    const site = await emptySite();
    const store = site.course('cs1');
    const [instructor, leaver, demoted] = [
      await site.signIn(store),
      await site.signIn(store, 'ta', 'leaver'),
      await site.signIn(store, 'instructor', 'demoted'),
    ];
    const unspent = site.link(store, 'instructor', 'demoted');
    const signedIn = () => Promise.all([instructor, leaver, demoted].map(async ({ get }) => (await get('/log')).ok));
    expect(await signedIn()).toEqual([true, true, true]);

    await leaver.post('/sign-out');
    await instructor.post('/rules/staff', { account: 'demoted', value: 'ta' });
    expect((await site.spend(unspent)).status).toBe(410);
    site.clock.now += SESSION_HOURS * HOUR - 1;
    expect(await signedIn()).toEqual([true, false, false]);
    site.clock.now += 1;
    expect(await signedIn()).toEqual([false, false, false]);
  });

  test('of a TA cannot remove a member of staff', async () => {
    const site = await emptySite();
    const store = site.course('cs1');
    await (await site.signIn(store)).post('/rules/staff', { account: 'U0COLLEAGUE', value: 'instructor' });
    expect((await (await site.signIn(store, 'ta')).post('/rules/1/remove')).status).toBe(403);
    expect(selectChanges(store, 10)).toHaveLength(1);
  });

  test('is what the front page lists courses by', async () => {
    const site = await emptySite();
    const [first, second] = ['cs1', 'cs2', 'cs3'].map(site.course);
    const front = (cookie: string) => fetch(site.url, { headers: { cookie }, redirect: 'manual' });
    const cookies = [(await site.signIn(first)).cookie, (await site.signIn(second)).cookie];
    expect(await (await front('')).text()).not.toMatch(/cs\d/);
    expect((await front(cookies[0])).headers.get('location')).toBe('/c/cs1');
    expect((await (await front(cookies.join('; '))).text()).match(/>cs\d</g)).toEqual(['>cs1<', '>cs2<']);
  });
});

describe('the server', () => {
  test("answers to its own names alone, but for the operator's routes", async () => {
    const { url } = await emptySite({ routes: new Hono().get('/healthz', (c) => c.text('ok')) });
    const statusOf = async (path: string, host: string) => {
      const [response] = await once(get(url + path, { headers: { host } }), 'response');
      return response.resume().statusCode;
    };
    expect(await statusOf('/', 'localhost')).toBe(200);
    expect(await statusOf('/', 'elsewhere.example')).toBe(421);
    expect(await statusOf('/healthz', 'elsewhere.example')).toBe(200);
  });

  test('behind a proxy takes forms from the public address, and keeps the cookie to HTTPS', async () => {
    const first = await emptySite();
    const port = Number(new URL(first.url).port);
    await expect(emptySite({ port })).rejects.toThrow(/RUNG_WEB_PORT/);
    // With its port taken it reports the address that it does listen on, which is the one that a test can reach.
    const origin = 'https://rung.example.edu';
    const site = await emptySite({ port, anyPort: true, publicUrl: origin });
    const store = site.course('cs1');
    const response = await site.visit(store).post(site.link(store).replace(/.*\/cs1/, ''), {}, { origin });
    expect(response.headers.get('set-cookie')).toContain('Secure');
  });

  test('refuses a program that is too long, and says what the limit is', async () => {
    const { instructor } = await twoCourses();
    const sent = (bytes: number) => instructor.post('/problems/p/try', { code: 'x'.repeat(bytes) });
    const [long, huge] = [await sent(MAX_CODE_BYTES + 1), await sent(7 * MAX_CODE_BYTES)];
    expect([long.status, huge.status]).toEqual([422, 413]);
    for (const response of [long, huge]) expect(await response.text()).toContain(`up to ${MAX_CODE_BYTES / 1024} KB`);
  });
});
