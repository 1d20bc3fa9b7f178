/** Reads the columns that put a student's attempts in order. */
import * as chrono from 'chrono-node/en';
import { DateTime } from 'luxon';
import { InputError } from '../../common/index.js';
import { identifier } from './programs.js';

export interface Cell {
  place: string;
  text: string;
  /** Only the order within a group matters: one student on one problem. */
  group: string;
}

const NUMBER = /^[+-]?\d+([.,]\d+)?(e[+-]?\d+)?$/i;
/** As a spreadsheet may show a whole number: 1,234 or 1.234 or 1 234. */
const GROUPED = /^\d{1,3}([,.\s'’])\d{3}(\1\d{3})*$/;
const DAY_AND_MONTH = /^(\d{1,2})[/.-](\d{1,2})[/.-](?:\d{4}|\d{2})(?!\d)/;

export function numbersIn(cells: readonly Cell[]): (number | null)[] {
  return cells.map(({ place, text: typed }) => {
    const text = identifier(typed.normalize('NFKC'));
    if (text === null) return null;
    if (GROUPED.test(text)) return Number(text.replace(/\D/g, ''));
    if (NUMBER.test(text)) return Number(text.replace(',', '.'));
    throw new InputError(`${place}: "${text}" is not the number of an attempt. Correct it, or leave it empty.`);
  });
}

/** Milliseconds since 1970, with UTC where no zone is given. A plain number is taken as it is. */
export function timeOf(typed: string, dayFirst = false): number | null {
  const text = typed.trim();
  if (NUMBER.test(text)) return Number(text.replace(',', '.'));
  const iso = DateTime.fromISO(text.replace(' ', 'T').replace(/ (?=Z|[+-]\d)/, ''), { zone: 'utc' });
  if (iso.isValid) return iso.toMillis();
  const [result] = (dayFirst ? chrono.GB : chrono.casual).parse(text, { timezone: 0 });
  return result?.start.isCertain('year') && result.start.isCertain('day') ? result.date().getTime() : null;
}

function timesIn(cells: readonly Cell[], dayFirst: boolean): (number | null)[] {
  return cells.map(({ place, text }) => {
    if (identifier(text) === null) return null;
    const time = timeOf(text, dayFirst);
    if (time !== null) return time;
    throw new InputError(`${place}: "${text}" is not a time. Write it as 2025-03-31 14:05:00, or leave it empty.`);
  });
}

/** The cells' places, by group and then by time. */
function ranking(cells: readonly Cell[], times: (number | null)[]): number[] {
  const groups = new Map([...new Set(cells.map(({ group }) => group))].map((group, number) => [group, number]));
  const groupAt = cells.map(({ group }) => groups.get(group) ?? 0);
  return [...cells.keys()].sort((a, b) => (groupAt[a] ?? 0) - (groupAt[b] ?? 0) || (times[a] ?? 0) - (times[b] ?? 0));
}

/** A date such as 03/04/2025 is read as the column's others must be. If nothing settles it and it matters, this throws. */
export function timesOf(cells: readonly Cell[]): (number | null)[] {
  const dates = cells.map(({ text }) => DAY_AND_MONTH.exec(text.trim())).filter((date) => date !== null);
  const [dayFirst, monthFirst] = [1, 2].map((part) => dates.some((date) => Number(date[part]) > 12));
  const dotted = dates.every(([date]) => date.includes('.'));
  if (dayFirst !== monthFirst || dotted) return timesIn(cells, !monthFirst);

  const [one, other] = [timesIn(cells, false), timesIn(cells, true)];
  const otherRanking = ranking(cells, other);
  const differing = ranking(cells, one).find((place, rank) => place !== otherRanking[rank]);
  const doubtful = dayFirst ? cells.find(({ text }) => DAY_AND_MONTH.test(text.trim())) : cells[differing ?? -1];
  if (!doubtful) return one;
  throw new InputError(
    `${doubtful.place}: it is not clear whether "${doubtful.text}" has the day or the month first, and the order of ` +
      'attempts depends on it. Save the times as 2025-03-31 14:05:00, or add a column "attempt".',
  );
}
