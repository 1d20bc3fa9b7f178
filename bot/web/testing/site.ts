/** The real server on loopback, with a clock that a test can move. */
import { onTestFinished } from 'vitest';
import type { Role } from '../../../core/common/choices.js';
import { insertCourse } from '../../../core/store/courses.js';
import type { Store } from '../../../core/store/store.js';
import { AMPLE_SECONDS } from '../../../core/testing/course.js';
import { temporaryStore } from '../../../core/testing/records.js';
import { openTutor } from '../../../core/tutor/tutor.js';
import { coursePath, createSignInLink } from '../links.js';
import { startWeb, type WebOptions } from '../server.js';

export const NOW = Date.UTC(2027, 2, 17, 15);
export const HOUR = 3_600_000;

export type Fields = Record<string, string>;

/** A browser's worth of one course's pages. Redirects are not followed. */
function visitor(url: string, base: string, cookie = '') {
  const send = (path: string, init: RequestInit, headers: Fields = {}) =>
    fetch(url + base + path, { ...init, redirect: 'manual', headers: { cookie, ...headers } });
  const get = (path: string) => send(path, {});
  return {
    cookie,
    get,
    read: async (path: string) => (await get(path)).text(),
    post: (path: string, fields: Fields = {}, headers: Fields = { origin: url }) =>
      send(path, { method: 'POST', body: new URLSearchParams(fields) }, headers),
  };
}

export async function openSite(data: string, options: Partial<WebOptions> = {}) {
  const clock = { now: NOW };
  const faults: unknown[] = [];
  const services = { now: () => clock.now, onFault: (error: unknown) => void faults.push(error) };
  const tutor = openTutor({ ...services, data, waitSeconds: 0, budgetSeconds: AMPLE_SECONDS, oneRequest: true });
  const web = await startWeb({ ...tutor, ...services, host: '127.0.0.1', port: 0, ...options });
  const { url } = web;
  const link = (store: Store, role: Role = 'instructor', account: string = role) =>
    createSignInLink(store, { account, role }, url, clock.now);
  const visit = (store: Store, cookie?: string) => visitor(url, coursePath(store), cookie);
  const spend = (address: string) => fetch(address, { method: 'POST', redirect: 'manual', headers: { origin: url } });

  return {
    url,
    clock,
    tutor,
    link,
    visit,
    spend,
    course: (name: string) => insertCourse(tutor.installation, name),
    async signIn(store: Store, role?: Role, account?: string) {
      const response = await spend(link(store, role, account));
      return visit(store, response.headers.get('set-cookie')?.split(';')[0]);
    },
    /** Fails if the server or the tutor did. */
    async close() {
      await web.stop();
      await tutor.close();
      if (faults.length > 0) throw faults[0];
    },
  };
}

export type TestSite = Awaited<ReturnType<typeof openSite>>;

/** With nothing in it, until the test ends. */
export async function emptySite(options?: Partial<WebOptions>): Promise<TestSite> {
  const site = await openSite(temporaryStore().folder, options);
  onTestFinished(site.close);
  return site;
}
