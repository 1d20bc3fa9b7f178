/** Stores a request once, however often its event arrives. */
import { hashOf } from '../../common/index.js';
import type { Request, Upload } from '../../hints/index.js';
import {
  enrolStudent,
  insertRequest,
  insertRequestMessage,
  type NewRequest,
  selectOptionalLatestRevision,
  transaction,
  updateSeen,
  upsertChannelName,
} from '../../store/index.js';
import type { Arrival } from './courier.js';

/** A file's address is signed anew for each event, and a thread moves on, so neither is part of what was said. */
function digestOf(request: Request): string {
  const said = request.kind === 'message' ? { ...request, replyTo: undefined, toStaff: undefined } : request;
  const sizes = (upload?: Upload) => [upload, ...(upload?.rest ?? [])].flatMap((file) => [file?.name, file?.size]);
  return hashOf('upload' in said ? { ...said, upload: sizes(said.upload) } : said);
}

/** Nothing for an event that has been seen, or an edit that changed nothing. */
export function admit(row: Pick<NewRequest, 'source' | 'content' | 'acceptedAt'>, arrival: Arrival<unknown>) {
  const { store, asker, request, address, key, revision = 0 } = arrival;
  const digest = digestOf(request);
  return transaction(store, () => {
    const latest = selectOptionalLatestRevision(store, row.source, key);
    if (latest && (latest.revision >= revision || latest.digest === digest)) return undefined;
    const studentId = enrolStudent(store, asker.student);
    updateSeen(store, studentId, asker.displayName, row.acceptedAt);
    if (asker.channelName) upsertChannelName(store, asker.channel, asker.channelName);
    const place = { courseId: store.courseId, studentId, channel: asker.channel };
    const stored = insertRequest(store, { ...row, ...place, key, revision, digest, address });
    if (arrival.thread) insertRequestMessage(store, stored.id, arrival.thread);
    return stored;
  });
}
