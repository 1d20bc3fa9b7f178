/** The staff's commands as data. Discord, Slack and the command line each build their own from this one table. */
import { CAP_SETTINGS, LEVELS, ROLES, SWITCHES } from '../../core/common/index.js';

export interface StaffArgument {
  name: string;
  about: string;
  required?: true;
  /** A `place` is a channel's name on the command line. In chat it is one of `PLACES`. A `confirmation` is `--yes` there. */
  kind?: 'problem' | 'person' | 'place' | 'confirmation';
  choices?: readonly string[];
}

export interface StaffCommand {
  summary: string;
  /** The required ones first. Of those, only the last may hold spaces. */
  arguments: readonly StaffArgument[];
  /** The command line has a command of its own for this, with more options. */
  chatOnly?: true;
}

export const PLACES = ['here', 'course', 'dm'] as const;

const problem = { name: 'problem', about: 'Only for this problem', kind: 'problem' } as const;
const student = { name: 'student', about: 'The student', kind: 'person' } as const;
const where = {
  name: 'where',
  about: 'This channel and its threads (the default), the whole course, or direct messages',
  kind: 'place',
  choices: PLACES,
} as const;

const confirm = {
  name: 'confirm',
  about: 'Go ahead with a change that Rung has queried',
  kind: 'confirmation',
  choices: ['yes'],
} as const;

export const STAFF_COMMANDS = {
  level: {
    summary: 'Cap how much hints reveal',
    arguments: [
      { name: 'level', about: 'The highest rung', required: true, choices: CAP_SETTINGS },
      where,
      problem,
      confirm,
    ],
  },
  why: { summary: 'Show which rules apply, and why', arguments: [problem, student, where] },
  lock: {
    summary: 'Lock Rung for an exam, whatever else is set',
    arguments: [{ name: 'when', about: 'Such as "Jan 15 9am to 12pm" or "now for 2 hours"', required: true }, confirm],
  },
  unlock: { summary: 'Lift a lock', arguments: [{ name: 'number', about: 'Which lock, if there are several' }] },
  release: {
    summary: 'Hide a problem from students until a time',
    arguments: [
      { ...problem, about: 'The problem', required: true },
      { name: 'when', about: 'Such as "2027-01-15 09:00", or "now"', required: true },
      confirm,
    ],
  },
  wait: {
    summary: 'Set the wait for the next rung, for a student who has made no edit',
    arguments: [{ name: 'seconds', about: 'Such as 45 or "2 min", or "default"', required: true }, problem],
  },
  rate: {
    summary: 'Limit the programs that a student may send in an hour',
    arguments: [{ name: 'count', about: 'A number, or "default"', required: true }],
  },
  budget: {
    summary: 'Limit the code that a student is shown on a problem',
    arguments: [
      { name: 'share', about: 'Of the reference solution, such as 25%, or "default"', required: true },
      problem,
    ],
  },
  inputs: {
    summary: 'Choose whether students are shown a made-up input on which their program fails',
    arguments: [{ name: 'state', about: 'Made-up inputs', required: true, choices: [...SWITCHES, 'default'] }, problem],
  },
  support: {
    summary: 'Start a student on a higher rung',
    arguments: [
      { ...student, required: true },
      { name: 'level', about: 'Their starting rung', required: true, choices: [...LEVELS, 'default'] },
      confirm,
    ],
  },
  timezone: {
    summary: "Set the course's time zone",
    arguments: [{ name: 'zone', about: 'Such as Europe/Lisbon', required: true }],
  },
  rules: { summary: 'List all that is set', arguments: [] },
  changes: { summary: 'List the latest changes, and who made them', arguments: [] },
  calls: {
    summary: 'Choose the staff channel, where "Ask a TA" posts',
    arguments: [{ name: 'channel', about: 'This channel, or none', required: true, choices: ['here', 'off'] }],
    chatOnly: true,
  },
  mistakes: {
    summary: 'See what the class is stuck on',
    arguments: [
      { name: 'period', about: 'The last 7 days, unless you choose', choices: ['hour', 'today', 'week', 'all'] },
      problem,
    ],
    chatOnly: true,
  },
  digest: {
    summary: 'Post what the class is stuck on in the staff channel, once a day',
    arguments: [{ name: 'time', about: 'Such as 18:00 or 6pm, or "off"', required: true }],
  },
  alert: {
    summary: 'Tell the staff channel when many students make one mistake',
    arguments: [
      {
        name: 'students',
        about: 'How many within an hour, "on" for a number that suits the class, or "off"',
        required: true,
      },
    ],
  },
  log: { summary: 'Read the latest hints', arguments: [problem, student], chatOnly: true },
  web: { summary: 'Get a link that signs you in to the web pages', arguments: [], chatOnly: true },
  role: {
    summary: 'Instructors: say who is staff',
    arguments: [
      { name: 'person', about: 'Their account', required: true, kind: 'person' },
      { name: 'role', about: 'Their role', required: true, choices: [...ROLES, 'none'] },
      confirm,
    ],
  },
  'same-student': {
    summary: 'Instructors: give two accounts one ladder and one budget',
    arguments: [
      { ...student, required: true },
      { name: 'account', about: 'The id of their other account', required: true },
      confirm,
    ],
  },
  retention: {
    summary: 'Instructors: set how long what students send is kept',
    arguments: [{ name: 'time', about: 'Such as 90 days or 1 year, or "default"', required: true }],
  },
} as const satisfies Record<string, StaffCommand>;

export type StaffCommandName = keyof typeof STAFF_COMMANDS;

export const STAFF_COMMAND_LIST = Object.entries(STAFF_COMMANDS) as [StaffCommandName, StaffCommand][];

/** Arguments by name, as typed. A place has become `channel`. */
export type StaffValues = Record<string, string | undefined>;

export function isStaffCommand(name: string): name is StaffCommandName {
  return Object.hasOwn(STAFF_COMMANDS, name);
}
