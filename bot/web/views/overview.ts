/** The cards of the overview. */
import { html } from 'hono/html';
import { DateTime } from 'luxon';
import { LEVELS } from '../../../core/common/index.js';
import type { StoredListing } from '../../../core/course/index.js';
import { type Overview, SEQUELS, type Sequel } from '../../../core/reports/index.js';
import { sum } from '../../../sandboxes/collections.js';
import { submissionPath } from '../links.js';
import { bars, chart, figures, legend } from './charts.js';
import { card, emptyState, table, withQuery } from './layout.js';
import { duration, type Html, levelTag, maskMarks, number, percent, plural, studentName, time } from './text.js';

const LISTED_PROBLEMS = 5;
const COLUMN_FORMATS = { hour: 'HH:mm', day: 'd LLL', week: 'd LLL yy', month: 'LLL yyyy' };
const SEQUEL_LOOKS: Record<Sequel, { name: string; colour: string }> = {
  better: { name: 'more tests', colour: 'good' },
  same: { name: 'as many', colour: 'neutral' },
  worse: { name: 'fewer', colour: 'bad' },
  none: { name: 'not sent yet', colour: 'line' },
};

const countUnhinted = (unhinted: Overview['unhinted']): number => sum([...unhinted.values()].map(({ count }) => count));
const sent = ({ better, same, worse }: Record<Sequel, number>): number => better + same + worse;

export function headline({ ratings, sequels, unhinted, students, submissions, failing, tickets }: Overview): Html {
  const total = (key: 'hints' | 'helpful' | 'rated') => sum(LEVELS.map((level) => ratings[level][key]));
  const followed = sum(Object.values(sequels).map(sent));
  const better = sum(Object.values(sequels).map((each) => each.better));
  return figures([
    ['Hints shown', number(total('hints')), 'without praise or repeats'],
    ['Students', number(students), `had ${plural(submissions, 'program')} run`],
    ['Improved next time', percent(better, followed), `of ${number(followed)} sent next`],
    ['Rated helpful', percent(total('helpful'), total('rated')), `of ${plural(total('rated'), 'rating')}`],
    ['No checked hint', percent(countUnhinted(unhinted), failing), `of ${number(failing)} that failed`],
    ['Calls for a TA', number(tickets.opened), `${number(tickets.unclaimed)} unclaimed in all`],
  ]);
}

export function hintsCard({ unit, columns }: Overview, zone: string): Html {
  const labels = columns.map(({ start }) =>
    DateTime.fromMillis(start, { zone, locale: 'en' }).toFormat(COLUMN_FORMATS[unit]),
  );
  const series = LEVELS.map((name) => ({ name, values: columns.map(({ hints }) => hints[name]) }));
  const rows = labels.map((label, i) => [label, ...series.map(({ values }) => number(values[i] ?? 0))]);
  return card(
    'Hints over time',
    `Hints shown each ${unit}, by rung.`,
    html`${chart(`Hints shown each ${unit}. The table below has the figures.`, { kind: 'columns', labels, series })}
      ${legend(LEVELS.map((name) => ({ name, colour: name })))}
      <details><summary>As a table</summary>${table([`Start of ${unit}`, ...LEVELS], rows)}</details>`,
  );
}

export function unstuckCard({ unstuck }: Overview): Html {
  const whole = sum(Object.values(unstuck));
  const rows = LEVELS.map((level) => ({
    label: level,
    segments: [{ name: level, colour: level, count: unstuck[level] }],
    whole,
    amount: `${number(unstuck[level])} · ${percent(unstuck[level], whole)}`,
  }));
  return card(
    'Where students got unstuck',
    'The highest rung that a student saw before they beat their own best.',
    whole > 0
      ? bars(rows)
      : emptyState('Nobody in this period', 'This fills in once a student sends a better program.'),
  );
}

