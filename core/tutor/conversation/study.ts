/** Gets a submission its diagnosis: from the cache, or from a search while the student sees the test results. */

import { type CarriedFix, hashOf, loggedText, type Reply } from '../../common/index.js';
import { carryOver, type Diagnosis, keyOfHint, undiagnosed } from '../../diagnosis/index.js';
import { diagnosedFile, mistakeOf, outcomeOf, testsRung } from '../../hints/index.js';
import { type Grade, hintingHash, passesAll, RULES_PREFIX, type SubmittedFiles } from '../../problem/index.js';
import { GRAMMARS } from '../../program/index.js';
import {
  hasShownResults,
  insertHint,
  openSuite,
  resetStarts,
  type StoredProblem,
  selectOptionalCached,
  selectVetoedKeys,
  transaction,
  upsertDiagnosis,
  upsertHintKey,
  upsertMask,
} from '../../store/index.js';
import { revealOf } from './budget.js';
import { untilStored } from './full-disk.js';
import { type Diagnosed, haveSameText, nowOf } from './progress.js';
import { isVetoed } from './vetoed.js';
import { rulesFor, type Visit } from './visit.js';
import { asideWhileWaiting } from './waiting.js';
import { HINT_WAITS, NOT_COMPILED, SEARCHING } from './wording.js';

/** A diagnosis as stored, with the version of the rules that graded it. */
type Stamped = Diagnosis & { rules?: string };

export interface Study {
  stored: StoredProblem;
  submissionId: number;
  files: SubmittedFiles;
  /** The student's submission before this one. */
  before: Diagnosed | undefined;
  opening(grade: Grade): Reply;
  /** Called if the student's other requests are let past, because this one has to wait. */
  onAside(): void;
}

/** Nothing unless the student seems to have made the step that they were hinted. */
function carriedFor({ before, files }: Study): CarriedFix | undefined {
  const repair = before?.diagnosis.repair;
  return before && repair ? carryOver(before.code, repair, nowOf(before, files)) : undefined;
}

function search(
  visit: Visit,
  { stored, submissionId, files, opening, onAside }: Study,
  carried?: CarriedFix,
): Promise<Diagnosis> {
  const { store, request, studentId, channel, now } = visit;
  const { problem, problemId } = stored;
  let results: Reply | undefined;
  let status = SEARCHING;
  // After a restart they are on the student's screen already, so others' tests go first.
  let logged = hasShownResults(store, request.id);

  function show(): void {
    const allowed = () => rulesFor(visit, problemId).cap.value !== 'off';
    visit.preview(() => (results && allowed() ? [...results, ...status] : null), log);
  }

  function log(shown: Reply): void {
    const hint = { requestId: request.id, studentId, problemId, submissionId, channel, deliveredAt: now() };
    if (!logged) insertHint(store, { ...hint, level: 'tests', kind: 'mask', text: loggedText(shown) });
    logged = true;
  }

  function onGrade(grade: Grade): void {
    // A program that passes needs no search, so its whole answer soon follows.
    if (passesAll(grade.mask)) return;
    // The compiler's error would mislead if the program turns out to be in another language.
    const main = diagnosedFile(problem, files, undiagnosed(grade, 0));
    const tests = grade.mask === null ? NOT_COMPILED : testsRung(main.problem, main.code, grade, main.diagnosis);
    results = [...opening(grade), ...tests];
    show();
  }

  function onWait(): void {
    status = HINT_WAITS;
    show();
    // This runs from a timer, and a full disk must not end the service.
    try {
      onAside();
      resetStarts(store, request.id);
    } catch (error) {
      visit.onFault(error);
    }
  }

  const options = { ...visit.search, ...(carried && { carried }) };
  return asideWhileWaiting(visit, { problemId, submissionId, files, onAside: onWait }, (watch) =>
    visit.analyst.diagnose(store, stored, files, options, { ...watch, onGrade: logged ? undefined : onGrade }),
  );
}

/** A search ends the same way each time, unless load cut it off or a language model might yet find what it did not. */
function isFinal({ search }: Visit, { grade, repair, effort }: Diagnosis): boolean {
  return effort === undefined && (passesAll(grade.mask) || repair !== null || !search.proposers.includes('llm'));
}

/** Under which an identical program finds a diagnosis. */
function cacheKeyOf({ store, search }: Visit, { stored, files: [first, ...others] }: Study): string {
  const { problem, problemId, contentHash } = stored;
  const vetoed = selectVetoedKeys(store, problemId);
  return hashOf(problemId, contentHash, hintingHash(problem), RULES_PREFIX, search, first.text, ...others, ...vetoed);
}

/** Notes what the hint points at, for a veto to find it by. */
function recordKey({ store }: Visit, { stored, submissionId, files }: Study, diagnosis: Diagnosis): void {
  const { problem, code } = diagnosedFile(stored.problem, files, diagnosis);
  const stepHash = diagnosis.repair && revealOf(problem, code, diagnosis.repair.step).stepHash;
  upsertHintKey(store, submissionId, keyOfHint(GRAMMARS[problem.language], code, diagnosis), stepHash);
}

/** `cacheKey` is null for a diagnosis that is this student's alone. */
function record(visit: Visit, submission: Study, diagnosis: Stamped, cacheKey: string | null): void {
  const { store } = visit;
  const { stored, submissionId, files } = submission;
  transaction(store, () => {
    const suiteId = openSuite(store, stored);
    const mistake = mistakeOf(stored.problem, files, diagnosis);
    upsertMask(store, submissionId, { mask: diagnosis.grade.mask, suiteId, outcome: outcomeOf(diagnosis), mistake });
    // The vetoes may have changed during the search.
    const isReusable = isFinal(visit, diagnosis) && cacheKey === cacheKeyOf(visit, submission);
    const problemHash = hintingHash(stored.problem);
    upsertDiagnosis(store, { submissionId, problemHash, cacheKey: isReusable ? cacheKey : null, diagnosis });
    recordKey(visit, submission, diagnosis);
  });
}

export async function study(visit: Visit, submission: Study): Promise<Diagnosis> {
  const { store } = visit;
  const { stored, files, before } = submission;
  const key = cacheKeyOf(visit, submission);
  // The same code keeps its hint, so that a student is not sent somewhere else halfway up the ladder.
  const isKept =
    before?.diagnosis.finding && haveSameText(before.files, files) && !isVetoed(store, stored.problemId, before);
  const own: Stamped | undefined = isKept ? before.diagnosis : undefined;
  const known = own?.rules === RULES_PREFIX ? own : selectOptionalCached(store, key);
  const carried = known ? undefined : carriedFor(submission);
  const latest = known ?? (await search(visit, submission, carried));
  // A hint made under earlier rules holds only if the tests still go the same way.
  const diagnosis: Stamped = { ...(own?.grade.mask === latest.grade.mask ? own : latest), rules: RULES_PREFIX };
  // What was carried over holds the student's earlier code. To start again would cost them their place in line.
  await untilStored(visit, () => record(visit, submission, diagnosis, own || carried ? null : key));
  return diagnosis;
}
