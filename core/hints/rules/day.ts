/** Days as staff type them. `Friday` and `Jan 15` recur, so each stands for the few dates around a given one. */
import * as en from 'chrono-node/en';
import { DateTime, Info } from 'luxon';
import { InputError } from '../../common/index.js';

export interface Day {
  /** What was left unsaid. */
  recurs: 'daily' | 'weekly' | 'yearly' | 'never';
  /** The dates that it may mean, in order. A date is its midnight in UTC. */
  around(date: DateTime): DateTime[];
  /** The weekday that was typed beside a date, from 1 for Monday. */
  weekday?: number | undefined;
  /** Set where people disagree on which date these words mean. */
  disputed?: boolean;
  /** Set for a weekday that is today's. */
  isToday?: boolean;
}

const STEPS = [-1, 0, 1];
const WEEKDAYS = Info.weekdays('long', { locale: 'en' }).map((name) => name.toLowerCase());
const MONTHS = Info.months('short', { locale: 'en' }).map((name) => name.toLowerCase());
const DAYS_AHEAD = new Map([
  ['yesterday', -1],
  ['today', 0],
  ['tomorrow', 1],
  ['day after tomorrow', 2],
]);

const ANY_DAY: Day = { recurs: 'daily', around: (date) => STEPS.map((days) => date.plus({ days })) };

export const only = (date: DateTime): Day => ({ recurs: 'never', around: () => [date] });

/** The date on the wall at that time and place. */
export function dateOf(time: DateTime): DateTime {
  return DateTime.utc(time.year, time.month, time.day);
}

/** Spells out a date in figures. `15.01.2027` and `1/15` can be read in one way, and `02/01/2027` in two. */
export function withPlainDates(text: string): string {
  const figures = /(?<![\d:./]|\d{4}-)(\d\d?)([./-])(\d\d?)(?:\2(\d{4}|\d\d))?(?![\d:/]|\s*[ap]m)/g;
  return text.replace(/\b(\d{4})[./](\d\d?)[./](\d\d?)\b/g, '$1-$2-$3').replace(figures, (date, a, mark, b, year) => {
    if (year === undefined && mark !== '/') return date;
    const [month, day] = [Math.min(a, b), Math.max(a, b)];
    if (day <= 12 && month !== day) {
      throw new InputError(`${date} can be read in more than one way. Name the month, or write it as 2027-01-15.`);
    }
    return `${MONTHS[month - 1]} ${day}${year === undefined ? '' : ` ${year.padStart(4, '20')}`}`;
  });
}

function weekdayOf(word: string): number | undefined {
  return (word.length >= 3 && WEEKDAYS.findIndex((name) => name.startsWith(word)) + 1) || undefined;
}

function readWeekday(text: string, today: DateTime): Day | undefined {
  const [, which, word = ''] = /^(?:(this coming|this|coming|next|last) )?([a-z]+)$/.exec(text) ?? [];
  const weekday = weekdayOf(word);
  if (weekday === undefined) return undefined;
  const coming = (date: DateTime) => date.plus({ days: (weekday - date.weekday + 7) % 7 });
  if (which === 'last') return only(coming(today).minus({ weeks: 1 }));
  const around = (date: DateTime) => STEPS.map((weeks) => coming(date).plus({ weeks }));
  if (which !== 'next') {
    return { recurs: 'weekly', around, isToday: weekday === today.weekday };
  }
  // Said on a Monday, `next Friday` is four days away to some people and eleven to others.
  const next = coming(today.plus({ days: 1 }));
  return { ...only(next), disputed: next.hasSame(today, 'week') || today.weekday === 7 };
}

function readRelativeDay(text: string, today: DateTime): Day | undefined {
  const [, ahead, count, unit, ago] = /^(in )?(\d{1,4}) (day|week)s?( ago)?$/.exec(text) ?? [];
  const counted = Number(count) * (unit === 'week' ? 7 : 1) * (ago ? -1 : 1);
  const days = Boolean(ahead) === Boolean(ago) ? DAYS_AHEAD.get(text) : counted;
  return days === undefined ? undefined : only(today.plus({ days }));
}

function readDate(text: string): Day | undefined {
  // A leap year, so that 29 February is a date.
  const [result] = en.strict.parse(text, { instant: new Date('2028-06-30'), timezone: 0 });
  const parts = result?.text === text && !result.end ? result.start : undefined;
  if (!parts?.isCertain('day') || parts.isCertain('hour') || !/^\d{4}-|[a-z]{3}/.test(text)) return undefined;
  // Such as `in 3 months`, which is counted from the date above.
  if (parts.tags().has('result/relativeDate')) return undefined;
  const inYear = (year: number) => DateTime.utc(year, parts.get('month') ?? 0, parts.get('day') ?? 0);
  if (parts.isCertain('year')) return only(inYear(parts.get('year') ?? 0));
  const around = ({ year }: DateTime) => STEPS.map((years) => inYear(year + years)).filter((date) => date.isValid);
  return { recurs: 'yearly', around };
}

/** `text` is in lower case, with single spaces and no commas. */
export function readDay(text: string, today: DateTime): Day | undefined {
  if (text === '') return ANY_DAY;
  const [first = '', ...rest] = text.split(' ');
  const weekday = rest.length > 0 ? weekdayOf(first) : undefined;
  if (weekday === undefined) return readRelativeDay(text, today) ?? readWeekday(text, today) ?? readDate(text);
  const date = readDate(rest.join(' '));
  return date && { ...date, weekday };
}
