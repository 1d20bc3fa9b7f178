/** The SQLite database: one file of queries for each subject. Only other groups of core use it. */

export {
  type Call,
  type Graded,
  iterateThreads,
  type MaskCount,
  prepareHintCount,
  type Ratings,
  type Span,
  selectFirstHintTime,
  selectMaskCounts,
  selectRatings,
  selectTicketCounts,
  selectUnclaimed,
} from './activity.js';
export { selectOptionalCached, selectOptionalDiagnosis, upsertDiagnosis } from './analyses.js';
export {
  type Announcement,
  countActiveStudents,
  deleteAnnouncement,
  deleteAnnouncementsBefore,
  selectAnnouncements,
  upsertAnnouncement,
} from './announcements.js';
export { selectChannelNames, upsertChannelName } from './channels.js';
export {
  type Asked,
  type Attempt,
  selectAttemptsSince,
  selectNamesOf,
  selectNotUnderstood,
  selectOptionalFirstTime,
  selectUnhelpful,
} from './class.js';
export { type Conversation, openConversation, selectConversations, updateConversation } from './conversations.js';
export {
  DEFAULT_COURSE_ID,
  deleteCourseIfEmpty,
  selectCourse,
  selectCourses,
  selectCoursesWithProblems,
  selectOptionalCourse,
} from './courses.js';
export { DATABASE, explainCopyFault, explainDatabaseFault, hasDatabase, noCourseIn, requireSound } from './database.js';
export { type Draft, deleteDraft, selectOptionalDraft, upsertDraft } from './drafts.js';
export {
  type Authored,
  countAnalyses,
  countAttemptsBy,
  countChatRows,
  deleteAnalyses,
  deleteAttemptsBy,
  deleteChatContent,
  deleteStudent,
  discardIndex,
  foldReveals,
  insertForgotten,
  selectAuthors,
} from './erasure.js';
export {
  countSubmissionsBefore,
  expireBlanks,
  expireDrafts,
  expireNames,
  expireRequests,
  expireStudents,
  expireSubmissions,
} from './expiry.js';
export {
  deleteRevealsOf,
  type Recipient,
  selectOptionalHintKey,
  selectOptionalKeyedHint,
  selectOptionalLadderHint,
  selectPointing,
  selectRecipients,
  upsertHintKey,
} from './hint-keys.js';
export {
  countQuestions,
  hasClimbedSince,
  hasShownResults,
  insertHint,
  type StoredHint,
  selectOptionalAnswer,
  selectOwnHints,
  updateHelpful,
  updateQuestion,
} from './hints.js';
export {
  replaceHistory,
  type SourcedAttempt,
  selectHistory,
  selectProblemsAttemptedBy,
  selectSourcedHistory,
} from './history.js';
export { identityHasher, insertIdentity, selectForgotten } from './identities.js';
export {
  isOnlyQuestion,
  type LogCursor,
  type LogEntry,
  type LogFilter,
  type LogPage,
  selectChannels,
  selectLog,
} from './log.js';
export { type Marked, upsertMask } from './masks.js';
export { insertDirectChannel, selectDirectChannels, selectOptionalLastMessage, upsertLastMessage } from './missed.js';
export {
  iterateMarked,
  iteratePrograms,
  type MarkedSubmission,
  selectOptionalMarked,
  selectPastMasks,
} from './note-audience.js';
export {
  countReaders,
  deleteNote,
  insertShownNote,
  replaceWording,
  type StoredNote,
  selectFolderVersions,
  selectNotes,
  selectOptionalNote,
  selectReadNoteIds,
  selectWordings,
  updateNote,
  upsertFolderVersions,
  upsertNote,
} from './notes.js';
export { selectOptionalTerms, upsertTerms } from './notices.js';
export { deletePass, insertPass, type PassKey, type Staff, selectHolders, selectOptionalHolder } from './passes.js';
export {
  countPending,
  type PendingAttempt,
  replacePending,
  selectPending,
  selectPendingIds,
  selectUngraded,
  updatePendingMasks,
} from './pending-history.js';
export {
  type StoredListing,
  type StoredProblem,
  selectClosedIds,
  selectEditedFrom,
  selectListings,
  selectNamedProblems,
  selectProblem,
  updateEditedFrom,
  updateNames,
  upsertProblem,
} from './problems.js';
export { deletePseudonym, selectIdentities } from './pseudonyms.js';
export {
  type Account,
  type RequestRecord,
  type SubmissionRecord,
  selectAccounts,
  selectAliases,
  selectRefusalsOf,
  selectRequestsOf,
  selectSpending,
  selectSubmissionsOf,
} from './records.js';
export {
  type CutShort,
  countWrong,
  deleteRehearsals,
  deleteRehearsalsUnderVeto,
  deleteRehearsalsWith,
  insertRehearsal,
  type Rehearsed,
  replaceCutShort,
  selectOptionalCutShort,
  selectOptionalPast,
  selectOutcomes,
  selectRehearsed,
  selectUnrehearsed,
} from './rehearsals.js';
export { hasIndex, type IndexKey, selectOptionalIndex, upsertIndex } from './repair-indexes.js';
export { insertRequestMessage, selectOptionalRequestBehind } from './request-messages.js';
export {
  finishRequest,
  insertRequest,
  isOvertaken,
  type NewRequest,
  resetStarts,
  type StoredRequest,
  selectOptionalLatestRevision,
  selectOptionalRequest,
  selectWaiting,
  updateAddress,
  updateStarts,
  updateSubmission,
} from './requests.js';
export { insertReveal, type Reveal, selectReveals } from './reveals.js';
export { abandonedScratch, makeScratch } from './scratch.js';
export {
  bytesInUse,
  emptyLog,
  hasRequestSince,
  isRewriteDue,
  rewriteDatabase,
  scheduleRewrite,
  withoutWaiting,
} from './scrubbing.js';
export { deleteServer, insertServer, type Server, selectServers, wasEverLinked } from './servers.js';
export { insertSetting, selectChanges, selectSettings } from './settings.js';
export { dropWorkInHand, inspectSnapshot, writeSnapshot } from './snapshot.js';
export {
  insertStaffMessage,
  type NewStaffMessage,
  type StaffMessage,
  selectChatSources,
  selectOptionalAuthor,
  selectOptionalSentAs,
  selectOptionalStaffMessage,
  selectStaffMessages,
  selectWaitingMessages,
  updateDeferred,
  updateDelivered,
  updateTried,
} from './staff-messages.js';
export {
  courseFolder,
  type Installation,
  isStorageFault,
  modelsFolder,
  openInstallation,
  openStore,
  type Place,
  requireCourse,
  type Store,
  transaction,
  withEmptyStore,
  withInstallation,
  withStore,
} from './store.js';
export {
  enrolStudent,
  mergeStudents,
  selectOptionalStudent,
  selectStudent,
  selectStudentsCalled,
  updateNotified,
  updateSeen,
} from './students.js';
export {
  insertSubmission,
  isSuperseded,
  prepareSameCode,
  selectSubmission,
  selectSubmissionTimes,
} from './submissions.js';
export type { Suite } from './suites.js';
export { openSuite, selectSuites, testKeys } from './suites.js';
export {
  countTickets,
  deleteReplacedPost,
  insertWords,
  openTicket,
  type Post,
  reopenTicket,
  selectOpenTickets,
  selectOptionalTicket,
  selectReplacedPosts,
  selectStalePosts,
  selectTickets,
  selectWords,
  type Ticket,
  type TicketState,
  updateClaim,
  updateDone,
  updatePosted,
  updatePostRevision,
} from './tickets.js';
export {
  deleteThread,
  selectOptionalThread,
  selectSubmissionIds,
  selectTold,
  selectTurn,
  type Thread,
  type Told,
  type Turn,
} from './timeline.js';
export {
  findUnfinished,
  journalled,
  RESTORING,
  removeUnfinished,
  restoresIn,
  type Unfinished,
} from './unfinished-copies.js';
export {
  insertCorrection,
  type NewVeto,
  selectCorrections,
  selectOptionalVeto,
  selectVetoedKeys,
  selectVetoes,
  selectVetoesInForce,
  updateUndone,
  upsertVeto,
  type Veto,
} from './vetoes.js';
