import type { Role } from '../../core/common/index.js';
import { demoFolder, hasCourse, withStore } from '../../core/course/index.js';
import type { Store } from '../../core/tutor/index.js';
import { baseUrlOf, loadWebConfig } from '../web/config.js';
import { createSignInLink, LINK_MINUTES } from '../web/links.js';
import { print, printError } from './output.js';
import { type CommonFlags, inCourse, operator, settingsFrom } from './settings.js';

interface Flags extends CommonFlags {
  as?: string;
  role?: Role;
}

export async function runLogin(flags: Flags): Promise<void> {
  const { data } = settingsFrom(flags);
  const baseUrl = baseUrlOf(loadWebConfig());
  const staff = { account: flags.as ?? operator(), role: flags.role ?? 'instructor' };
  const link = (store: Store) => createSignInLink(store, staff, baseUrl, Date.now());
  // With no course, it is the example course that is served.
  const isExample = !(await hasCourse(data)) && (await hasCourse(demoFolder(data)));
  print(await (isExample ? withStore({ data: demoFolder(data) }, link) : inCourse(flags, link)));
  printError(`It works once, within ${LINK_MINUTES} minutes, while \`rung serve\` is running.`);
}
