/** What earlier requests tell a bot that its platform does not. */
import {
  type Installation,
  insertDirectChannel,
  type Store,
  selectCourse,
  selectDirectChannels,
  selectOptionalLastMessage,
  selectOptionalRequest,
  selectOptionalRequestBehind,
  selectOptionalSentAs,
  selectOptionalStaffMessage,
  selectOptionalStudent,
  upsertLastMessage,
} from '../../store/index.js';

/** How far the courier `source` has read, and its direct message channels, for finding what it missed while away. */
export function bookmarkOf(installation: Installation, source: string) {
  return {
    lastHeard: () => selectOptionalLastMessage(installation, source),
    heard: (message: bigint) => upsertLastMessage(installation, source, message),
    directChannels: (since: number) => selectDirectChannels(installation, source, since),
    answeredIn: (channel: string, requestId: number) => insertDirectChannel(installation, requestId, channel),
  };
}

/** The request whose hint is meant by a reply to this message, or in its thread. */
export function requestBehind(installation: Installation, source: string, key: string | undefined): number | undefined {
  return key === undefined ? undefined : selectOptionalRequestBehind(installation, source, key);
}

export function storeOfRequest(installation: Installation, requestId: number): Store | undefined {
  const request = selectOptionalRequest(installation, requestId);
  return request && selectCourse(installation, request.courseId);
}

/** The staff's message that is meant by a reply to this direct message, or in its thread. */
export function staffMessageBehind(installation: Installation, source: string, key: string | undefined) {
  return key === undefined ? undefined : selectOptionalSentAs(installation, source, key)?.id;
}

export function storeOfStaffMessage(installation: Installation, messageId: number): Store | undefined {
  const message = selectOptionalStaffMessage(installation, messageId);
  return message && selectCourse(installation, message.courseId);
}

/** 0 for an account that has never asked in this course. */
export const lastSeenAt = (store: Store, account: string): number => selectOptionalStudent(store, account)?.seenAt ?? 0;
