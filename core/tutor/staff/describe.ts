/** Settings in words, for the list of rules and the log of changes. */

import { inline, type Part } from '../../common/index.js';
import { bareChannel, type Change, DM, type SettingName, showPeriod, showTime } from '../../hints/index.js';
import { FLOOR } from '../conversation/budget.js';

const NOUNS: Record<Exclude<SettingName, 'action'>, string> = {
  level: 'Level',
  wait: 'Wait between rungs',
  rate: 'Rate limit',
  budget: 'Budget for code',
  inputs: 'Made-up inputs',
  start: 'Starting rung',
  release: 'Release',
  closed: 'State',
  lock: 'Lock',
  zone: 'Time zone',
  staff: 'Staff role of',
  'staff-channel': 'Staff channel on',
  'web-calls': 'Calls on the web pages',
  digest: 'Daily digest',
  alert: 'Alert on a spike',
  server: 'Server',
  account: 'Further account',
  retention: 'Retention',
};

export function showShare(share: number): string {
  const floor = share >= FLOOR.fromShare && share < 1 ? ` (or up to ${FLOOR.tokens} tokens of a short one)` : '';
  return `${Math.round(100 * share)}% of the reference${floor}`;
}

export function showChannel(channel: string): Part[] {
  return bareChannel(channel) === DM ? ['direct messages'] : ['channel ', { code: channel, channel: true }];
}

/** Empty for the whole course. */
export function describeScope({ channel, problem, student }: Pick<Change, 'channel' | 'problem' | 'student'>): Part[] {
  return [
    ...(student === null ? [] : [' for ', inline(student)]),
    ...(problem === null ? [] : [student === null ? ' for ' : ' on ', inline(problem)]),
    ...(channel === null ? [] : [' in ', ...showChannel(channel)]),
  ];
}

function describeValue(change: Change, zone: string): Part[] {
  if (change.name === 'closed') return [change.value ? 'closed' : 'reopened'];
  if (change.value === null) return ['removed'];
  switch (change.name) {
    case 'wait':
      return [`${change.value} s`];
    case 'rate':
      return [`${change.value} submissions an hour`];
    case 'budget':
      return [showShare(change.value)];
    case 'digest':
      return [`at ${change.value}`];
    case 'alert':
      return [`${change.value} students within an hour`];
    case 'retention':
      return [`${change.value} days`];
    case 'release':
      return [showTime(change.value, zone)];
    case 'web-calls':
      return [`until ${showTime(change.value, zone)}`];
    case 'lock':
      return [showPeriod(change.value, zone)];
    case 'staff-channel':
      return showChannel(change.value);
    default:
      return [inline(change.value)];
  }
}

/** `Level for p1 in direct messages: off`. */
export function describeChange(change: Change, zone: string): Part[] {
  if (change.name === 'action') return [change.entry ?? '', ...describeScope(change)];
  const entry = change.entry === null ? [] : [' ', inline(change.entry)];
  return [NOUNS[change.name], ...entry, ...describeScope(change), ': ', ...describeValue(change, zone)];
}

export function describeAuthor({ changedBy, changedAt }: Change, zone: string): string {
  return `by ${changedBy}, ${showTime(changedAt, zone)}`;
}
