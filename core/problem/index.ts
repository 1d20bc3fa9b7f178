/** A problem with its tests: grading a program, deriving extra tests, and reading past attempts. */

export { commandLine, describeInput, statementsOf } from './describe-input.js';
export { type Candidate, testOf } from './extra-tests/candidates.js';
export { deriveExtraTests, sample } from './extra-tests/extra-tests.js';
export { confirm, REFERENCE_STEPS, runQuickly } from './extra-tests/observe.js';
export { checksOf, hasPlainTests } from './extra-tests/read-checks.js';
export { QUORUM } from './extra-tests/select.js';
export { findWeakness, type Gap } from './extra-tests/weak-tests.js';
export { MAX_CODE_BYTES, MAX_ZIP_BYTES, readCodeFile, type Unreadable } from './file.js';
export { abridgedGrade, withLessOutput } from './grading/abridge.js';
export { normalise, passes, printedBy, type Rules } from './grading/compare.js';
export { type FailureKind, failureKind } from './grading/failure-kind.js';
export { type Failure, type Grade, grade } from './grading/grade.js';
export { isJudged, JudgeError, judge, requireVerdicts } from './grading/judge.js';
export { testLabel, testLabels } from './grading/labels.js';
export { countPassed, differing, gained, improves, passesAll } from './grading/mask.js';
export { isMatch, matches, patternFault } from './grading/match.js';
export { markOwnThrow } from './grading/own-throw.js';
export { outerText, split } from './grading/split.js';
export { isFloat } from './grading/token-rules.js';
export { HIDDEN_MISFIT, runSuite } from './grading/units.js';
export { gradingHash, hasCurrentRules, hintingHash, RULES_PREFIX, testsHash } from './hashes.js';
export { editsIn, type PastEdit, passesMore, type Version } from './history/edits.js';
export { precedentFor, type Transition, transitionsIn, wantedMasks } from './history/transitions.js';
export {
  findProblem,
  idClashes,
  idDistance,
  idKey,
  keysOf,
  MAX_ID_CHARS,
  type Named,
  nearestIds,
  requireProblem,
} from './ids.js';
export { definedClasses, definedFunctions, type Listing, listingOf, searchListings, usedNames } from './listing.js';
export { disclosureCheck } from './made-up/disclosure.js';
export { countOddities, type InputSpace, inputKey, inputSpaceOf } from './made-up/input-space.js';
export { dataOf, FILES, isShowable, isSmall, isTiny, sizeOf } from './made-up/size.js';
export {
  type Attempt,
  type Check,
  COMPARISONS,
  type Comparison,
  type Mask,
  type Match,
  type Problem,
  type Test,
  type TokenRules,
} from './problem.js';
export { forReference, joinFiles, type SubmittedFiles, singleFile, withFilesOf } from './submission.js';
