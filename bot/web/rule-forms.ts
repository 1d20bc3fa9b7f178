/** Each way in which the pages change a rule: its form, and the staff command that it runs. */

import { html } from 'hono/html';
import { CAPS, InputError, LEVELS, type Reply, ROLES, SWITCHES } from '../../core/common/index.js';
import type { Listing } from '../../core/problem/index.js';
import { type Desk, type DeskCommand, runStaffCommand } from '../../core/tutor/index.js';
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

/** `needs` holds the fields that must be filled in, each with the command's name for it. */
function running(command: DeskCommand, needs: Record<string, string>): RuleForm['apply'] {
  return (desk, typed) => {
    const missing = Object.keys(needs).find((field) => typed[field] === undefined);
    if (missing) throw new InputError(`The ${missing} is missing. Fill it in.`);
    const values = Object.entries(needs).map(([field, name]) => [name, typed[field]]);
    return runStaffCommand(desk, command, { ...typed, ...Object.fromEntries(values) });
  };
}

const channelInput = (typed: Typed): Html =>
  input('Channel', 'channel', typed, { example: 'All channels', list: CHANNEL_LIST });

export const RULE_FORMS = {
  level: {
    title: 'Set a level',
    hint: 'The highest rung that students may see. The strictest of the levels that cover a request applies.',
    fields: (typed, listings) =>
      html`${select('Level', 'value', plainOptions(CAPS.toReversed()), typed)} ${problemSelect(listings, typed)} ${channelInput(typed)}`,
    apply: running('level', { value: 'level' }),
  },
  lock: {
    title: 'Lock for an exam',
    hint: 'No hints, test results or history in that time. Try "now for 2 hours" or "Jan 15 9am to 12pm".',
    fields: (typed) => value('When', 'now for 2 hours', typed),
    apply: running('lock', { value: 'when' }),
  },
  release: {
    title: 'Release a problem later',
    hint: 'Until then, students cannot see it.',
    fields: (typed, listings) =>
      html`${problemSelect(listings, typed, 'Choose one')} ${value('When', 'Monday 9am', typed)}`,
    apply: running('release', { problem: 'problem', value: 'when' }),
  },
  wait: {
    title: 'Wait between rungs',
    hint: 'For a student who has not edited their code.',
    fields: (typed, listings) => html`${value('Time', '45 s or 2 min', typed)} ${problemSelect(listings, typed)}`,
    apply: running('wait', { value: 'seconds' }),
  },
  budget: {
    title: 'Budget for code',
    hint: 'The share of the reference solution that one student may be shown.',
    fields: (typed, listings) => html`${value('Share', '25%', typed)} ${problemSelect(listings, typed)}`,
    apply: running('budget', { value: 'share' }),
  },
  inputs: {
    title: 'Made-up inputs',
    hint: 'A small input on which the program fails, with the right result. Turn them off where finding one is the exercise.',
    fields: (typed, listings) =>
      html`${select('State', 'value', plainOptions(SWITCHES.toReversed()), typed)} ${problemSelect(listings, typed)}`,
    apply: running('inputs', { value: 'state' }),
  },
  rate: {
    title: 'Rate limit',
    hint: 'For each student.',
    fields: (typed) => value('Submissions an hour', '30', typed),
    apply: running('rate', { value: 'count' }),
  },
  start: {
    title: 'Starting rung for one student',
    hint: 'Levels, locks and the budget still apply to them.',
    fields: (typed) =>
      html`${input('Student', 'student', typed, { example: 'Name or id', required: true })} ${select('Rung', 'value', plainOptions(LEVELS), typed)}`,
    apply: running('support', { student: 'student', value: 'level' }),
  },
  zone: {
    title: 'Time zone',
    hint: 'Every time is read and shown in it.',
    fields: (typed) => value('Zone or city', 'Europe/Lisbon', typed),
    apply: running('timezone', { value: 'zone' }),
  },
  staff: {
    title: 'Staff role',
    hint: 'A change signs that account out of these pages.',
    instructorOnly: true,
    fields: (typed) =>
      html`${input("Account's id", 'account', typed, { required: true })} ${select('Role', 'value', plainOptions(ROLES), typed)}`,
    apply: running('role', { account: 'person', value: 'role' }),
  },
  accounts: {
    title: 'One student with two accounts',
    hint: 'They will share one ladder and one budget. This cannot be undone.',
    instructorOnly: true,
    fields: (typed) =>
      html`${input('Student', 'student', typed, { example: 'Name or id', required: true })} ${input('Their other account', 'account', typed, { example: 'Its id', required: true })}`,
    apply: running('same-student', { student: 'student', account: 'account' }),
  },
  retention: {
    title: 'How long data is kept',
    hint: 'Older submissions and their hints are deleted for good, within the hour.',
    instructorOnly: true,
    fields: (typed) => value('Time', '180 days', typed),
    apply: running('retention', { value: 'time' }),
  },
} satisfies Record<string, RuleForm>;
