/**
 * Delivers staff's messages to students. One that is `waiting` goes only as a direct message, and one that is `deferred`
 * only with a reply, so the two ways never both take it.
 */
import { hashOf, type Reply } from '../../common/index.js';
import { type Message, ruling } from '../../hints/index.js';
import {
  type Installation,
  type StaffMessage,
  type Store,
  selectAliases,
  selectChatSources,
  selectCourse,
  selectOptionalSentAs,
  selectSettings,
  selectStaffMessages,
  selectStudent,
  selectWaitingMessages,
  updateDeferred,
  updateDelivered,
  updateTried,
} from '../../store/index.js';
import { fromStaff, REPLY_LABEL } from '../calls/wording.js';
import type { Services, Visit } from '../conversation/visit.js';
import { MAX_STAFF_MESSAGE_CHARS } from '../staff/messages.js';
import { platformOfAccount } from '../staff/platform-ids.js';
import { type Courier, UnreachableError } from './courier.js';
import { RETRY_SECONDS } from './limits.js';
import { staffChannelOf } from './staff-channels.js';

/** An answer that was written before an exam must not arrive in the middle of it. */
function isLocked(store: Store, { defaults, now }: Pick<Services, 'defaults' | 'now'>): boolean {
  const everywhere = { channel: null, problemId: null, studentId: null };
  return ruling(selectSettings(store), defaults, everywhere, now()).lockedUntil !== null;
}

/** A student's messages keep their order. Among students, answers go ahead of corrections, of which there may be many. */
function nextDue(installation: Installation, services: Services): StaffMessage | undefined {
  const waiting = selectWaitingMessages(installation);
  const courses = [...new Set(waiting.map(({ courseId }) => courseId))];
  const open = courses.filter((id) => !isLocked(selectCourse(installation, id), services));
  const firsts = new Map(waiting.toReversed().map((message) => [message.studentId, message]));
  const due = waiting.filter((message) => {
    const { studentId, courseId, triedAt, tries } = message;
    const isRested = triedAt === null || services.now() >= triedAt + 1000 * (RETRY_SECONDS[tries - 1] ?? 0);
    return firsts.get(studentId) === message && open.includes(courseId) && isRested;
  });
  return due.find(({ kind }) => kind === 'answer') ?? due[0];
}

/** The bots that the student has written to, the latest first, each with their accounts on its platform. */
function waysTo(store: Store, studentId: number, couriers: readonly Courier[]) {
  const accounts = [selectStudent(store, studentId).name, ...selectAliases(store, studentId)];
  return selectChatSources(store, studentId).flatMap((source) => {
    const courier = couriers.find((each) => each.source === source);
    const own = accounts.filter((account) => platformOfAccount(account) === courier?.platform);
    return courier ? own.map((account) => ({ courier, account })) : [];
  });
}

function directMessage(message: StaffMessage, canReply: boolean): Message {
  const buttons = canReply ? [{ action: 'reply', id: message.id, label: REPLY_LABEL } as const] : [];
  return { reply: fromStaff(message, canReply ? 'button' : null), buttons };
}

/** Sends at most one, so that a correction for a whole class leaves the platform's rate limits to the hints. */
export async function sendNext(installation: Installation, couriers: readonly Courier[], services: Services) {
  const message = nextDue(installation, services);
  if (!message) return;
  const { id, courseId, studentId, sentAt, tries } = message;
  const store = selectCourse(installation, courseId);
  const ways = waysTo(store, studentId, couriers);
  const content = directMessage(message, staffChannelOf(store, couriers, services) !== undefined);
  // Recorded first, so that after a crash the message is looked for before it is sent again.
  updateTried(store, id, services.now());
  // With no way at all, the student's bot may be yet to connect.
  let mayPass = ways.length === 0;
  for (const { courier, account } of ways) {
    try {
      const posted = await courier.sendDirect(account, content, {
        key: hashOf('staff', id, sentAt),
        resumed: tries > 0,
        isAnother: (found) => (selectOptionalSentAs(store, courier.source, found)?.id ?? id) !== id,
      });
      return updateDelivered(store, id, { source: courier.source, key: posted }, services.now());
    } catch (error) {
      if (error instanceof UnreachableError) continue;
      // It may have got through, so no other account is tried.
      services.onFault(error);
      mayPass = true;
      break;
    }
  }
  if (!mayPass || tries >= RETRY_SECONDS.length) updateDeferred(store, id);
}

export interface Enclosed {
  reply: Reply;
  /** For when it has been delivered. */
  record(): void;
}

/** The messages that go with a reply to their student: the oldest, and as many more as one message has room for. */
export function deferredMessages(visit: Visit): Enclosed | undefined {
  const { store, studentId, staffChannel, now } = visit;
  const deferred = selectStaffMessages(store, studentId, null).filter(({ state }) => state === 'deferred');
  if (deferred.length === 0 || isLocked(store, visit)) return undefined;
  let room = MAX_STAFF_MESSAGE_CHARS;
  const enclosed = deferred.filter(({ text }) => {
    room -= text.length;
    return room >= 0;
  });
  return {
    reply: enclosed.flatMap((message) => fromStaff(message, staffChannel ? 'words' : null)),
    record() {
      for (const { id } of enclosed) updateDelivered(store, id, null, now());
    },
  };
}
