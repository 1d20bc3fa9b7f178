/** Answers students and staff: the queue, pastes, conversations, staff's commands and privacy. */

export type { Installation, Server, StaffMessage, Store, Ticket, TicketState, Veto } from '../store/index.js';
export {
  type Call,
  type CallDiagnosis,
  callOf,
  countWaitingCalls,
  diagnosisOfCall,
  findCall,
  listCalls,
} from './calls/call.js';
export {
  answerCall,
  CALL_STEPS,
  isMine,
  moveCall,
  readSignature,
  requireNotTaken,
  requireTicket,
} from './calls/claim.js';
export { callButtons, showDiagnosis, showFinding, showStaff, showState } from './calls/post.js';
export { hasStaffChannel, setWebCalls, webCallsUntil } from './calls/web-calls.js';
export { released } from './conversation/catalogue.js';
export { prepare } from './conversation/prepare.js';
export { sentIn } from './conversation/receive.js';
export { isVetoed } from './conversation/vetoed.js';
export { LANGUAGE_NAMES, unreadable } from './conversation/wording.js';
export { type ExampleClass, playExampleClass } from './example-class.js';
export { arrange } from './files/arrange.js';
export { filesAt } from './files/project.js';
export { findNote, type ListedNote, listNotes, listWordings, removeNote, saveNote, saveWording } from './notes/desk.js';
export { annotated } from './notes/fitting.js';
export { allowsNoteOn } from './notes/in-reply.js';
export { MAX_MESSAGE_BYTES, readForm, readMessage } from './paste/message.js';
export { tidyCode } from './paste/straighten.js';
export { forget, type Receipt } from './privacy/forget.js';
export { forgetInDemo } from './privacy/forget-in-demo.js';
export { privacyText } from './privacy/notice.js';
export { eraseOwnData, studentData } from './privacy/own-data.js';
export { purgeExpired, retentionDays } from './privacy/retention.js';
export { type Courier, type Parcel, type Sending, UnreachableError } from './queue/courier.js';
export {
  bookmarkOf,
  lastSeenAt,
  requestBehind,
  staffMessageBehind,
  storeOfRequest,
  storeOfStaffMessage,
} from './queue/look-ups.js';
export type { RequestReport } from './queue/queue.js';
export { nameChannel } from './staff/channels.js';
export { setClosed } from './staff/closing.js';
export { type DeskCommand, removerOf, runStaffCommand } from './staff/commands.js';
export { offeringConfirmation, Unconfirmed } from './staff/confirmation.js';
export { describeAuthor, describeChange, showShare } from './staff/describe.js';
export { type Desk, logAction, problemIdOf, rulingAt } from './staff/desk.js';
export { describeEntry, logZone, readFilter, recentHints, type TypedFilter } from './staff/log.js';
export { describeDelivery, MAX_STAFF_MESSAGE_CHARS } from './staff/messages.js';
export { readStaffChannel, roleOf, setStaffChannel } from './staff/people.js';
export { isPlatformId } from './staff/platform-ids.js';
export { linkServer, storeOfServer, unlinkServer } from './staff/servers.js';
export { type FoundStudent, LISTED_STUDENTS, searchStudents } from './staff/student-search.js';
export { readChoice, readCount } from './staff/values.js';
export {
  defaultCorrection,
  describeVeto,
  findVeto,
  listVetoes,
  type Misled,
  misledBy,
  redoVeto,
  sendCorrection,
  undoVeto,
  vetoHint,
} from './staff/vetoes.js';
export { openTutor, type Tutor, type TutorOptions } from './tutor.js';
export { gradeWhenIdle, startUpkeep } from './upkeep.js';
