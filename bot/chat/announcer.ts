/** Posts the daily digest, and the alert on a spike, in each course's staff channel. */
import { hashOf, type Reply } from '../../core/common/index.js';
import { coursesIn } from '../../core/course/index.js';
import { type Announcement, announceOnce, dueAlert, dueDigest } from '../../core/reports/index.js';
import { hasStaffChannel, type Store } from '../../core/tutor/index.js';
import { showAlert, showDigest } from './class.js';
import type { ChatContext } from './context.js';

/** Short enough that staff see a spike within a minute. */
export const LOOK_EVERY_MS = 20_000;
/** After a course's post has failed, so that a lasting fault does not fill the log. */
const RETRY_MS = 5 * 60_000;

/** Makes the function that looks for what is due in every course, and posts it. */
export function createAnnouncer(context: ChatContext): () => Promise<void> {
  const { tutor, reports } = context;
  const failedAt = new Map<number, number>();

  function post(store: Store, announcements: Announcement[], reply: Reply): Promise<boolean> {
    const key = hashOf(store.courseId, announcements);
    const send = async () => (await tutor.queue.announce(store, { reply, buttons: [] }, key)) > 0;
    return announceOnce(store, announcements, send);
  }

  async function postAlert(store: Store): Promise<boolean> {
    const alert = await dueAlert(store, reports, tutor.now());
    if (!alert) return true;
    const announcements = alert.spikes.map(({ announcement }) => announcement);
    return post(store, announcements, showAlert(context, store, alert));
  }

  async function postDigest(store: Store): Promise<boolean> {
    const digest = await dueDigest(store, reports, tutor.now());
    if (!digest) return true;
    const { announcement, report } = digest;
    // A day with no requests is only marked as done.
    if (report.submissions + report.groups.length === 0) return announceOnce(store, [announcement], async () => true);
    return post(store, [announcement], showDigest(context, store, digest));
  }

  async function serve(store: Store): Promise<boolean> {
    try {
      return (await postAlert(store)) && (await postDigest(store));
    } catch (error) {
      tutor.onFault(error);
      return false;
    }
  }

  return async () => {
    for (const store of coursesIn(tutor.installation).filter(hasStaffChannel)) {
      const isResting = Math.abs(tutor.now() - (failedAt.get(store.courseId) ?? 0)) < RETRY_MS;
      if (!isResting && !(await serve(store))) failedAt.set(store.courseId, tutor.now());
    }
  };
}
