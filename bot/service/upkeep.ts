/** What the service does when nobody has asked. */

import { selectCoursesWithProblems } from '../../core/store/courses.js';
import { hasDatabase } from '../../core/store/database.js';
import { openInstallation, storeOf } from '../../core/store/store.js';
import { purgeExpired, type Tutor } from '../../core/tutor/index.js';
import { demoFolder } from '../examples.js';
import type { Log } from './log.js';

const PURGE_EVERY_MS = 60 * 60 * 1000;

/** What students sent while the example course was served must expire after a real course has taken its place. */
async function purgeDemo(data: string, now: number): Promise<void> {
  if (!hasDatabase(demoFolder(data))) return;
  const demo = openInstallation(demoFolder(data));
  await purgeExpired(demo, now).finally(() => demo.db.close());
}

/** Readies each course for its first student, and holds to its retention period. Returns what stops it. */
export function startUpkeep({ installation, analyst, now, onFault }: Tutor, log: Log): () => void {
  async function purge(): Promise<void> {
    await purgeExpired(installation, now()).then((purged) => log.info(purged, 'purged'), onFault);
    if (installation.db.open) await purgeDemo(installation.folder, now()).catch(onFault);
  }

  for (const course of selectCoursesWithProblems(installation.db)) void analyst.warm(storeOf(installation, course));
  void purge();
  const timer = setInterval(purge, PURGE_EVERY_MS);
  return () => clearInterval(timer);
}
