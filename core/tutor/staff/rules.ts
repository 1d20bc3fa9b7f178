/** How staff change the rules. Each function takes values as typed, says what now holds, and throws `InputError`. */
import {
  CAP_SETTINGS,
  InputError,
  inline,
  LEVELS,
  type Part,
  type Reply,
  SWITCHES,
  say,
  text,
} from '../../common/index.js';
import {
  CAP_MEANINGS,
  type Change,
  coversChannel,
  DAY_MS,
  named,
  type Period,
  readComingTime,
  readPeriod,
  readZone,
  type Setting,
  showClock,
  showPeriod,
  showTime,
  zoneOf,
} from '../../hints/index.js';
import { enrolStudent, selectChanges, selectServers, selectSettings, transaction } from '../../store/index.js';
import { checkNewAccount, findStudentId } from './accounts.js';
import { findChannel, readChannel } from './channels.js';
import { requireConfirmed } from './confirmation.js';
import { describeChange, describeScope } from './describe.js';
import { type Desk, problemIdOf, REPEAT_MS, record, rulingAt } from './desk.js';
import { isPlatformId } from './platform-ids.js';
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

/** What to add about a channel in which Rung has not been used. */
function aboutNewChannel(desk: Desk, channel: string): Reply {
  const { store } = desk;
  if (findChannel(store, channel) !== undefined) return [];
  const isOnSlack = selectServers(store).some(
    ({ platform, courseId }) => platform === 'slack' && courseId === store.courseId,
  );
  if (isOnSlack && !isPlatformId('channel', channel.toUpperCase())) {
    const remedy = 'Give its id, or use the staff command in that channel.';
    requireConfirmed(
      desk,
      `Rung knows no channel called ${channel}, and Slack's messages do not name theirs. ${remedy}`,
    );
  }
  return say('No student has asked in that channel yet, so check that it is spelt right.');
}

/** A name may have been capped before Rung met its channel. Such a cap goes with the channel's, unless others share it. */
function capsAt(desk: Desk, { channel, problemId }: Pick<Setting, 'channel' | 'problemId'>): Setting<'level'>[] {
  const isHere = (cap: Setting) =>
    cap.channel === channel ||
    (cap.channel !== null && coversChannel(cap, channel) && (cap.channelIds?.length ?? 0) <= 1);
  return named(selectSettings(desk.store), 'level').filter((cap) => cap.problemId === problemId && isHere(cap));
}

