/** What is set, why a student is treated as they are, and who changed what. */
import { InputError, inline, type Part, type Reply, say, text } from '../../common/index.js';
import {
  CAP_MEANINGS,
  coversChannel,
  named,
  type Rule,
  type Ruling,
  type Setting,
  showTime,
  zoneOf,
} from '../../hints/index.js';
import { selectChanges, selectSettings } from '../../store/index.js';
import { bareAccount, findStudentId } from './accounts.js';
import { readChannel } from './channels.js';
import { describeAuthor, describeChange, describeScope, showShare } from './describe.js';
import { type Desk, problemIdOf, rulingAt } from './desk.js';

/** As many as fit in one message. The web pages have them all. */
const RECENT_CHANGES = 12;

export interface Situation {
  channel?: string | undefined;
  problem?: string | undefined;
  student?: string | undefined;
}

function source({ from }: Rule<unknown>, zone: string): Part[] {
  if (!from) return [' That is the default.'];
  const scope = describeScope(from);
  return [' Set', ...(scope.length > 0 ? scope : [' for the whole course']), ` ${describeAuthor(from, zone)}.`];
}

function explainCap({ cap, lockedUntil, isClosed, releasedAt, zone }: Ruling): Part[] {
  if (lockedUntil !== null) {
    return [`Locked until ${showTime(lockedUntil, zone)}, which beats every level.`, ...source(cap, zone)];
  }
  if (isClosed) return ['Closed, until ', inline('rung reopen'), ' is run.', ...source(cap, zone)];
  if (releasedAt !== null) return [`Not released until ${showTime(releasedAt, zone)}.`, ...source(cap, zone)];
  return ['Level ', inline(cap.value), `: students ${CAP_MEANINGS[cap.value]}.`, ...source(cap, zone)];
}

/** Rules that would hold here for some problems, when the question named none. */
function exceptions(settings: Setting[], channel: string | null, now: number): Setting[] {
  return settings.filter(
    (setting) =>
      setting.problemId !== null &&
      coversChannel(setting, channel) &&
      (setting.name !== 'release' || now < setting.value),
  );
}

export function explain(desk: Desk, { channel, problem, student }: Situation): Reply {
  const settings = selectSettings(desk.store);
  const studentId = student === undefined ? null : findStudentId(desk.store, student);
  if (studentId === undefined)
    throw new InputError(`${bareAccount(student ?? '')} has asked nothing here, and has no rule of their own.`);
  const place = {
    channel: channel === undefined ? null : readChannel(desk.store, channel),
    problemId: problemIdOf(desk, problem),
    studentId,
  };
  const rules = rulingAt(desk, place, settings);
  const { waitSeconds, revealShare, madeUpInputs, hourlyLimit, start, zone } = rules;
  const scope = describeScope({
    channel: place.channel,
    problem: problem ?? null,
    student: student === undefined ? null : bareAccount(student),
  });
  const upcoming = named(settings, 'lock').filter(({ value }) => desk.now() < value.from);
  const narrower = problem === undefined ? exceptions(settings, place.channel, desk.now()) : [];
  return [
    text('The rules', ...(scope.length > 0 ? scope : [' for the whole course']), ':'),
    text(...explainCap(rules)),
    text(`A wait of ${waitSeconds.value} s between the upper rungs, or a real edit.`, ...source(waitSeconds, zone)),
    text(`Up to ${showShare(revealShare.value)} is shown as code.`, ...source(revealShare, zone)),
    text('Made-up inputs are ', inline(madeUpInputs.value), '.', ...source(madeUpInputs, zone)),
    text(`Up to ${hourlyLimit.value} submissions an hour.`, ...source(hourlyLimit, zone)),
    text('Each bug starts at the rung ', inline(start.value), '.', ...source(start, zone)),
    ...[...narrower, ...upcoming].map((setting) => text('Also: ', ...describeChange(setting, zone), '.')),
  ];
}

export function listRules({ store, now }: Desk): Reply {
  const settings = selectSettings(store);
  const current = settings.filter((setting) => setting.name !== 'lock' || now() < setting.value.until);
  const rows = current.map((setting) => text(...describeChange(setting, zoneOf(settings) ?? 'UTC')));
  return rows.length > 0 ? rows : say('Nothing is set, so the defaults hold. ', inline('why'), ' shows them.');
}

export function listChanges({ store }: Desk, limit = RECENT_CHANGES): Reply {
  const zone = zoneOf(selectSettings(store)) ?? 'UTC';
  const rows = selectChanges(store, limit).map((change) =>
    text(...describeChange(change, zone), `, ${describeAuthor(change, zone)}`),
  );
  return rows.length > 0 ? rows : say('Nothing has been changed yet.');
}
