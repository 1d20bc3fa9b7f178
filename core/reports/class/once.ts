/** Keeps a digest or an alert from being posted twice. */
import { DAY_MS } from '../../hints/index.js';
import {
  type Announcement,
  deleteAnnouncement,
  deleteAnnouncementsBefore,
  type Store,
  transaction,
  upsertAnnouncement,
} from '../../store/index.js';

/** Longer than a digest or an alert looks back. */
const KEPT_MS = 8 * DAY_MS;

/** They are recorded first, so that a crash cannot repeat the post. If `post` gives false, they are due again. */
export async function announceOnce(
  store: Store,
  announcements: readonly Announcement[],
  post: () => Promise<boolean>,
): Promise<boolean> {
  transaction(store, () => {
    for (const each of announcements) {
      deleteAnnouncementsBefore(store, each.sentAt - KEPT_MS);
      upsertAnnouncement(store, each);
    }
  });
  const isPosted = await post();
  if (!isPosted) for (const each of announcements) deleteAnnouncement(store, each);
  return isPosted;
}
