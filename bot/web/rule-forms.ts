/** Each way in which the pages change a rule: its form, and the function of core that it calls. */
import { html } from 'hono/html';
import { InputError, LEVELS, type Reply } from '../../core/common/index.js';
import { CAPS, ROLES, type Setting } from '../../core/hints/index.js';
import type { Listing } from '../../core/problem/index.js';
import { selectStudent } from '../../core/store/students.js';
import { type Desk, joinAccounts, setRetention, setRole } from '../../core/tutor/index.js';
import * as rules from '../../core/tutor/staff/rules.js';
import { input, plainOptions, problemSelect, select, type Typed } from './views/form.js';
import type { Html } from './views/text.js';

export interface RuleForm {
  title: string;
  hint: string;
  instructorOnly?: true;
  fields(typed: Typed, listings: readonly Listing[]): Html;
  apply(desk: Desk, typed: Typed): Reply;
}

/** The id of the page's list of known channels. */
export const CHANNEL_LIST = 'channels';

const value = (label: string, example: string, typed: Typed) =>
  input(label, 'value', typed, { example, required: true });

function need(typed: Typed, name: string): string {
  const given = typed[name];
  if (given === undefined) throw new InputError(`The ${name} is missing. Fill it in.`);
  return given;
}

const channelInput = (typed: Typed): Html =>
  input('Channel', 'channel', typed, { example: 'All channels', list: CHANNEL_LIST });

export const RULE_FORMS = {
  level: {
    title: 'Set a level',
    hint: 'The highest rung that students may see. The strictest of the levels that cover a request applies.',
    fields: (typed, listings) =>
      html`${select('Level', 'value', plainOptions(CAPS.toReversed()), typed)} ${problemSelect(listings, typed)} ${channelInput(typed)}`,
    apply: (desk, typed) =>
      rules.setLevel(desk, need(typed, 'value'), { channel: typed.channel, problem: typed.problem }),
  },
  lock: {
    title: 'Lock for an exam',
    hint: 'No hints, test results or history in that time. Try "now for 2 hours" or "Jan 15 9am to 12pm".',
    fields: (typed) => value('When', 'now for 2 hours', typed),
    apply: (desk, typed) => rules.lock(desk, need(typed, 'value')),
  },
  release: {
    title: 'Release a problem later',
    hint: 'Until then, students cannot see it.',
    fields: (typed, listings) =>
      html`${problemSelect(listings, typed, 'Choose one')} ${value('When', 'Monday 9am', typed)}`,
    apply: (desk, typed) => rules.setRelease(desk, need(typed, 'problem'), need(typed, 'value')),
  },
  wait: {
    title: 'Wait between rungs',
    hint: 'For a student who has not edited their code.',
    fields: (typed, listings) => html`${value('Time', '45 s or 2 min', typed)} ${problemSelect(listings, typed)}`,
    apply: (desk, typed) => rules.setWait(desk, need(typed, 'value'), typed.problem),
  },
  budget: {
    title: 'Budget for code',
    hint: 'The share of the reference solution that one student may be shown.',
    fields: (typed, listings) => html`${value('Share', '25%', typed)} ${problemSelect(listings, typed)}`,
    apply: (desk, typed) => rules.setBudget(desk, need(typed, 'value'), typed.problem),
  },
  rate: {
    title: 'Rate limit',
    hint: 'For each student.',
    fields: (typed) => value('Submissions an hour', '30', typed),
    apply: (desk, typed) => rules.setRate(desk, need(typed, 'value')),
  },
  start: {
    title: 'Starting rung for one student',
    hint: 'Levels, locks and the budget still apply to them.',
    fields: (typed) =>
      html`${input('Student', 'student', typed, { example: 'Name or id', required: true })} ${select('Rung', 'value', plainOptions(LEVELS), typed)}`,
    apply: (desk, typed) => rules.setStart(desk, need(typed, 'student'), need(typed, 'value')),
  },
  zone: {
    title: 'Time zone',
    hint: 'Every time is read and shown in it.',
    fields: (typed) => value('Zone or city', 'Europe/Lisbon', typed),
    apply: (desk, typed) => rules.setZone(desk, need(typed, 'value')),
  },
  staff: {
    title: 'Staff role',
    hint: 'A change signs that account out of these pages.',
    instructorOnly: true,
    fields: (typed) =>
      html`${input("Account's id", 'account', typed, { required: true })} ${select('Role', 'value', plainOptions(ROLES), typed)}`,
    apply: (desk, typed) => setRole(desk, need(typed, 'account'), need(typed, 'value')),
  },
  accounts: {
    title: 'One student with two accounts',
    hint: 'They will share one ladder and one budget. This cannot be undone.',
    instructorOnly: true,
    fields: (typed) =>
      html`${input('Student', 'student', typed, { example: 'Name or id', required: true })} ${input('Their other account', 'account', typed, { example: 'Its id', required: true })}`,
    apply: (desk, typed) => joinAccounts(desk, need(typed, 'student'), need(typed, 'account')),
  },
  retention: {
    title: 'How long data is kept',
    hint: 'Older submissions and their hints are deleted for good, within the hour.',
    instructorOnly: true,
    fields: (typed) => value('Time', '180 days', typed),
    apply: (desk, typed) => setRetention(desk, need(typed, 'value')),
  },
} satisfies Record<string, RuleForm>;

/** What takes a setting away, or nothing if this member of staff cannot do that here. */
export function removerOf(desk: Desk, setting: Setting): (() => Reply) | undefined {
  const [channel, problem, entry] = [setting.channel ?? undefined, setting.problem ?? undefined, setting.entry ?? ''];
  const removers: Partial<Record<Setting['name'], () => Reply>> = {
    level: () => rules.setLevel(desk, 'default', { channel, problem }),
    lock: () => rules.unlock(desk, entry),
    release: () => rules.setRelease(desk, problem as string, 'default'),
    wait: () => rules.setWait(desk, 'default', problem),
    budget: () => rules.setBudget(desk, 'default', problem),
    rate: () => rules.setRate(desk, 'default'),
    start: () => rules.setStart(desk, selectStudent(desk.store, setting.studentId as number).name, 'default'),
    ...(desk.role === 'instructor' && {
      staff: () => setRole(desk, entry, 'none'),
      retention: () => setRetention(desk, 'default'),
    }),
  };
  return removers[setting.name];
}
