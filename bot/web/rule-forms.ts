/** Each way in which the pages change a rule: its form, and the staff command that it runs. */

import { html } from 'hono/html';
import { CAPS, InputError, inField, LEVELS, type Reply, ROLES, SWITCHES } from '../../core/common/index.js';
import type { Listing } from '../../core/problem/index.js';
import { type Desk, type DeskCommand, problemIdOf, runStaffCommand } from '../../core/tutor/index.js';
import { input, plainOptions, problemSelect, select, type Typed } from './views/form.js';
import { studentInput } from './views/students.js';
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

/**
 * `needs` holds the fields that must be filled in, each with the command's name for it. A refusal that names no field is put
 * down to `freeText`, the one that is typed and not chosen.
 */
function running(command: DeskCommand, needs: Record<string, string>, freeText = 'value'): RuleForm['apply'] {
  return (desk, typed) => {
    for (const field of Object.keys(needs)) inField(field, () => requireFilled(typed[field]));
    inField('problem', () => problemIdOf(desk, typed.problem));
    const values = Object.entries(needs).map(([field, name]) => [name, typed[field]]);
    return inField(freeText, () => runStaffCommand(desk, command, { ...typed, ...Object.fromEntries(values) }));
  };
}

function requireFilled(value: string | undefined): void {
  if (value === undefined) throw new InputError('This is missing. Fill it in.');
}

const channelInput = (typed: Typed): Html =>
  input('Channel', 'channel', typed, { example: 'All channels', list: CHANNEL_LIST });

export const RULE_FORMS = {
  level: {
    title: 'Set a level',
    hint: 'The highest rung that students may see. The strictest of the levels that cover a request applies.',
    fields: (typed, listings) =>
      html`${select('Level', 'value', plainOptions(CAPS.toReversed()), typed)} ${problemSelect(listings, typed)} ${channelInput(typed)}`,
    apply: running('level', { value: 'level' }, 'channel'),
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
      html`${studentInput('Student', 'student', typed, true)} ${select('Rung', 'value', plainOptions(LEVELS), typed)}`,
    apply: running('support', { student: 'student', value: 'level' }, 'student'),
  },
  digest: {
    title: 'Daily digest',
    hint: 'The largest groups of mistakes, what Rung could not help, and waiting calls, posted in the staff channel.',
    fields: (typed) => value('Time of day', '18:00', typed),
    apply: running('digest', { value: 'time' }),
  },
  alert: {
    title: 'Alert on a spike',
    hint: 'Posted in the staff channel when this many are stuck on one thing. Type "on" for a tenth of the class, and at least 5.',
    fields: (typed) => value('Students within an hour', '5', typed),
    apply: running('alert', { value: 'students' }),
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
    apply: running('role', { account: 'person', value: 'role' }, 'account'),
  },
  accounts: {
    title: 'One student with two accounts',
    hint: 'They will share one ladder and one budget. This cannot be undone.',
    instructorOnly: true,
    fields: (typed) =>
      html`${studentInput('Student', 'student', typed, true)} ${studentInput('Their other account', 'account', typed, true)}`,
    apply: running('same-student', { student: 'student', account: 'account' }, 'account'),
  },
  retention: {
    title: 'How long data is kept',
    hint: 'Older submissions and their hints are deleted for good, within the hour.',
    instructorOnly: true,
    fields: (typed) => value('Time', '180 days', typed),
    apply: running('retention', { value: 'time' }),
  },
} satisfies Record<string, RuleForm>;
