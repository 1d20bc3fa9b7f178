import { DateTime } from 'luxon';
import { LEVELS } from '../../core/hints/level.js';
import { InputError } from '../../core/input-error.js';
import { type Desk, findStudentId, problemIdOf } from '../../core/staff/desk.js';
import { readChoice } from '../../core/staff/values.js';
import type { LogFilter } from '../../core/store/log.js';
import type { Typed } from './views/form.js';

function readDay(typed: string | undefined, zone: string): DateTime | undefined {
  const day = typed === undefined ? undefined : DateTime.fromFormat(typed, 'yyyy-M-d', { zone });
  if (day?.isValid === false) throw new InputError('Write a date as year, month and day, such as 2027-01-15.');
  return day;
}

export function readStudent({ store }: Desk, typed: string | undefined): number | undefined {
  const studentId = typed === undefined ? undefined : findStudentId(store, typed);
  if (typed === undefined || studentId !== undefined) return studentId;
  throw new InputError("Rung knows no such student. Give a name as the log shows it, or the account's id.");
}

/** Both days count whole, in the course's time zone. */
export function readFilter(desk: Desk, typed: Typed, zone: string): LogFilter {
  const [first, last] = [readDay(typed.from, zone), readDay(typed.to, zone)];
  if (first && last && last < first) throw new InputError('The last day comes before the first. Swap the two.');
  return {
    problemId: problemIdOf(desk, typed.problem) ?? undefined,
    studentId: readStudent(desk, typed.student),
    channel: typed.channel,
    level: typed.level === undefined ? undefined : readChoice(LEVELS, typed.level),
    from: first?.toMillis(),
    until: last?.plus({ days: 1 }).startOf('day').toMillis(),
  };
}
