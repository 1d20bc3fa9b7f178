import { InputError } from '../../core/common/index.js';
import { installLibraries, type Libraries } from '../../core/course/index.js';
import { type SourceFlags, sourceFrom } from './import.js';
import { print } from './output.js';

export async function runInstall(path: string, flags: SourceFlags): Promise<void> {
  const { problems } = await sourceFrom(path, flags, true);
  const lists = new Map<string, Libraries>();
  for (const { language, setting } of problems) {
    if (setting?.libraries) lists.set(setting.libraries.toSorted().join(', '), { language, names: setting.libraries });
  }
  if (lists.size === 0) print(`${path} names no library, so there is nothing to install.`);
  for (const [names, libraries] of lists) {
    console.error(`Fetching ${names}.`);
    const isNew = await installLibraries(libraries).catch((error) => {
      throw error instanceof InputError ? new InputError(`${names} could not be installed. ${error.message}`) : error;
    });
    print(`${names}: ${isNew ? 'installed' : 'already installed'}.`);
  }
}
