import { type Platform, plainText, type Reply } from '../../core/common/index.js';
import { summariseCourses, withInstallation } from '../../core/course/index.js';
import {
  type Desk,
  type DeskCommand,
  linkServer,
  offeringConfirmation,
  readStaffChannel,
  runStaffCommand,
  type Server,
  setClosed,
  setStaffChannel,
  unlinkServer,
} from '../../core/tutor/index.js';
import type { StaffCommandName, StaffValues } from '../chat/staff-commands.js';
import { print, printTable } from './output.js';
import { type CommonFlags, inCourse, operator, settingsFrom } from './settings.js';

/** Whoever can write to the data folder can do anything to it, so they count as an instructor. */
function atDesk(flags: CommonFlags & { yes?: boolean }, work: (desk: Desk) => Reply): Promise<void> {
  return inCourse(flags, (store) => {
    const desk = { store, by: operator(), defaults: settingsFrom(flags), now: Date.now, confirmed: flags.yes };
    print(plainText(offeringConfirmation('run it again with --yes', () => work({ ...desk, role: 'instructor' }))));
  });
}

export function runStaff(name: StaffCommandName, values: StaffValues, flags: CommonFlags): Promise<void> {
  return atDesk(flags, (desk) => runStaffCommand(desk, name as DeskCommand, values));
}

export function runCalls(platform: Platform, channel: string, flags: CommonFlags): Promise<void> {
  return atDesk(flags, (desk) => setStaffChannel(desk, platform, readStaffChannel(desk.store, platform, channel)));
}

export function runLink(verb: 'link' | 'unlink', server: Server, flags: CommonFlags): Promise<void> {
  return atDesk(flags, (desk) => (verb === 'link' ? linkServer : unlinkServer)(desk, server));
}

export function runClose(problem: string, closed: boolean, flags: CommonFlags): Promise<void> {
  return atDesk(flags, (desk) => setClosed(desk, problem, closed));
}

export async function runCourses(flags: CommonFlags): Promise<void> {
  const courses = await withInstallation(settingsFrom(flags).data, summariseCourses);
  const linked = (servers: Server[]) => servers.map(({ platform, server }) => `${platform} ${server}`).join(', ');
  printTable([
    ['COURSE', 'PROBLEMS', 'SERVERS'],
    ...courses.map((each) => [each.name, each.problems, linked(each.servers)]),
  ]);
}
