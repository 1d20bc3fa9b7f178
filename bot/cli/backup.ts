import { counted } from '../../core/common/index.js';
import { withInstallation } from '../../core/course/index.js';
import { backUp, checkBackup, type Manifest, restore } from '../../core/reports/index.js';
import { print, warn } from './output.js';
import { type CommonFlags, settingsFrom } from './settings.js';

function contents({ courses, files }: Manifest): string {
  const names = courses.length > 0 ? ` (${courses.join(', ')})` : '';
  return `${counted(courses.length, 'course')}${names} in ${counted(Object.keys(files).length, 'file')}`;
}

export async function runBackup(folder: string, flags: CommonFlags): Promise<void> {
  const manifest = await withInstallation(settingsFrom(flags).data, (opened) =>
    backUp(opened, folder, Date.now(), warn),
  );
  print(`Backed up ${contents(manifest)} to ${folder}. It holds students' code and hidden tests: keep it private.`);
}

export async function runRestore(folder: string, flags: CommonFlags & { check?: boolean }): Promise<void> {
  if (flags.check) {
    const manifest = await checkBackup(folder);
    return print(`The backup is whole: ${contents(manifest)}, as of ${manifest.madeAt}.`);
  }
  const { data } = settingsFrom(flags);
  const manifest = await restore(folder, data);
  print(
    `Restored ${contents(manifest)} to ${data}, as of ${manifest.madeAt}.\n` +
      'Anyone erased since then is back. Before you start the service, run `rung forget` with the references on each\n' +
      'later receipt. Then tell the class that anyone who used `erase my data` since then must do so again.\n' +
      'Rules are also as they were then: check locks, levels and staff.',
  );
}
