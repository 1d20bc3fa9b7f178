/** Gets a course in and ready: imports, checks, training and the mistakes of past classes. */

export { type CheckReport, checkProblem, type Finding, failedReport, REFERENCE_RUNS } from './check.js';
export { noting, throwFaults } from './faults.js';
export { type Imported, type ImportedProblem, importCourse, maskOf } from './import.js';
export { plural } from './imports/format.js';
export { FORMAT_IDS, type FormatId } from './imports/format-ids.js';
export { describeSkipped, readSource, type Source } from './imports/read-source.js';
export { type Cluster, type Count, findMistakes } from './mistakes/report.js';
export {
  anonymised,
  type Choices,
  describeDoubt,
  doubtsOf,
  type PlannedProblem,
  planImport,
  replacingClosed,
  subjectOf,
} from './plan.js';
export { assemble, prepare } from './prepare.js';
export { type CourseSource, readCourse } from './read-course.js';
export type { ProblemSource } from './read-problem.js';
export { parseRows, Trial } from './rows.js';
export { createSandboxPool, type SandboxPool } from './sandbox-pool.js';
export { separation } from './training/embedding/separation.js';
export {
  networksTrainedOn,
  retireModels,
  retiringNetworks,
  type Served,
  type Trained,
  type TrainingRequest,
  trainModels,
} from './training/train.js';
