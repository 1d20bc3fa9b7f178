/** Words, numbers and marks. Every value goes through `html`, which escapes it. */

import { html } from 'hono/html';
import { DateTime } from 'luxon';
import { type Cap, inline, type Level, type Part, type Role, showControls } from '../../../core/common/index.js';
import { isNamed } from '../../../core/course/index.js';
import { countPassed, type Mask } from '../../../core/problem/index.js';
import type { Channels } from '../../../core/reports/index.js';
import type { Store } from '../../../core/tutor/index.js';

export type Html = ReturnType<typeof html>;

export const ROLE_NAMES: Record<Role, string> = { ta: 'TA', instructor: 'Instructor' };

/** Tests shown as a row of marks. With more, the count says it better. */
const MAX_MARKS = 24;

export const number = (count: number): string => count.toLocaleString('en');

export const plural = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

/** Rounding never turns a few into none, or nearly all into all. */
export function percent(part: number, whole: number): string {
  if (whole === 0) return '–';
  const rounded = Math.round((100 * part) / whole);
  if (rounded === 0 && part > 0) return '<1%';
  return rounded === 100 && part < whole ? '>99%' : `${rounded}%`;
}

export function time(at: number, zone: string): Html {
  const moment = DateTime.fromMillis(at, { zone, locale: 'en' });
  return html`<time datetime="${moment.toISO()}">${moment.toFormat('d LLL yyyy, HH:mm')}</time>`;
}

export function duration(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  if (minutes < 60) return minutes < 1 ? 'under a minute' : plural(minutes, 'minute');
  const hours = Math.round(minutes / 60);
  return hours < 48 ? plural(hours, 'hour') : plural(Math.round(hours / 24), 'day');
}

const MARKS: Record<string, string> = { '✅': 'pass', '❌': 'fail' };

/** A mask's emoji stay in the text, and the style sheet draws over them, since not every machine has a font for them. */
function withMarks(text: string): Html {
  return html`${text.split(/([✅❌])/).map((piece, i) => (i % 2 === 1 ? html`<i class="${MARKS[piece]}">${piece}</i>` : piece))}`;
}

export function parts(pieces: readonly Part[]): Html {
  return html`${pieces.map((part) =>
    typeof part === 'string' ? withMarks(showControls(part)) : html`<code>${showControls(part.code)}</code>`,
  )}`;
}

/** What is between a pair of backticks is code. */
function splitCode(text: string): Part[] {
  return text.split(/`([^`]+)`/).map((piece, i) => (i % 2 === 1 ? { code: piece } : piece));
}

export const sentence = (text: string): Html => parts(splitCode(text));

export function studentName({ student, displayName }: { student: string; displayName: string | null }): Html {
  return html`<bdi title="${student}">${displayName ?? student}</bdi>`;
}

export const courseName = (store: Store): string => (isNamed(store) ? `the course ${store.course}` : 'this course');

export const channelName = (channels: Channels, id: string): string => channels.get(id) ?? id;

export function withChannelNames(channels: Channels, pieces: readonly Part[]): Part[] {
  return pieces.map((part) =>
    typeof part !== 'string' && part.channel ? inline(channelName(channels, part.code)) : part,
  );
}

export const levelTag = (level: Cap): Html => html`<span class="tag ${level}">${level}</span>`;

/** For a row of the log. A refusal has no rung. */
export const rungTag = (level: Level | null): Html =>
  level ? levelTag(level) : html`<span class="tag bad">refused</span>`;

export function maskMarks(mask: Mask | null): Html {
  if (mask === null) return html`<span class="tag bad">does not compile</span>`;
  const marks = [...(mask.length > MAX_MARKS ? '' : mask)].map(
    (mark) => html`<i class="${mark === '1' ? 'pass' : 'fail'}"></i>`,
  );
  return html`<span class="mask"><span aria-hidden="true">${marks}</span>${countPassed(mask)} of ${mask.length}</span>`;
}

export function ratingTag(helpful: boolean | null): Html {
  if (helpful === null) return html``;
  return helpful ? html`<span class="tag good">helpful</span>` : html`<span class="tag bad">not helpful</span>`;
}
