/** Gets a message to a course's staff channels, and keeps the posts of calls up to date. */
import { InputError, PLATFORMS } from '../../common/index.js';
import { type Message, named } from '../../hints/index.js';
import {
  deleteReplacedPost,
  type Installation,
  type Post,
  type Store,
  selectCourse,
  selectReplacedPosts,
  selectServers,
  selectSettings,
  selectStalePosts,
  updatePostRevision,
} from '../../store/index.js';
import { findCall } from '../calls/call.js';
import { postOf, replacedPost } from '../calls/post.js';
import { webCallsUntil } from '../calls/web-calls.js';
import type { Services, StaffChannel } from '../conversation/visit.js';
import type { Courier } from './courier.js';

type Reporting = Pick<Services, 'now' | 'onFault'>;

interface Route {
  courier: Courier;
  channel: string;
}

/** Each connected bot that serves the course, with the staff channel on its platform. */
function routesTo(store: Store, couriers: readonly Courier[]): Route[] {
  const channels = named(selectSettings(store), 'staff-channel');
  const serves = ({ server }: Courier) =>
    server === undefined ||
    selectServers(store).some((link) => link.server === server && link.courseId === store.courseId);
  return couriers.flatMap((courier) => {
    const channel = channels.find(({ entry }) => entry === courier.platform)?.value;
    return channel !== undefined && serves(courier) ? { courier, channel } : [];
  });
}

/** By the first route that takes it. Throws the first refusal if none does. */
async function postByAny(routes: readonly Route[], message: Message, key: string): Promise<Post> {
  let refusal: InputError | undefined;
  for (const { courier, channel } of routes) {
    try {
      return { source: courier.source, channel, message: await courier.postToStaff(channel, message, key) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusal ??= error;
    }
  }
  throw refusal;
}

/** Where a call goes: the first of the bots that has a staff channel, or else the web pages if they take calls. */
export function staffChannelOf(store: Store, couriers: readonly Courier[], { now, onFault }: Reporting) {
  const routes = routesTo(store, couriers);
  const isListed = webCallsUntil(store, now()) !== null;
  const post: StaffChannel = async (message, key) => {
    try {
      return routes.length === 0 ? null : await postByAny(routes, message, key);
    } catch (error) {
      if (!isListed || !(error instanceof InputError)) throw error;
      onFault(error);
      return null;
    }
  };
  return routes.length > 0 || isListed ? post : undefined;
}

/** Posts in the staff channel of each platform, and reports any that fails. Returns how many took it. */
export async function announce(
  store: Store,
  couriers: readonly Courier[],
  { message, key }: { message: Message; key: string },
  { onFault }: Reporting,
): Promise<number> {
  const routes = routesTo(store, couriers);
  const posts = PLATFORMS.map((platform) => routes.filter(({ courier }) => courier.platform === platform))
    .filter((own) => own.length > 0)
    .map((own) => postByAny(own, message, key));
  const results = await Promise.allSettled(posts);
  for (const result of results) if (result.status === 'rejected') onFault(result.reason);
  return results.filter(({ status }) => status === 'fulfilled').length;
}

/** Whichever process changed a call. A post that can no longer be edited is reported, and left as it is. */
export async function updatePosts(installation: Installation, courier: Courier, { onFault }: Reporting): Promise<void> {
  const edit = (post: Post, message: Message) =>
    courier
      .updatePost(post, message)
      .catch((error) => (error instanceof InputError ? onFault(error) : Promise.reject(error)));
  for (const { id, courseId, ...post } of selectStalePosts(installation)) {
    const store = selectCourse(installation, courseId);
    const call = post.source === courier.source && findCall(store, id);
    if (!call) continue;
    await edit(post, postOf(call));
    updatePostRevision(store, call.ticket);
  }
  for (const { id, ticketId, ...post } of selectReplacedPosts(installation, courier.source)) {
    await edit(post, replacedPost(ticketId));
    deleteReplacedPost(installation, id);
  }
}
