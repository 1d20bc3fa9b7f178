/** From a problem and code, or a request for more, to a diagnosis that is ready to reveal. */

import { isDeepStrictEqual } from 'node:util';
import type { Reply } from '../../common/index.js';
import { diagnosedFile, wasCutShort } from '../../hints/index.js';
import { type Grade, hintingHash, joinFiles, type Problem, type SubmittedFiles } from '../../problem/index.js';
import {
  type Conversation,
  insertSubmission,
  openConversation,
  selectCoursesWithProblems,
  selectOptionalDiagnosis,
  selectProblem,
  selectSubmission,
  transaction,
  updateSubmission,
} from '../../store/index.js';
import { SEND_THE_NAME } from '../files/wording.js';
import { forLadder, type HintQuestion, type Question } from '../words/question.js';
import type { Subject } from './compose.js';
import { holdDraft } from './drafts.js';
import { moveFor } from './focus.js';
import { whyClosed, whyTooSoon } from './gate.js';
import { lastFiles, prepare, type Sent } from './prepare.js';
import { type Diagnosed, describeProgress, haveSameText, moveBetween } from './progress.js';
import { TO_CALL_A_TA } from './remarks.js';
import { reveal } from './reveal.js';
import { study } from './study.js';
import { isVetoed, whyWithdrawn } from './vetoed.js';
import { notice, type PendingAnswer, rulesFor, type Visit } from './visit.js';
import { CalledOff } from './waiting.js';
import { button, heading, NOTHING_YET, STILL_WAITING, wrongLanguage } from './wording.js';

/** A submission, if what is known of it still holds. */
export function diagnosedAs({ store }: Visit, submissionId: number | null, problem: Problem): Diagnosed | undefined {
  if (submissionId === null) return undefined;
  const diagnosis = selectOptionalDiagnosis(store, submissionId, hintingHash(problem));
  const { files } = selectSubmission(store, submissionId);
  return diagnosis && { files, ...diagnosedFile(problem, files, diagnosis) };
}

/** The submission that this request made before it was interrupted, if it is still read the same. */
function handedInEarlier({ store, request }: Visit, problemId: number, files: SubmittedFiles): number | null {
  if (request.submissionId === null) return null;
  const earlier = selectSubmission(store, request.submissionId);
  return earlier.problemId === problemId && isDeepStrictEqual(earlier.files, files) ? request.submissionId : null;
}

function handIn({ store, request, studentId, channel, now }: Visit, problemId: number, files: SubmittedFiles): number {
  return transaction(store, () => {
    const submissionId = insertSubmission(store, { studentId, problemId, channel, files, submittedAt: now() });
    updateSubmission(store, request.id, submissionId);
    return submissionId;
  });
}

/** For the log: the names that they came under may hold the student's. */
function numbered([first, ...others]: SubmittedFiles): SubmittedFiles {
  return [{ ...first, name: 'file 1' }, ...others.map(({ text }, at) => ({ name: `file ${at + 2}`, text }))];
}

interface Purpose {
  question?: Question | undefined;
  /** What it amounts to if the code is the same as last time. Without it, the question decides. */
  onRepeat?: 'more' | 'again' | undefined;
  /** It is taken up after a restart, and the student's later requests have been answered ahead of it. */
  isResumed?: boolean;
}

