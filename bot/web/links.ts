/** The addresses that chat and the command line hand out. Apart from the server, which they need not load. */
import { issuePass, type Staff } from '../../core/reports/index.js';
import type { Store } from '../../core/tutor/index.js';

export { LINK_MINUTES } from '../../core/reports/index.js';

/** Where a course's pages are, with no slash at the end. */
export function coursePath({ course }: Pick<Store, 'course'>): string {
  return `/c/${encodeURIComponent(course)}`;
}

/** The caller has checked that the account holds the role. */
export function createSignInLink(store: Store, staff: Staff, baseUrl: string, now: number): string {
  return new URL(`${coursePath(store)}/sign-in/${issuePass(store, 'link', staff, now)}`, baseUrl).href;
}

/** `base` is the course's path. */
export function problemPath(base: string, id: string): string {
  return `${base}/problems/${encodeURIComponent(id)}`;
}

/** The conversation that holds a submission, opened at it. */
export function submissionPath(base: string, submissionId: number): string {
  return `${base}/conversations/${submissionId}#submission-${submissionId}`;
}

/** The same, opened at one of its hints. */
export function hintPath(base: string, submissionId: number, hintId: number): string {
  return `${base}/conversations/${submissionId}#hint-${hintId}`;
}

export function vetoPath(base: string, vetoId: number): string {
  return `${base}/vetoes/${vetoId}`;
}

export const callPath = (base: string, ticketId: number): string => `${base}/calls/${ticketId}`;
