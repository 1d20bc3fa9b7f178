/** Which course a Discord server or a Slack workspace belongs to. */
import { InputError, type Reply } from '../../common/index.js';
import {
  deleteServer,
  type Installation,
  insertServer,
  insertSetting,
  type Server,
  type Store,
  selectCourse,
  selectCoursesWithProblems,
  selectServers,
  transaction,
  wasEverLinked,
} from '../../store/index.js';
import { type Desk, record } from './desk.js';
import { requirePlatformId } from './platform-ids.js';
import { confirm } from './rules.js';

function courseOf(installation: Installation, { platform, server }: Server): Store | undefined {
  const link = selectServers(installation).find((each) => each.platform === platform && each.server === server);
  return link && selectCourse(installation, link.courseId);
}

/**
 * Nothing for a server that belongs to no course. A lone course takes the first server that is used on each platform,
 * and no other: whoever adds the bot to a server of their own is its staff there.
 */
export function storeOfServer(installation: Installation, server: Server, now: number): Store | undefined {
  const linked = courseOf(installation, server);
  if (linked) return linked;
  const [store, ...others] = selectCoursesWithProblems(installation);
  if (!store || others.length > 0 || wasEverLinked(installation, server.platform)) return undefined;

  transaction(store, () => {
    insertServer(store, server, store.courseId);
    const change = { name: 'server', entry: server.server, value: server.platform } as const;
    insertSetting(store, { ...change, changedBy: 'first use', changedAt: now });
  });
  return store;
}

export function linkServer(desk: Desk, { platform, server: typed }: Server): Reply {
  const { store } = desk;
  const server = { platform, server: requirePlatformId(platform, 'server', typed) };
  function link(): void {
    const owner = courseOf(store, server);
    if (owner && owner.courseId !== store.courseId) {
      const unlink = `rung unlink ${server.platform} ${server.server} --course ${owner.course}`;
      throw new InputError(
        `${server.server} belongs to the course ${owner.course}. To move it, first run \`${unlink}\`.`,
      );
    }
    if (!owner) insertServer(store, server, store.courseId);
    record(desk, 'server', server.platform, { entry: server.server });
  }
  return confirm(desk, link, `It belongs to the course ${store.course}.`);
}

export function unlinkServer(desk: Desk, server: Server): Reply {
  const { store } = desk;
  function unlink(): void {
    if (courseOf(store, server)?.courseId !== store.courseId) {
      throw new InputError(
        `${server.server} does not belong to the course ${store.course}. \`rung courses\` lists the links.`,
      );
    }
    deleteServer(store, server);
    record(desk, 'server', null, { entry: server.server });
  }
  return confirm(desk, unlink, 'Rung no longer answers there.');
}
