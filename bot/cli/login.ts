import type { Role } from '../../core/hints/index.js';
import { openStore } from '../../core/store/store.js';
import { demoFolder } from '../examples.js';
import { baseUrlOf, loadWebConfig } from '../web/config.js';
import { createSignInLink, LINK_MINUTES } from '../web/links.js';
import { hasCourse } from './demo.js';
import { print, printError } from './output.js';
import { type CommonFlags, settingsFrom, storeFrom } from './settings.js';

interface Flags extends CommonFlags {
  as?: string;
  role?: Role;
}

export function runLogin(flags: Flags): void {
  const { data } = settingsFrom(flags);
  const baseUrl = baseUrlOf(loadWebConfig());
  // With no course, it is the example course that is served.
  const isExample = !hasCourse(data) && hasCourse(demoFolder(data));
  const store = isExample ? openStore(demoFolder(data)) : storeFrom(flags);
  try {
    const staff = {
      account: flags.as ?? `terminal:${process.env.USER ?? process.getuid?.()}`,
      role: flags.role ?? 'instructor',
    };
    print(createSignInLink(store, staff, baseUrl, Date.now()));
    printError(`It works once, within ${LINK_MINUTES} minutes, while \`rung serve\` is running.`);
  } finally {
    store.db.close();
  }
}
