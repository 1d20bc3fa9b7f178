import { plainText, type Reply } from '../../core/common/index.js';
import { selectCoursesWithProblems } from '../../core/store/courses.js';
import { selectListings } from '../../core/store/problems.js';
import { type Platform, type Server, selectServers } from '../../core/store/servers.js';
import { openInstallation, storeOf } from '../../core/store/store.js';
import {
  type Desk,
  linkServer,
  offeringConfirmation,
  readStaffChannel,
  setStaffChannel,
  unlinkServer,
} from '../../core/tutor/index.js';
import { runStaffCommand } from '../chat/staff.js';
import type { StaffCommandName, StaffValues } from '../chat/staff-commands.js';
import { print, printTable } from './output.js';
import { type CommonFlags, settingsFrom, storeFrom } from './settings.js';

/** Whoever can write to the data folder can do anything to it, so they count as an instructor. */
export function atDesk(flags: CommonFlags, work: (desk: Desk) => Reply): void {
  const store = storeFrom(flags);
  try {
    const by = `terminal:${process.env.USER ?? process.getuid?.()}`;
    print(plainText(work({ store, by, role: 'instructor', defaults: settingsFrom(flags), now: Date.now })));
  } finally {
    store.db.close();
  }
}

export function runStaff(name: StaffCommandName, values: StaffValues, flags: CommonFlags & { yes?: boolean }): void {
  const run = (desk: Desk) =>
    runStaffCommand({ ...desk, confirmed: flags.yes ?? false }, name as Parameters<typeof runStaffCommand>[1], values);
  offeringConfirmation('run it again with --yes', () => atDesk(flags, run));
}

export function runCalls(platform: Platform, channel: string, flags: CommonFlags): void {
  atDesk(flags, (desk) => setStaffChannel(desk, platform, readStaffChannel(desk.store, platform, channel)));
}

export function runLink(verb: 'link' | 'unlink', server: Server, flags: CommonFlags): void {
  atDesk(flags, (desk) => (verb === 'link' ? linkServer : unlinkServer)(desk, server));
}

export function runCourses(flags: CommonFlags): void {
  const installation = openInstallation(settingsFrom(flags).data);
  try {
    const servers = selectServers(installation);
    const rows = selectCoursesWithProblems(installation.db).map((course) => [
      course.name,
      selectListings(storeOf(installation, course)).length,
      servers.flatMap((each) => (each.course.id === course.id ? `${each.platform} ${each.server}` : [])).join(', '),
    ]);
    printTable([['COURSE', 'PROBLEMS', 'SERVERS'], ...rows]);
  } finally {
    installation.db.close();
  }
}
