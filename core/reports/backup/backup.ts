/** Copies every course of an installation, with its models, while the service runs. */
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { ModelError } from '../../../models/errors.js';
import { readModelFile } from '../../../models/files.js';
import { NETWORK_LISTS } from '../../../models/lists.js';
import {
  DATABASE,
  type Installation,
  identityHasher,
  journalled,
  modelsFolder,
  noCourseIn,
  requireSound,
  selectCourses,
  selectCoursesWithProblems,
  writeSnapshot,
} from '../../store/index.js';
import { writeFolder } from '../export/output.js';
import { checksum, type Manifest, writeManifest } from './manifest.js';

type Warn = (message: string) => void;
type List = (typeof NETWORK_LISTS)[keyof typeof NETWORK_LISTS];

/** A file is named for its content and checked as it is read, so a list and its files are copied as one or not at all. */
function copyNetworks(list: List, from: string, to: string): void {
  const before = new Set(readdirSync(to));
  try {
    for (const name of list.copy(from, to)) writeFileSync(join(to, name), readModelFile(from, name), { flush: true });
  } catch (error) {
    for (const name of readdirSync(to)) if (!before.has(name)) rmSync(join(to, name));
    throw error;
  }
}

/** Models can be trained again, so a damaged one does not cost the backup. */
function copyModels(from: string, to: string, warn: Warn): string[] {
  mkdirSync(to, { recursive: true });
  for (const [model, list] of Object.entries(NETWORK_LISTS)) {
    // The second try is for a training run that has just replaced the files.
    for (const isLastTry of [false, true]) {
      try {
        copyNetworks(list, from, to);
        break;
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        if (isLastTry) warn(`${error.message} The backup is without that course's ${model} models.`);
      }
    }
  }
  return readdirSync(to);
}

async function fill(folder: string, installation: Installation, now: number, warn: Warn): Promise<Manifest> {
  const stores = selectCourses(installation);
  // This makes each course's key. Without it in the backup, a later receipt's references would match nobody there.
  for (const store of stores) identityHasher(store);
  // The database goes first, so that the models hold nobody whom it has forgotten.
  writeSnapshot(installation, join(folder, DATABASE));
  const models = stores.flatMap((store) => {
    const path = relative(installation.folder, modelsFolder(store));
    return copyModels(modelsFolder(store), join(folder, path), warn).map((name) => join(path, name));
  });

  const files: Manifest['files'] = {};
  for (const path of [DATABASE, ...models]) files[path] = await checksum(join(folder, path));
  const courses = selectCoursesWithProblems(installation).map(({ course }) => course);
  const manifest: Manifest = { version: 1, madeAt: new Date(now).toISOString(), courses, files };
  writeManifest(folder, manifest);
  return manifest;
}

/** A backup of a damaged or unused database is refused, since it could take the place of a good one. */
export async function backUp(installation: Installation, to: string, now: number, warn: Warn): Promise<Manifest> {
  const { db, folder: data } = installation;
  requireSound(db);
  if (selectCoursesWithProblems(installation).length === 0) throw noCourseIn(data, 'holds no course');
  return journalled(data, to, warn, () => writeFolder(to, (folder) => fill(folder, installation, now, warn)));
}
