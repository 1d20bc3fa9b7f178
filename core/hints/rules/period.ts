/** The period of a lock, as staff type it. */
import { DateTime } from 'luxon';
import { InputError } from '../../common/index.js';
import { quoted, readMoment, readSpan, tidy } from './moment.js';
import { type Here, readEnds, readLasting } from './period-ends.js';
import type { Period } from './setting.js';
import { DAY_MS, type Reading, showPeriod } from './time.js';

const EXAMPLES = '"2027-01-15 09:00 to 12:00", "Jan 15 9am to 12pm" or "now for 2 hours"';
/** Longer than a take-home exam over a weekend. */
const LONG_DAYS = 4;

/** Leaves only `START to END` and `START for LENGTH`. */
function inUsualOrder(text: string): string {
  const startFirst = (all: string, length: string, start: string) =>
    readSpan(length) ? `${start} for ${length}` : all;
  return text
    .replace(/^(.*?) ?\ball day\b ?(.*)$/, (_, before, after) => `${`${before} ${after}`.trim() || 'today'} for 1 day`)
    .replace(/^(?:for )?(.+?) (?:starting from|starting|from) ((?!now (?:for|to|until) ).+)$/, startFirst)
    .replace(/\bbetween (.+) and /, '$1 to ')
    .replace(/\b(from|starting) (?!now\b)|^(from|starting) /g, '');
}

function readRange(text: string, here: Here): Reading<Period> | undefined {
  const [, start = '', end] = /^(.*?) ?\b(?:to|until|till?|through|thru) (.+)$/.exec(text) ?? [];
  if (end !== undefined) return readEnds(start, end, here);
  // A dash also stands within dates and offsets, so each is tried. A lone `9-11` may be a date.
  const dashes = /^\d+-\d+$/.test(text) ? [] : [...text.matchAll(/(?<=.)-/g)];
  const readings = dashes.flatMap(
    ({ index }) => readEnds(text.slice(0, index).trim(), text.slice(index + 1).trim(), here) ?? [],
  );
  return readings.length === 1 ? readings[0] : undefined;
}

function readOrRefuse(typed: string, here: Here): Reading<Period> {
  const text = inUsualOrder(tidy(typed));
  const [, start = '', length = text] = /^(.*?) ?\bfor (.+)$/.exec(text) ?? [];
  const span = readSpan(length);
  const reading = span ? readLasting(start, span, here) : readRange(text, here);
  if (reading) return reading;
  const cause = readMoment(text, here.now) ? 'It has no end.' : 'Each needs a time of day.';
  throw new InputError(`I cannot read ${quoted(typed)} as a start and an end. ${cause} Try ${EXAMPLES}.`);
}

export function readPeriod(typed: string, zone: string | undefined, now: number): Reading<Period> {
  const { value, doubt } = readOrRefuse(typed, { zone, now: DateTime.fromMillis(now, { zone: zone ?? 'UTC' }) });
  const shown = showPeriod(value, zone ?? 'UTC');
  if (value.until <= value.from) throw new InputError(`${shown} ends before it starts. Check the date.`);
  if (value.until <= now) throw new InputError(`${shown} is over. Check the date, and give the year for a later one.`);
  const days = (value.until - value.from) / DAY_MS;
  return { value, doubt: days > LONG_DAYS ? `That is ${Math.round(days)} days.` : doubt };
}
