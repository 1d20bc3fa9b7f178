/** A draft's dry run, and what the checks found. */
import { html } from 'hono/html';
import {
  type CheckReport,
  type Difference,
  type Finding,
  REFERENCE_RUNS,
  type Review,
  type ReviewedProblem,
} from '../../../core/course/index.js';
import { describeInput } from '../../../core/problem/index.js';
import { diffBetween, preformatted } from './code.js';
import { card, table } from './layout.js';
import { type Html, number, plural, sentence } from './text.js';

const CHANGES = { added: 'new', updated: 'changed', unchanged: 'unchanged', history: 'history only' };
/** Of an example's input and outputs. */
const SHOWN_CHARS = 2000;
/** Comparing texts takes time, and more than these would not be read. */
const MAX_COMPARED = 5;

function findingView({ severity, message, example }: Finding): Html {
  const shown = example && {
    Input: describeInput(example.input),
    Reference: example.expected,
    'One gave': example.given,
  };
  return html`<div class="note ${severity === 'error' && 'bad'}">
    <strong>${severity === 'error' ? 'Error' : 'Warning'}.</strong> ${sentence(message)}
    ${Object.entries(shown ?? {}).map(([label, text]) => html`<div><small class="muted">${label}</small>${preformatted(text.slice(0, SHOWN_CHARS))}</div>`)}
  </div>`;
}

function reportView({ findings, inputs, solutions }: CheckReport): Html {
  if (findings.length > 0) return html`${findings.map(findingView)}`;
  const agreed = solutions > 0 && inputs > 0;
  return html`<p>The reference passed every test ${REFERENCE_RUNS} times.
    ${agreed && `${plural(solutions, 'accepted solution')} agreed with it on ${plural(inputs, 'further input')}.`}</p>`;
}

function differenceView({ what, before, after }: Difference, isOpen: boolean): Html {
  const diff = before !== undefined && after !== undefined ? diffBetween(before, after) : undefined;
  return html`<details ${isOpen && 'open'}><summary>${what}</summary>${diff ?? html`<p class="muted">It changes by too much to show.</p>`}</details>`;
}

function problemView(problem: ReviewedProblem, isAlone: boolean, compares: boolean): Html {
  const { id, title, report, differences, effects, history, isLeftOut } = problem;
  const lines = isLeftOut
    ? ['It is left out. The others can be published without it.']
    : [
        ...effects,
        history.lost > 0 &&
          `It loses ${plural(history.lost, 'past attempt')} for good, and its models until they are trained again.`,
        history.absent > 0 && `It keeps ${plural(history.absent, 'past attempt')} that these files do not hold.`,
        !compares && differences.length > 0 && `These change: ${differences.map(({ what }) => what).join(', ')}.`,
      ];
  return html`<div>
    <div class="tags"><h3>${title}</h3> <code>${id}</code></div>
    ${report && reportView(report)} ${lines.map((line) => line && html`<p>${line}</p>`)}
    ${compares && differences.map((difference) => differenceView(difference, isAlone))}
  </div>`;
}

function rowOf({ id, language, change, tests, history, isLeftOut }: ReviewedProblem) {
  const { attempts, students, gained, lost } = history;
  const changes = [gained > 0 && `${number(gained)} new`, lost > 0 && `${number(lost)} dropped`].filter(Boolean);
  const past = [number(attempts) + (students > 0 ? ` by ${plural(students, 'student')}` : ''), ...changes];
  return [
    id,
    isLeftOut
      ? html`<span class="tag bad">left out</span>`
      : html`<span class="tag ${change !== 'unchanged' && 'good'}">${CHANGES[change]}</span>`,
    language,
    tests ? `${number(tests.all)} (${number(tests.public)} public)` : 'not counted',
    attempts + lost > 0 ? past.join(', ') : 'none',
  ];
}

function listOf(summary: string, lines: readonly string[], isOpen: boolean): Html | false {
  const items = lines.map((line) => html`<li>${sentence(line)}</li>`);
  return (
    lines.length > 0 &&
    html`<details ${isOpen && 'open'}><summary>${summary}</summary><ul class="wrapped">${items}</ul></details>`
  );
}

export function reviewCards({ readAs, read, skipped, notes, problems, forgotten }: Review): Html {
  const severityOf = ({ report }: ReviewedProblem) =>
    Math.max(0, ...(report?.findings ?? []).map(({ severity }) => (severity === 'error' ? 2 : 1)));
  const checked = problems
    .filter(({ report, effects }) => report || effects.length > 0)
    .toSorted((a, b) => severityOf(b) - severityOf(a));
  const compared = checked.filter(({ differences }) => differences.length > 0).slice(0, MAX_COMPARED);
  const views = checked.map((problem) => problemView(problem, checked.length === 1, compared.includes(problem)));
  return html`${card(
    'Dry run',
    `Read as ${readAs}.`,
    html`${table(['Problem', 'Would be', 'Language', 'Tests', 'Past attempts'], problems.map(rowOf))}
      ${forgotten > 0 && html`<p>The work of ${plural(forgotten, 'erased student')} is left out.</p>`}
      ${listOf('What happens to notes', notes, true)}
      ${listOf('What is skipped', skipped, true)} ${listOf('What was read', read, false)}`,
  )}
    ${views.length > 0 && card('Checks and changes', 'An error makes hints or verdicts wrong. A warning makes them poorer.', html`<div class="divided">${views}</div>`)}`;
}
