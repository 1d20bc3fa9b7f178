/** How staff change the rules. Each function takes values as typed, says what now holds, and throws `InputError`. */
import { LEVELS } from '../hints/level.js';
import { inline, type Part, type Reply, text } from '../hints/reply.js';
import { InputError } from '../input-error.js';
import { CAP_MEANINGS, CAP_SETTINGS } from '../rules/cap.js';
import { ruling, zoneOf } from '../rules/ruling.js';
import { type Change, named } from '../rules/setting.js';
import { readPeriod, readTime, readZone } from '../rules/time.js';
import { selectChanges, selectSettings } from '../store/settings.js';
import { transaction } from '../store/store.js';
import { describeChange, describeScope } from './describe.js';
import { type Desk, problemIdOf, record, studentIdOf } from './desk.js';
import { orDefault, readChoice, readCount, readSeconds, readShare } from './values.js';

/** A day. A longer wait is a cap, and is better set as one. */
const MAX_WAIT_SECONDS = 86_400;
const MAX_HOURLY_LIMIT = 3600;

/** Makes a change, and reads it back as the log has it. */
export function confirm(desk: Desk, change: () => void, ...effect: Part[]): Reply {
  return transaction(desk.store, () => {
    change();
    const [made] = selectChanges(desk.store, 1) as [Change];
    return [text(...describeChange(made, zoneOf(selectSettings(desk.store)) ?? 'UTC'), '. ', ...effect)];
  });
}

export function setLevel(desk: Desk, typed: string, where: { channel?: string; problem?: string } = {}): Reply {
  const level = readChoice(CAP_SETTINGS, typed);
  const scope = { channel: where.channel ?? null, problemId: problemIdOf(desk, where.problem) };
  record(desk, 'level', level === 'default' ? null : level, scope);

  const levels = named(selectSettings(desk.store), 'level');
  const inForce = ruling(levels, desk.defaults, { ...scope, studentId: null }, desk.now()).cap.value;
  const place = describeScope({ channel: scope.channel, problem: where.problem ?? null, student: null });
  return [
    text(
      'The cap',
      ...(place.length > 0 ? place : [' for the whole course']),
      ...(level === 'default' ? [' is removed.'] : [' is now ', inline(level), '.']),
      ...(inForce !== level && inForce !== 'code' ? [' A wider cap, ', inline(inForce), ', still applies.'] : []),
      ` Students ${CAP_MEANINGS[inForce]}${inForce === 'off' ? '' : ', unless a narrower cap is stricter'}.`,
      scope.channel === null ? '' : ' Other channels, and direct messages, each have a level of their own.',
    ),
  ];
}

export function setWait(desk: Desk, typed: string, problem?: string): Reply {
  const seconds = orDefault(typed, (time) => readSeconds(time, MAX_WAIT_SECONDS));
  const scope = { problemId: problemIdOf(desk, problem) };
  return confirm(desk, () => record(desk, 'wait', seconds, scope), 'A real edit earns the next rung with no wait.');
}

export function setRate(desk: Desk, typed: string): Reply {
  const limit = orDefault(typed, (count) => readCount(count, 1, MAX_HOURLY_LIMIT));
  return confirm(desk, () => record(desk, 'rate', limit), 'Asking for the next rung does not count towards it.');
}

export function setBudget(desk: Desk, typed: string, problem?: string): Reply {
  const share = orDefault(typed, readShare);
  const scope = { problemId: problemIdOf(desk, problem) };
  return confirm(desk, () => record(desk, 'budget', share, scope), 'Code that a student has already seen counts.');
}

export function setStart(desk: Desk, student: string, typed: string): Reply {
  const level = orDefault(typed, (name) => readChoice(LEVELS, name));
  const change = () => record(desk, 'start', level, { studentId: studentIdOf(desk, student) });
  return confirm(desk, change, 'Levels, locks and the budget apply to them as to anyone.');
}

export function setRelease(desk: Desk, problem: string, typed: string): Reply {
  const time = orDefault(typed, (when) => readTime(when, zoneOf(selectSettings(desk.store)), desk.now()));
  const scope = { problemId: problemIdOf(desk, problem) };
  const effect = time !== null && time > desk.now() ? 'Until then, students cannot see it.' : 'It is open now.';
  return confirm(desk, () => record(desk, 'release', time, scope), effect);
}

export function setZone(desk: Desk, typed: string): Reply {
  const zone = readZone(typed);
  return confirm(desk, () => record(desk, 'zone', zone), 'Locks and releases that are already set keep their moment.');
}

export function lock(desk: Desk, typed: string): Reply {
  const period = readPeriod(typed, zoneOf(selectSettings(desk.store)), desk.now());
  return confirm(
    desk,
    () => {
      const numbers = named(selectSettings(desk.store), 'lock').map(({ entry }) => Number(entry));
      record(desk, 'lock', period, { entry: String(Math.max(0, ...numbers) + 1) });
    },
    'In that time students get no hints, test results or history, whatever else is set.',
  );
}

/** With no number, lifts the one lock that is in force or yet to come. */
export function unlock(desk: Desk, typed?: string): Reply {
  const locks = named(selectSettings(desk.store), 'lock').filter(({ value }) => value.until > desk.now());
  const [chosen, ...others] = locks.filter(({ entry }) => typed === undefined || entry === typed.replace(/^#/, ''));
  if (chosen && others.length === 0) return confirm(desk, () => record(desk, 'lock', null, { entry: chosen.entry }));
  if (locks.length === 0) throw new InputError('No lock is in force or yet to come.');
  const numbers = locks.map(({ entry }) => entry).join(', ');
  throw new InputError(`Give the number of the lock to lift: ${numbers}. The \`rules\` command lists them.`);
}