export function setLevel(desk: Desk, typed: string, where: { channel?: string; problem?: string } = {}): Reply {
  const level = readChoice(CAP_SETTINGS, typed);
  const given = { channel: where.channel ?? null, problemId: problemIdOf(desk, where.problem) };
  const removesAsListed = level === 'default' && capsAt(desk, given).some(({ channel }) => channel === given.channel);
  const channel = given.channel === null || removesAsListed ? given.channel : readChannel(desk.store, given.channel);
  const scope = { ...given, channel };
  const note = channel === null || level === 'default' ? [] : aboutNewChannel(desk, channel);
  const before = capsAt(desk, scope);
  transaction(desk.store, () => {
    const replaced = before.filter((cap) => level === 'default' || cap.channel !== channel);
    for (const cap of replaced) record(desk, 'level', null, { ...scope, channel: cap.channel });
    if (level !== 'default') record(desk, 'level', level, scope);
  });

  const levels = named(selectSettings(desk.store), 'level');
  const inForce = rulingAt(desk, scope, levels).cap.value;
  const place = describeScope({ channel, problem: where.problem ?? null, student: null });
  const removal = before.length > 0 ? ' is removed.' : ' was not set, so nothing was changed.';
  return [
    text(
      'The cap',
      ...(place.length > 0 ? place : [' for the whole course']),
      ...(level === 'default' ? [removal] : [' is now ', inline(level), '.']),
      ...(inForce !== level && inForce !== 'code' ? [' A wider cap, ', inline(inForce), ', still applies.'] : []),
      ` Students ${CAP_MEANINGS[inForce]}${inForce === 'off' ? '' : ', unless a narrower cap is stricter'}.`,
      channel === null ? '' : ' Other channels, and direct messages, each have a level of their own.',
    ),
    ...note,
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

export function setInputs(desk: Desk, typed: string, problem?: string): Reply {
  const state = orDefault(typed, (word) => readChoice(SWITCHES, word));
  const scope = { problemId: problemIdOf(desk, problem) };
  return confirm(desk, () => record(desk, 'inputs', state, scope), 'Public tests are shown either way.');
}

export function setStart(desk: Desk, student: string, typed: string): Reply {
  const level = orDefault(typed, (name) => readChoice(LEVELS, name));
  // A rule may be made for a student who has not asked anything yet.
  const studentId = () =>
    findStudentId(desk.store, student) ?? enrolStudent(desk.store, checkNewAccount(desk, student));
  const change = () => record(desk, 'start', level, { studentId: studentId() });
  return confirm(desk, change, 'Levels, locks and the budget apply to them as to anyone.');
}

export function setRelease(desk: Desk, problem: string, typed: string): Reply {
  const settings = selectSettings(desk.store);
  const reading = orDefault(typed, (when) => readComingTime(when, zoneOf(settings), desk.now()));
  const time = reading?.value ?? null;
  const scope = { problemId: problemIdOf(desk, problem) };
  if (time !== null) {
    const { releasedAt, zone } = rulingAt(desk, scope, settings);
    // A mistyped year must not open next week's exam.
    const opensEarly = releasedAt !== null && time < desk.now() - DAY_MS;
    const doubt = opensEarly ? 'That has passed, so the problem would open at once.' : reading?.doubt;
    if (doubt) requireConfirmed(desk, `I read that as ${showTime(time, zone)}. ${doubt}`);
  }
  const effect = time !== null && time > desk.now() ? 'Until then, students cannot see it.' : 'It is open now.';
  return confirm(desk, () => record(desk, 'release', time, scope), effect);
}

export function setZone(desk: Desk, typed: string): Reply {
  const zone = readZone(typed);
  const effect = `It is ${showClock(desk.now(), zone)} there. Locks and releases that are already set keep their moment.`;
  return confirm(desk, () => record(desk, 'zone', zone), effect);
}

/** Whether the second is the first sent again. `now for 2 hours` moves on a little each time. */
function isRepeat(first: Period, second: Period, now: number): boolean {
  const gaps = [Math.max(first.from, now) - Math.max(second.from, now), first.until - second.until];
  return first.until > now && gaps.every((gap) => Math.abs(gap) < REPEAT_MS);
}

export function lock(desk: Desk, typed: string): Reply {
  const { store, now } = desk;
  const zone = zoneOf(selectSettings(store));
  const { value: period, doubt } = readPeriod(typed, zone, now());
  if (doubt) requireConfirmed(desk, `I read that as ${showPeriod(period, zone ?? 'UTC')}. ${doubt}`);
  const effect = `${period.from <= now() ? 'It is in force now. ' : ''}In that time students get no hints, test results or history, whatever else is set.`;
  return transaction(store, () => {
    const locks = named(selectSettings(store), 'lock');
    const same = locks.find(({ value }) => isRepeat(value, period, now()));
    if (same && same.value.until >= period.until) {
      return say(...describeChange(same, zone ?? 'UTC'), '. That was already set. ', effect);
    }
    const entry = same?.entry ?? String(Math.max(0, ...locks.map((each) => Number(each.entry))) + 1);
    const from = Math.min(period.from, same?.value.from ?? period.from);
    return confirm(desk, () => record(desk, 'lock', { ...period, from }, { entry }), effect);
  });
}

/** With no number, lifts the one lock that is in force or yet to come. */
export function unlock(desk: Desk, typed?: string): Reply {
  const settings = selectSettings(desk.store);
  const locks = named(settings, 'lock').filter(({ value }) => value.until > desk.now());
  if (locks.length === 0) throw new InputError('No lock is in force or yet to come.');
  const [chosen, ...others] = locks.filter(({ entry }) => typed === undefined || entry === typed.replace(/^#/, ''));
  if (!chosen || others.length > 0) {
    const numbers = locks.map(({ entry }) => entry).join(', ');
    throw new InputError(`Give the number of the lock to lift: ${numbers}. The \`rules\` command lists them.`);
  }
  const rest = settings.filter((setting) => setting !== chosen);
  const { lockedUntil, zone } = rulingAt(desk, {}, rest);
  return confirm(
    desk,
    () => record(desk, 'lock', null, { entry: chosen.entry }),
    `It was for ${showPeriod(chosen.value, zone)}.`,
    lockedUntil === null ? '' : ` Another lock still holds until ${showTime(lockedUntil, zone)}.`,
  );
}
