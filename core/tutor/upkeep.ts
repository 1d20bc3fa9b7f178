/** What the service does when nobody has asked. */

import { demoFolder, gradeInBackground } from '../course/index.js';
import { hasDatabase, selectCoursesWithProblems, withInstallation } from '../store/index.js';
import { type Purged, purgeExpired } from './privacy/retention.js';
import type { Tutor } from './tutor.js';

const PURGE_EVERY_MS = 60 * 60 * 1000;

/** What students sent while the example course was served must expire after a real course has taken its place. */
async function purgeDemo(data: string, now: number): Promise<void> {
  if (hasDatabase(demoFolder(data))) await withInstallation(demoFolder(data), (demo) => purgeExpired(demo, now));
}

/** Grades pending history while no student's program is in hand. Returns what stops it. */
export function gradeWhenIdle({ installation, analyst, onFault }: Pick<Tutor, 'installation' | 'analyst' | 'onFault'>) {
  const isBusy = () => Object.values(analyst.load()).some((jobs) => jobs > 0);
  return gradeInBackground(installation, { isBusy, onFault });
}

/**
 * Readies each course for its first student, grades history that an import has left, and holds to the retention period.
 * Returns what stops it.
 */
export function startUpkeep(
  { installation, analyst, now, onFault }: Tutor,
  onPurged: (purged: Purged) => void,
): () => Promise<void> {
  async function purge(): Promise<void> {
    await purgeExpired(installation, now()).then(onPurged, onFault);
    if (installation.db.open) await purgeDemo(installation.folder, now()).catch(onFault);
  }

  for (const store of selectCoursesWithProblems(installation)) void analyst.warm(store);
  void purge();
  const timer = setInterval(purge, PURGE_EVERY_MS);
  const stopGrading = gradeWhenIdle({ installation, analyst, onFault });
  return () => {
    clearInterval(timer);
    return stopGrading();
  };
}
