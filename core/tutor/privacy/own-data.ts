/** What a student can do with their own data from chat. An account proves nothing about imported history, so neither reads it. */

import { counted, type Reply, text } from '../../common/index.js';
import { named, type Upload } from '../../hints/index.js';
import {
  countChatRows,
  deleteChatContent,
  emptyLog,
  foldReveals,
  type RequestRecord,
  type StaffMessage,
  type Store,
  type SubmissionRecord,
  scheduleRewrite,
  selectAliases,
  selectOptionalDraft,
  selectOptionalTerms,
  selectRefusalsOf,
  selectRequestsOf,
  selectSettings,
  selectSpending,
  selectStaffMessages,
  selectStudent,
  selectSubmissionsOf,
  selectTold,
  selectWords,
  transaction,
  updateSeen,
  withoutWaiting,
} from '../../store/index.js';
import { whatStays } from './notice.js';
import { RATE_WINDOW_MS, retentionDays } from './retention.js';

const iso = (time: number | null) => (time ? new Date(time).toISOString() : null);

function describeSubmission(store: Store, submission: SubmissionRecord) {
  const { id, problem, channel, submittedAt, files, askedStaffAt } = submission;
  const hints = selectTold(store, id).map(({ deliveredAt, channel, level, question, text, helpful }) => ({
    shownAt: iso(deliveredAt),
    channel,
    level,
    question,
    text,
    ratedHelpful: helpful,
  }));
  // Not the stored mask, which a cap may have kept from them. The hints hold what they saw of it.
  const program = { code: files[0].text, ...(files.length > 1 && { files }) };
  const wroteToTa = selectWords(store, id).map(({ writtenAt, text }) => ({ writtenAt: iso(writtenAt), text }));
  const call = { askedForTaAt: iso(askedStaffAt), ...(wroteToTa.length > 0 && { wroteToTa }) };
  return { problem, sentAt: iso(submittedAt), channel, ...program, hints, ...call };
}

function describeMessage({ problem, kind, text, sentAt, deliveredAt }: StaffMessage) {
  return { problem, kind, text, sentAt: iso(sentAt), deliveredAt: iso(deliveredAt) };
}

const namesOf = ({ name, rest = [] }: Upload): string => [name, ...rest.map((file) => file.name)].join(', ');

/** A request keeps what was sent until it has been answered. An upload's address is signed, so only its name is given. */
function describeRequest({ acceptedAt, channel, state, content }: RequestRecord) {
  const sent = content && JSON.parse(content, (key, value) => (key === 'upload' ? namesOf(value) : value));
  return { sentAt: iso(acceptedAt), channel, state, sent };
}

/** The text of a JSON file for the student. It holds what they sent and were shown, and nothing that a rung holds back. */
export function studentData(store: Store, studentId: number): string {
  const { name, displayName, seenAt, notifiedAt } = selectStudent(store, studentId);
  const start = named(selectSettings(store), 'start').find((setting) => setting.studentId === studentId);
  const draft = selectOptionalDraft(store, studentId, 0);
  const unanswered = draft?.blocks?.files ?? draft?.files;
  const data = {
    course: store.course,
    retentionDays: retentionDays(store),
    accounts: [name, ...selectAliases(store, studentId)],
    displayName,
    lastSeenAt: iso(seenAt),
    noticeShownAt: iso(notifiedAt),
    noticeSaid: selectOptionalTerms(store, studentId) ?? null,
    startingRung: start?.value ?? null,
    codeShown: selectSpending(store, studentId),
    unansweredCode: draft?.files?.[0].text ?? null,
    ...(unanswered?.some((file) => file.name !== '') && { unansweredFiles: unanswered }),
    submissions: selectSubmissionsOf(store, studentId).map((each) => describeSubmission(store, each)),
    refused: selectRefusalsOf(store, studentId).map(({ deliveredAt, ...refusal }) => ({
      shownAt: iso(deliveredAt),
      ...refusal,
    })),
    fromStaff: selectStaffMessages(store, studentId, null).map(describeMessage),
    requests: selectRequestsOf(store, studentId).map(describeRequest),
  };
  return `${JSON.stringify(data, null, 2)}\n`;
}

/** Keeps only what the budget, the rate limit and staff's settings need, so that erasing gains and loses a student nothing. */
export function eraseOwnData(store: Store, studentId: number, now: number): Reply {
  const { submissions, hints } = transaction(store, () => {
    const counts = countChatRows(store, studentId);
    deleteChatContent(store, studentId, now - RATE_WINDOW_MS);
    foldReveals(store, studentId);
    updateSeen(store, studentId, undefined, now);
    scheduleRewrite(store, now);
    return counts;
  });
  withoutWaiting(store, () => emptyLog(store));
  return [
    text(`Erased: ${counted(submissions, 'submission')}, ${counted(hints, 'hint')} and your display name.`),
    text(...whatStays(store)),
    text('To have that removed too, or coursework that was imported, ask your instructor.'),
  ];
}
