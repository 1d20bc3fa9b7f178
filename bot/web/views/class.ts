/** The groups of the class view. */

import { html } from 'hono/html';
import { noteMatcher } from '../../../core/hints/index.js';
import { type ClassGroup, type ClassReport, describeTrend } from '../../../core/reports/index.js';
import type { ListedNote } from '../../../core/tutor/index.js';
import { problemPath } from '../links.js';
import type { Typed } from './form.js';
import { withQuery } from './layout.js';
import { type Html, number, plural } from './text.js';

const SPARK_HEIGHT = 10;
const TREND_COLOURS = { rising: 'bad', falling: 'good' };

/** Where a report's links lead. `period` holds the query's fields for it, which they keep. */
export interface Context {
  base: string;
  period: Typed;
  report: ClassReport;
  /** All of the course's. */
  notes: ListedNote[];
}

/** The two views of the Mistakes page. */
export function viewSwitch(base: string, current: 'class' | 'past', problem: string | undefined): Html {
  const link = (view: typeof current, label: string, path: string) =>
    html`<a class="tab" href="${withQuery(base + path, { problem })}" aria-current="${view === current ? 'page' : 'false'}">${label}</a>`;
  return html`<nav class="views" aria-label="Views">
    ${link('class', 'This class', '/mistakes')}${link('past', 'Past classes', '/mistakes/past')}
  </nav>`;
}

function groupPath({ base, period }: Context, { problem, key }: ClassGroup): string {
  return withQuery(`${base}/mistakes/group`, { problem, group: key, ...period });
}

/** `among` are the examples that the lecture view can turn to. */
export function lecturePath(base: string, id: number, among: readonly number[] = []): string {
  return withQuery(`${base}/mistakes/lecture/${id}`, { among: among.length > 1 ? among.join('-') : undefined });
}

/** A group with neither a mistake nor a test, as of questions, gets a note on how to begin. */
function notePath(base: string, { problem, mistake, test, examples: [submission] }: ClassGroup): string {
  const about = test !== null ? { test } : mistake !== null ? { mistake } : { begin: 1 };
  const isVague = test === null && mistake === null && submission !== undefined;
  return withQuery(`${base}/notes/new`, isVague ? { submission } : { problem, ...about });
}

function sparkline({ trend: { slices } }: ClassGroup): Html {
  const tallest = Math.max(...slices);
  const columns = slices.map((count, i) => {
    const height = count === 0 ? 0.5 : Math.max(1.5, (SPARK_HEIGHT * count) / tallest);
    return html`<rect x="${i}" y="${SPARK_HEIGHT - height}" width="0.75" height="${height}" fill="var(--${count === 0 ? 'neutral' : 'accent'})"/>`;
  });
  return html`<svg class="spark" viewBox="0 0 ${slices.length} ${SPARK_HEIGHT}" preserveAspectRatio="none" role="img"
    aria-label="New students over the period: ${slices.join(', ')}"><title>New students over the period</title>${columns}</svg>`;
}

export function trendView(group: ClassGroup, report: ClassReport): Html {
  const { direction } = group.trend;
  return html`<div class="trend">${sparkline(group)}
    ${direction !== 'steady' && html`<span class="tag ${TREND_COLOURS[direction]}">${direction}</span>`}
    <small class="muted">${describeTrend(group, report)}</small></div>`;
}

/** A link to each note that the group's students get. */
function noteTags({ base, notes }: Context, { problem, mistake, test }: ClassGroup): Html[] {
  const own = notes.filter(({ stored }) => stored.problem.id === problem);
  const match = noteMatcher(own, own[0]?.stored.problem.tests ?? []);
  return match({ mistake, failed: test === null ? [] : [test - 1], passesNone: false }).map(
    ({ id, level }) => html` <a class="tag good" href="${base}/notes#note-${id}">note at ${level}</a>`,
  );
}

export function groupFacts(context: Context, group: ClassGroup): Html {
  const { problem, kind, requests, gotPast, students } = group;
  const noun = kind === 'question' ? 'question' : kind === 'unhelpful' ? 'hint' : 'program';
  const past = gotPast !== null && ` · ${number(gotPast)} of ${number(students)} got past it`;
  return html`<a href="${problemPath(context.base, problem)}">${problem}</a> · ${plural(requests, noun)}${past}${noteTags(context, group)}`;
}

export function groupActions(base: string, group: ClassGroup): Html {
  const [first] = group.examples;
  return html`<div class="actions">
    <a class="button" href="${notePath(base, group)}">Write a note</a>
    ${first !== undefined && html`<a class="button" href="${lecturePath(base, first, group.examples)}">Lecture view</a>`}
  </div>`;
}

export function groupList(context: Context, groups: readonly ClassGroup[]): Html {
  const rows = groups.map(
    (group) => html`<li class="group">
      <p class="headcount"><strong>${number(group.students)}</strong> <small class="muted">${group.students === 1 ? 'student' : 'students'}</small></p>
      <div>
        <h3><a href="${groupPath(context, group)}">${group.summary}</a></h3>
        <p class="muted facts">${groupFacts(context, group)}</p>
        ${trendView(group, context.report)}
      </div>
      ${groupActions(context.base, group)}
    </li>`,
  );
  return html`<ol class="divided">${rows}</ol>`;
}
