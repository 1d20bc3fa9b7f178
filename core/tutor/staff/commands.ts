/** The staff's commands that are the same in chat, on the command line and on the web pages. */
import type { Reply } from '../../common/index.js';
import type { Setting } from '../../hints/index.js';
import { selectStudent } from '../../store/index.js';
import { setWebCalls } from '../calls/web-calls.js';
import { setRetention } from '../privacy/retention.js';
import { setAlert, setDigest } from './announcements.js';
import type { Desk } from './desk.js';
import { explain, listChanges, listRules } from './explain.js';
import { joinAccounts, setRole } from './people.js';
import * as rules from './rules.js';

/** As typed, by the argument's name. Each way in has seen to it that the required ones are there. */
type Values = Partial<Record<string, string>>;

const COMMANDS = {
  level: (desk, { level = '', channel, problem }) => rules.setLevel(desk, level, { channel, problem }),
  why: (desk, { channel, problem, student }) => explain(desk, { channel, problem, student }),
  lock: (desk, { when = '' }) => rules.lock(desk, when),
  unlock: (desk, { number }) => rules.unlock(desk, number),
  release: (desk, { problem = '', when = '' }) => rules.setRelease(desk, problem, when),
  wait: (desk, { seconds = '', problem }) => rules.setWait(desk, seconds, problem),
  rate: (desk, { count = '' }) => rules.setRate(desk, count),
  budget: (desk, { share = '', problem }) => rules.setBudget(desk, share, problem),
  inputs: (desk, { state = '', problem }) => rules.setInputs(desk, state, problem),
  support: (desk, { student = '', level = '' }) => rules.setStart(desk, student, level),
  timezone: (desk, { zone = '' }) => rules.setZone(desk, zone),
  digest: (desk, { time = '' }) => setDigest(desk, time),
  alert: (desk, { students = '' }) => setAlert(desk, students),
  rules: (desk) => listRules(desk),
  changes: (desk) => listChanges(desk),
  role: (desk, { person = '', role = '' }) => setRole(desk, person, role),
  'same-student': (desk, { student = '', account = '' }) => joinAccounts(desk, student, account),
  retention: (desk, { time = '' }) => setRetention(desk, time),
} satisfies Record<string, (desk: Desk, values: Values) => Reply>;

export type DeskCommand = keyof typeof COMMANDS;

export function runStaffCommand(desk: Desk, name: DeskCommand, values: Values): Reply {
  return COMMANDS[name](desk, values);
}

/** What takes a setting away, or nothing if this member of staff cannot remove it. */
export function removerOf(desk: Desk, setting: Setting): (() => Reply) | undefined {
  const [channel, problem, entry] = [setting.channel ?? undefined, setting.problem ?? undefined, setting.entry ?? ''];
  const removers: Partial<Record<Setting['name'], () => Reply>> = {
    level: () => rules.setLevel(desk, 'default', { channel, problem }),
    lock: () => rules.unlock(desk, entry),
    release: () => rules.setRelease(desk, problem as string, 'default'),
    wait: () => rules.setWait(desk, 'default', problem),
    budget: () => rules.setBudget(desk, 'default', problem),
    inputs: () => rules.setInputs(desk, 'default', problem),
    'web-calls': () => setWebCalls(desk, null),
    digest: () => setDigest(desk, 'off'),
    alert: () => setAlert(desk, 'off'),
    rate: () => rules.setRate(desk, 'default'),
    start: () => rules.setStart(desk, selectStudent(desk.store, setting.studentId as number).name, 'default'),
    ...(desk.role === 'instructor' && {
      staff: () => setRole(desk, entry, 'none'),
      retention: () => setRetention(desk, 'default'),
    }),
  };
  return removers[setting.name];
}
