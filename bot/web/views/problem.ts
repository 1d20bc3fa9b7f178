/** A problem's statement and tests. */
import { html, raw } from 'hono/html';
import markdownIt from 'markdown-it';
import { type Problem, type Test, testLabel } from '../../../core/problem/index.js';
import type { Failures } from '../../../core/reports/index.js';
import { bars } from './charts.js';
import { listing, preformatted } from './code.js';
import { card, emptyState } from './layout.js';
import { type Html, number, percent, plural } from './text.js';

/** Of a test's input and of its output, which may run to megabytes. */
const SHOWN_CHARS = 2000;
const LISTED_FAILURES = 10;
const LISTED_TESTS = 300;

const clipped = (text: string, chars: number): string => (text.length > chars ? `${text.slice(0, chars)}…` : text);

/** It escapes HTML, and refuses links that would run a script. An image would be fetched from another host. */
const markdown = markdownIt({ html: false }).disable('image');

export function statementCard({ statement, reference, forbid }: Problem): Html {
  // The page has the title already.
  const body = statement.replace(/^\s*# .*\n/, '').trim();
  return html`<section class="card">
    <h2>Statement</h2>
    <div class="prose">${body ? raw(markdown.render(body)) : html`<p class="muted">This problem has none.</p>`}</div>
    ${forbid.length > 0 && html`<p class="muted">A hint never brings in ${forbid.map((name, i) => html`${i > 0 && ' or '}<code>${name}</code>`)}.</p>`}
    <details><summary>The reference solution</summary>${listing(reference)}</details>
  </section>`;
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

function testView(test: Test, index: number): Html {
  const { name, input, expected, public: isPublic } = test;
  const hidden = test.shownAfter ? 'hidden until earlier tests pass' : 'hidden';
  const isCall = input.kind === 'call';
  return html`<details>
    <summary>
      <span>Test ${testLabel(test, index + 1)}</span> <span class="tag ${isPublic && 'good'}">${isPublic ? 'public' : hidden}</span>
      <code>${clipped(isCall ? input.text : name, 80)}</code>
    </summary>
    <div class="columns">
      <div><small class="muted">${isCall ? 'Call' : 'Input'}</small>${preformatted(clipped(input.text, SHOWN_CHARS))}</div>
      <div><small class="muted">Expected</small>${preformatted(clipped(expected, SHOWN_CHARS))}</div>
    </div>
  </details>`;
}

export function testsCard({ tests }: Problem): Html {
  const cut = tests.length > LISTED_TESTS ? ` These are the first ${LISTED_TESTS} of ${number(tests.length)}.` : '';
  return card(
    'Tests',
    `Of a hidden test, students see only whether it passed.${cut}`,
    html`<div class="divided">${tests.slice(0, LISTED_TESTS).map(testView)}</div>`,
  );
}