export async function submit(
  visit: Visit,
  problemId: number,
  sent: Sent,
  { question: asked, onRepeat, isResumed = false }: Purpose = {},
): Promise<PendingAnswer> {
  const { store, request, studentId } = visit;
  const stored = selectProblem(store, problemId);
  const { problem } = stored;
  const prepared = prepare(sent, problem, lastFiles(visit, problemId));
  const read = { problem: problem.id, code: joinFiles('files' in prepared ? prepared.files : numbered(sent.files)) };
  const rules = rulesFor(visit, problemId);
  if (rules.cap.value === 'off') return notice(whyClosed(rules), read);

  const waiting = visit.turn.waiting.get(problemId);
  if (waiting && 'files' in prepared && haveSameText(waiting.files, prepared.files))
    return notice(STILL_WAITING, { problem: problem.id });

  // Until the answer is delivered, `more` or an id alone tries this code again.
  const draft = holdDraft(visit, problemId, sent, isResumed);
  draft.keep('files' in prepared);
  if ('refusal' in prepared) return notice([...prepared.refusal, ...(prepared.doubt ? SEND_THE_NAME : [])], read);
  const { files, notes } = prepared;
  const earlier = handedInEarlier(visit, problemId, files);
  const tooSoon = earlier === null && whyTooSoon(visit, rules);
  if (tooSoon) return notice(tooSoon, { ...read, buttons: [button('retry', request.id)] });

  const submissionId = earlier ?? handIn(visit, problemId, files);
  waiting?.callOff(new CalledOff('superseded'));
  const before = diagnosedAs(visit, openConversation(store, studentId, problemId).submissionId, problem);
  const withdrawn = before !== undefined && isVetoed(store, problemId, before);
  const opening = (grade: Grade): Reply => [
    ...heading(problem, selectCoursesWithProblems(store).length > 1 ? store.course : undefined),
    ...notes,
    ...(withdrawn ? whyWithdrawn(openConversation(store, studentId, problemId)) : []),
    ...(asked?.topic === 'ta' ? TO_CALL_A_TA : []),
    ...(before && !haveSameText(before.files, files)
      ? describeProgress(problem.tests, before.diagnosis.grade, grade)
      : []),
  ];
  const diagnosis = await study(visit, { stored, submissionId, files, before, opening, onAside: draft.setAside }).catch(
    (error) => {
      if (!(error instanceof CalledOff)) draft.keep(true);
      throw error;
    },
  );
  if (diagnosis.writtenIn) {
    // Either half may be the wrong one, so both are kept, but there is no point in trying them together again.
    draft.keep(false);
    return notice(wrongLanguage(problem, diagnosis.writtenIn), read);
  }

  const after = { files, ...diagnosedFile(problem, files, diagnosis) };
  const move = moveBetween(before, after, problem.language);
  const conversation = openConversation(store, studentId, problemId);
  const question = forLadder(asked);
  const repeat =
    onRepeat ?? (question ? moveFor(question.topic, conversation.level ?? 'tests', visit.turn.waited) : 'again');
  const pending = await reveal(visit, {
    ...after,
    conversation,
    submissionId,
    move: move === 'again' ? repeat : move,
    // A second search of the same code answers a follow-up, whose asker has just read the test results.
    opening: onRepeat && move === 'again' && !withdrawn ? null : opening(diagnosis.grade),
    before: withdrawn ? undefined : before,
    question,
    replacesVetoed: withdrawn,
  });
  if (!pending) {
    const handedIn = { ...visit, request: { ...request, submissionId } };
    return submit(handedIn, problemId, sent, { question: asked, onRepeat, isResumed });
  }
  return {
    answer: pending.answer,
    spend(shown) {
      pending.spend?.(shown);
      draft.answered();
    },
  };
}

/** The conversation's latest submission for a follow-up. Nothing if it has to be run again first. */
export function resumed(
  visit: Visit,
  conversation: Conversation,
  move: 'more' | 'again',
  question: HintQuestion | undefined,
): Subject | undefined {
  const { problemId, submissionId } = conversation;
  const { problem } = selectProblem(visit.store, problemId);
  const diagnosed = diagnosedAs(visit, submissionId, problem);
  const wantsSearch = move === 'more' || !question;
  if (submissionId === null || !diagnosed || (wantsSearch && wasCutShort(diagnosed.diagnosis))) return undefined;
  if (isVetoed(visit.store, problemId, diagnosed)) return undefined;
  return { ...diagnosed, conversation, submissionId, move, opening: null, question };
}

export async function climb(
  visit: Visit,
  conversation: Conversation,
  move: 'more' | 'again',
  question?: HintQuestion,
): Promise<PendingAnswer> {
  const { problemId, submissionId } = conversation;
  if (visit.turn.waiting.has(problemId)) return notice(STILL_WAITING);
  if (submissionId === null) return notice(NOTHING_YET);
  const subject = resumed(visit, conversation, move, question);
  const pending = subject && (await reveal(visit, subject));
  if (pending) return pending;
  const { files } = selectSubmission(visit.store, submissionId);
  return submit(visit, problemId, { files, verbatim: true }, { question, onRepeat: move });
}
