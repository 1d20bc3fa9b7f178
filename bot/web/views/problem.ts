/** A problem's statement and tests. */
import { html, raw } from 'hono/html';
import markdownIt from 'markdown-it';
import { type Check, describeInput, type Problem, type Test, testLabel } from '../../../core/problem/index.js';
import type { Failures } from '../../../core/reports/index.js';
import { splitOutcome } from '../../../sandboxes/outcome.js';
import type { SourceFile } from '../../../sandboxes/sandbox.js';
import { bars } from './charts.js';
import { listing, listings, preformatted } from './code.js';
import { card, emptyState, withQuery } from './layout.js';
import { type Html, number, percent, plural } from './text.js';

/** Of a test's input and of its output, which may run to megabytes. */
const SHOWN_CHARS = 2000;
const LISTED_FAILURES = 10;
const LISTED_TESTS = 300;

const clipped = (text: string, chars: number): string => (text.length > chars ? `${text.slice(0, chars)}…` : text);

/** It escapes HTML, and refuses links that would run a script. An image would be fetched from another host. */
const markdown = markdownIt({ html: false }).disable('image');

const notePath = (base: string, problem: string, about: Record<string, number>): string =>
  withQuery(`${base}/notes/new`, { problem, ...about });

export function statementCard(
  { id, statement, reference, referenceFiles = [], settings, forbid }: Problem,
  base: string,
): Html {
  const solution = [{ name: settings.name ?? '', text: reference }, ...referenceFiles];
  // The page has the title already.
  const body = statement.replace(/^\s*# .*\n/, '').trim();
  return html`<section class="card">
    <h2>Statement</h2>
    <div class="prose">${body ? raw(markdown.render(body)) : html`<p class="muted">This problem has none.</p>`}</div>
    ${forbid.length > 0 && html`<p class="muted">A hint never brings in ${forbid.map((name, i) => html`${i > 0 && ' or '}<code>${name}</code>`)}.</p>`}
    ${reference === '' ? html`<p class="muted">It has no reference solution.</p>` : html`<details><summary>The reference solution</summary>${listings(solution)}</details>`}
    <p><a href="${notePath(base, id, { begin: 1 })}">Write a note on how to begin</a></p>
  </section>`;
}

/** Of a support file, which may be a large one of data. */
const SHOWN_FILE_CHARS = 20_000;

function fileView({ name, text }: SourceFile, role: string): Html {
  return html`<details>
    <summary><code>${clipped(name, 80)}</code> <span class="tag">${role}</span></summary>
    ${text.trim() === '' ? html`<p class="muted">It is empty.</p>` : listing(clipped(text, SHOWN_FILE_CHARS))}
  </details>`;
}

export function filesCard({ starter = [], settings, suites }: Problem): Html | false {
  const views = [
    ...starter.map((file) => fileView(file, 'starter')),
    ...(settings.files ?? []).map((file) => fileView(file, 'support')),
    ...(suites?.all.tests ?? []).map((file) => fileView(file, `${suites?.all.framework} tests`)),
  ];
  const about = "Students write the starter's files. The others are always the course's own.";
  return views.length > 0 && card('Files', about, html`<div class="divided">${views}</div>`);
}

export function failuresCard({ wrong, byTest, labels, uncompiled }: Failures): Html {
  const rows = byTest
    .map((count, test) => ({ count, label: labels[test] }))
    .sort((a, b) => b.count - a.count)
    .slice(0, LISTED_FAILURES)
    .map((test) => ({
      label: `Test ${test.label}`,
      segments: [{ name: 'fail', colour: 'bad', count: test.count }],
      whole: wrong,
      amount: `${number(test.count)} · ${percent(test.count, wrong)}`,
    }));
  const others = uncompiled > 0 ? ` Another ${number(uncompiled)} did not compile.` : '';
  return card(
    'Tests that fail most',
    `Of ${plural(wrong, 'wrong program')} from history and chat that were run on all of today's tests.${others}`,
    wrong > 0
      ? bars(rows)
      : emptyState('No wrong programs yet', 'Import past submissions, or wait for students to ask.'),
  );
}

function checkView({ input, expected }: Check): Html {
  // A separator stands before each file that was written, and before the exit status.
  const answer = splitOutcome(expected);
  return html`<div class="columns">
    <div><small class="muted">${input.kind === 'call' ? 'Call' : 'Input'}</small>${preformatted(clipped(describeInput(input), SHOWN_CHARS))}</div>
    <div><small class="muted">Expected</small>${[answer.printed, ...answer.parts].map((part) => preformatted(clipped(part, SHOWN_CHARS)))}</div>
  </div>`;
}

function testView(test: Test, index: number, noteLink: string): Html {
  const { name, input, unit, public: isPublic } = test;
  const hidden = test.shownAfter ? 'hidden until earlier tests pass' : 'hidden';
  const gist = unit ? '' : input.kind === 'call' ? input.text : name;
  return html`<details>
    <summary>
      <span>Test ${testLabel(test, index + 1)}</span> <span class="tag ${isPublic && 'good'}">${isPublic ? 'public' : hidden}</span>
      ${gist && html`<code>${clipped(gist, 80)}</code>`}
    </summary>
    ${unit?.source && preformatted(clipped(unit.source, SHOWN_CHARS))}
    ${(unit?.checks ?? [test]).map(checkView)}
    <p><a href="${noteLink}">Write a note for those who fail this test</a></p>
  </details>`;
}

export function testsCard({ id, tests }: Problem, base: string): Html {
  const cut = tests.length > LISTED_TESTS ? ` These are the first ${LISTED_TESTS} of ${number(tests.length)}.` : '';
  return card(
    'Tests',
    `Of a hidden test, students see only whether it passed.${cut}`,
    html`<div class="divided">${tests.slice(0, LISTED_TESTS).map((test, at) => testView(test, at, notePath(base, id, { test: at + 1 })))}</div>`,
  );
}
