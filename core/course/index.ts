/** Gets a course in and ready: imports, checks, training and the mistakes of past classes. */

export {
  explainDatabaseFault,
  type Place,
  type StoredListing,
  type StoredProblem,
  withInstallation,
  withStore,
} from '../store/index.js';
export { anonymise, EMAIL } from './anonymise.js';
export { type CheckReport, type Finding, REFERENCE_RUNS } from './check.js';
export { runChecks, sourceChecks, storedChecks } from './checks.js';
export {
  coursesIn,
  findCourse,
  hasCourse,
  inspectFolder,
  isNamed,
  summariseCourses,
  withCourse,
} from './data-folder.js';
export {
  demoFolder,
  EXAMPLE_COURSE,
  exampleProblems,
  prepareDemo,
  storeExamples,
  type WrongProgram,
  wrongPrograms,
} from './examples.js';
export { noting, throwFaults } from './faults.js';
export { gradeInBackground } from './history/background.js';
export type { Imported, ImportedProblem, OpenedProblem } from './import.js';
export { importInto, previewImport, readSourceFor } from './import-into.js';
export { ARCHIVE_LIMITS } from './imports/archive.js';
export { describeSkipped, PLACES_LISTED, type Source } from './imports/read-source.js';
export { installLibraries, type Libraries } from './install.js';
export { REWRITE, UNNAMED } from './mistakes/name.js';
export { type Cluster, type Count, findMistakes, groupEdits, type Member } from './mistakes/report.js';
export { problemReader } from './notes/entries.js';
export { exportNotes } from './notes/export-notes.js';
export { exportNotesTo, importNotesFrom } from './notes/in-folder.js';
export { NOTES_FILE } from './notes/notes-file.js';
export { type Draft, quotingFaults } from './notes/quoting.js';
export type { Choices } from './plan.js';
export { assemble, prepare } from './prepare.js';
export { findStored, listProblems, requireStored, untrainedIds } from './problems.js';
export { courseFolderOf, differencesInFolder, whyNotImportable, zipFiles } from './publishing/course-folder.js';
export { DRAFT_HOURS, type Drafts, isBusy, obstacleTo, openDrafts, type ProblemDraft } from './publishing/drafts.js';
export {
  blankEdit,
  blankFile,
  blankTest,
  type Edit,
  editOf,
  FILE_ROLES,
  type FileEdit,
  type FileRole,
  TEST_KINDS,
  type TestEdit,
  type TestKind,
  testKey,
  versionOf,
} from './publishing/edit.js';
export { isExampleFolder } from './publishing/example.js';
export { checkFields } from './publishing/fields.js';
export type {
  Difference,
  Published,
  Question,
  Review,
  ReviewedProblem,
  Stage,
  UploadContent,
} from './publishing/job.js';
export { deleteFolders, deleteUpload, findAllUploads, findUploads, type Upload } from './publishing/uploads.js';
export { type CourseSource, readCourse } from './read-course.js';
export type { ProblemSource } from './read-problem.js';
export { AnyTrial, parseRows, Trial } from './rows.js';
export { createSandboxPool } from './sandbox-pool.js';
export { separation } from './training/embedding/separation.js';
export {
  networksTrainedOn,
  retiringNetworks,
  type Served,
  type Trained,
  type TrainingRequest,
  trainModels,
} from './training/train.js';
