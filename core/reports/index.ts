/** What staff read afterwards: the overview, the log, exports and backups. */

export type {
  Announcement,
  CutShort,
  LogCursor,
  LogEntry,
  LogFilter,
  LogPage,
  Rehearsed,
  Staff,
  Told,
  Turn,
} from '../store/index.js';
export { isOnlyQuestion } from '../store/index.js';
export { backUp } from './backup/backup.js';
export type { Manifest } from './backup/manifest.js';
export { checkBackup, restore } from './backup/restore.js';
export { type Digest, dueDigest } from './class/digest.js';
export { exampleFor, exampleForLecture, type Specimen } from './class/examples.js';
export { announceOnce } from './class/once.js';
export { CLASS_PERIODS, DEFAULT_CLASS_PERIOD, readClassQuery, type TypedClassQuery } from './class/query.js';
export { type ClassGroup, type ClassQuery, type ClassReport, classReport } from './class/report.js';
export { type Alert, dueAlert, type Spike } from './class/spikes.js';
export { describeClass, describeGroup, describeTrend, needsStaff } from './class/wording.js';
export { logCsv, rowOf } from './export/csv.js';
export { writeFolder, writeStream } from './export/output.js';
export { writeProgSnap2 } from './export/progsnap2.js';
export { type Channels, channelsOf } from './review/channels.js';
export type { Comparer } from './review/comparison.js';
export { type ConversationTurn, conversationPage } from './review/conversation.js';
export type { Failures } from './review/failures.js';
export { type Reach, submissionToNote } from './review/notes.js';
export type { Overview } from './review/overview.js';
export { beginSession, endSession, holderOf, issuePass, LINK_MINUTES, SESSION_HOURS } from './review/passes.js';
export { SEQUELS, type Sequel } from './review/progress.js';
export { changesPage, exporting, logPage, rulesInForce } from './review/records.js';
export { rehearsalOf } from './review/rehearsal.js';
export { createReports, type Reports } from './review/reports.js';
export { createSearches, type Run, type Searches } from './review/searches.js';
export { type VetoState, vetoStateOf } from './review/veto-state.js';
export { type VetoedHint, vetoedHint } from './review/vetoed-hint.js';
