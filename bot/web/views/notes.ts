/** The parts of the pages for notes: what one can be on, and whom it reaches. */
import { html } from 'hono/html';
import type { Level } from '../../../core/common/index.js';
import { clipped, describeMistake, type NoteTarget, testId, type Wordings } from '../../../core/hints/index.js';
import { describeInput, type Test } from '../../../core/problem/index.js';
import type { Reach } from '../../../core/reports/index.js';
import { allowsNoteOn, rulingAt } from '../../../core/tutor/index.js';
import { submissionPath } from '../links.js';
import type { Visit } from '../site.js';
import { field, type Option, type Typed, textBox } from './form.js';
import { card, table } from './layout.js';
import { type Html, maskMarks, number, plural, studentName, time } from './text.js';

/** Enough of a test's input to know it by. */
const INPUT_CHARS = 50;

/** A target as the value of a field. */
export const targetValue = ({ kind, subject }: NoteTarget): string => `${kind}:${subject}`;

function testOption(test: Test): Option {
  const input = test.unit ? '' : `: ${clipped(describeInput(test.input).replace(/\s+/g, ' ').trim(), INPUT_CHARS)}`;
  return [
    targetValue({ kind: 'test', subject: testId(test) }),
    `Test ${test.name}${test.public ? '' : ' (hidden)'}${input}`,
  ];
}

function mistakeOption(mistake: string, students: number | undefined, wordings: Wordings): Option {
  const count = students === undefined ? '' : `, ${plural(students, 'student')}`;
  return [targetValue({ kind: 'mistake', subject: mistake }), `${describeMistake(mistake, wordings)}${count}`];
}

/** What one submission showed, for a note that is written from it. */
export interface Source {
  mistake: string | null;
  failed: readonly number[];
}

export function textField(label: string, name: string, typed: Typed, rows: number): Html {
  return field(label, name, typed, (attributes) => textBox(html`${attributes} rows="${rows}"`, typed[name]));
}

export function targetSelect(
  typed: Typed,
  tests: readonly Test[],
  { mistakes }: Reach,
  chosen: NoteTarget | undefined,
  source: Source | undefined,
  wordings: Wordings,
): Html {
  const counts = new Map(mistakes.map(({ mistake, students }) => [mistake, students]));
  const keys = [...(chosen?.kind === 'mistake' ? [chosen.subject] : []), ...counts.keys()];
  // A note on a cause reaches each of its kinds.
  const withCauses = new Set(keys.flatMap((key) => [key, key.split('/')[0] as string]));
  const ofSource = [
    ...(source?.mistake ? [mistakeOption(source.mistake, counts.get(source.mistake), wordings)] : []),
    ...tests.filter((_, place) => source?.failed.includes(place)).map(testOption),
  ];
  const others = (options: Option[]) => options.filter(([value]) => !ofSource.some(([each]) => each === value));
  const groups: [string, Option[]][] = [
    ["That submission's mistake and failing tests", ofSource],
    ['Before they have started', [[targetValue({ kind: 'begin', subject: '' }), 'How to begin']]],
    ['A mistake', others([...withCauses].map((key) => mistakeOption(key, counts.get(key), wordings)))],
    ['A failing test', others(tests.map(testOption))],
  ];
  const selected = chosen && targetValue(chosen);
  const control = (attributes: Html) => html`<select ${attributes} required>
    <option value="">Choose…</option>
    ${groups.map(
      ([name, options]) =>
        options.length > 0 &&
        html`<optgroup label="${name}">${options.map(
          ([value, label]) => html`<option value="${value}" ${value === selected && 'selected'}>${label}</option>`,
        )}</optgroup>`,
    )}
  </select>`;
  return field('The note is on', 'about', typed, control);
}

/** Says so if the rules for the whole course or problem keep a rung from students just now. */
export function noteWarning({ var: { desk } }: Visit, problemId: number, level: Level): Html | false {
  const rules = rulingAt(desk, { problemId });
  if (allowsNoteOn(level, rules)) return false;
  const { value: cap } = rules.cap;
  const why =
    cap === 'off'
      ? 'the problem gets no hints'
      : cap === 'code'
        ? 'the budget for code is 0%'
        : `hints are capped at ${cap}`;
  return html`<p class="note operation">Nobody gets it for now, since ${why}.</p>`;
}

export function reachCard({ var: { base, zone } }: Visit, reach: Reach): Html {
  const { failing, submissions, students, outranked, failingAll, past, latest } = reach;
  const rows = latest.map((each) => [
    html`<a href="${submissionPath(base, each.id)}">${studentName(each)}</a>`,
    time(each.submittedAt, zone),
    maskMarks(each.mask),
  ]);
  const whose = latest.length < students ? `The latest ${latest.length} students` : 'Each student';
  return card(
    'Whom it would have reached',
    'Had it been there, and had they climbed to its rung.',
    html`<p><strong>${plural(students, 'student')}</strong>, in ${number(submissions)} of the problem's ${plural(failing, 'failing submission')}.
        ${past > 0 && `It also fits ${plural(past, 'imported attempt')}.`}</p>
      ${outranked > 0 && html`<p class="muted">It fits ${number(outranked)} more, where a closer note on the same rung wins.</p>`}
      ${failingAll > 0 && html`<p class="muted">It leaves out ${plural(failingAll, 'submission')} that passed no test at all.</p>`}
      ${rows.length > 0 && html`<details><summary>${whose}, with their latest such submission</summary>${table(['Student', 'Sent', 'Tests'], rows)}</details>`}`,
  );
}