export function sequelsCard({ sequels }: Overview): Html {
  const rows = LEVELS.map((level) => ({
    label: level,
    segments: SEQUELS.map((sequel) => ({ ...SEQUEL_LOOKS[sequel], count: sequels[level][sequel] })),
    whole: sum(Object.values(sequels[level])),
    amount: `${number(sequels[level].better)} of ${number(sent(sequels[level]))} improved`,
  }));
  return card(
    'Did the next submission improve?',
    'What it passed, by the highest rung shown for the one before.',
    html`${bars(rows)}${legend(Object.values(SEQUEL_LOOKS))}`,
  );
}

export function ratingsCard({ ratings }: Overview): Html {
  const [yes, no] = [
    { name: 'helpful', colour: 'good' },
    { name: 'not helpful', colour: 'bad' },
  ];
  const rows = LEVELS.map((level) => {
    const { helpful, rated } = ratings[level];
    const segments = [
      { ...yes, count: helpful },
      { ...no, count: rated - helpful },
    ];
    return { label: level, segments, whole: rated, amount: `${number(helpful)} of ${number(rated)} helpful` };
  });
  return card(
    'Ratings',
    'What students said of each rung.',
    rows.some(({ whole }) => whole > 0)
      ? html`${bars(rows)}${legend([yes, no])}`
      : emptyState('No ratings', 'Students rate a hint with the buttons under it.'),
  );
}

export function unhintedCard({ unhinted }: Overview, listings: readonly StoredListing[], base: string): Html {
  const worst = listings
    .flatMap(({ id, problemId }) => {
      const found = unhinted.get(problemId);
      return found ? [{ id, ...found }] : [];
    })
    .sort((a, b) => b.count - a.count)
    .slice(0, LISTED_PROBLEMS);
  const rows = worst.map(({ id, count, submissionId }) => ({
    label: html`<a href="${withQuery(`${base}/mistakes`, { problem: id })}">${id}</a>`,
    segments: [{ name: id, colour: 'bad', count }],
    whole: countUnhinted(unhinted),
    amount: html`${number(count)} · <a href="${submissionPath(base, submissionId)}">latest</a>`,
  }));
  return card(
    'Requests with no checked hint',
    html`The problems on which Rung most often had no checked change to show. <a href="${base}/mistakes">Mistakes</a> groups these requests.`,
    rows.length > 0 ? bars(rows) : emptyState('None', 'Rung found a checked step for every failing program.'),
  );
}

export function stuckCard({ stuck }: Overview, base: string, zone: string): Html {
  const rows = stuck.map((rut) => {
    const level = LEVELS[rut.height];
    return [
      html`<a href="${submissionPath(base, rut.last.id)}">${studentName(rut)}</a>`,
      rut.problem,
      duration(rut.last.submittedAt - rut.since),
      number(rut.submissions),
      maskMarks(rut.last.mask),
      level ? levelTag(level) : '',
      time(rut.last.submittedAt, zone),
    ];
  });
  return card(
    'Stuck longest',
    'Students who have not solved a problem, and pass no more tests than before. Those who tried in this period come first.',
    rows.length > 0
      ? table(['Student', 'Problem', 'For', 'Tries', 'Latest', 'Highest rung', 'Last try'], rows)
      : emptyState('Nobody is stuck', 'A student is listed after two tries with no gain.'),
  );
}

export function callsCard({ calls, tickets }: Overview, base: string, zone: string): Html {
  const rows = calls.map((call) => [
    html`<a href="${base}/calls/${call.ticketId}">${studentName(call)}</a>`,
    call.problem,
    html`${time(call.openedAt, zone)} ${call.postedAt === null && html`<span class="tag bad">never reached the staff channel</span>`}`,
  ]);
  const which = tickets.unclaimed > calls.length ? `The ${calls.length} oldest calls` : 'Calls';
  return card(
    'Waiting for a TA',
    html`${which} that nobody has claimed, from any period. Open one to answer it, or see <a href="${base}/calls">all calls</a>.`,
    table(['Student', 'Problem', 'Asked'], rows),
  );
}
