/** What the service does when nobody has asked. */
import { purgeExpired } from '../../core/privacy/retention.js';
import { selectCoursesWithProblems } from '../../core/store/courses.js';
import { storeOf } from '../../core/store/store.js';
import type { Tutor } from '../../core/tutor.js';
import type { Log } from './log.js';

const PURGE_EVERY_MS = 60 * 60 * 1000;

/** Readies each course for its first student, and holds to its retention period. Returns what stops it. */
export function startUpkeep({ installation, analyst, now, onFault }: Tutor, log: Log): () => void {
  const purge = () => purgeExpired(installation, now()).then((purged) => log.info(purged, 'purged'), onFault);
  for (const course of selectCoursesWithProblems(installation.db)) void analyst.warm(storeOf(installation, course));
  void purge();
  const timer = setInterval(purge, PURGE_EVERY_MS);
  return () => clearInterval(timer);
}
