/** From a problem and code, or a request for more, to a diagnosis that is ready to reveal. */

import { isDeepStrictEqual } from 'node:util';
import { type Reply, say } from '../../common/index.js';
import { wasCutShort } from '../../hints/index.js';
import { type Grade, hintingHash, type Problem, type SubmittedFiles } from '../../problem/index.js';
import {
  type Conversation,
  type Draft,
  deleteDraft,
  insertSubmission,
  openConversation,
  selectCoursesWithProblems,
  selectOptionalDiagnosis,
  selectProblem,
  selectSubmission,
  transaction,
  updateSubmission,
  upsertDraft,
} from '../../store/index.js';
import { tidyCode } from '../paste/straighten.js';
import { whyClosed, whyTooSoon } from './gate.js';
import { type Diagnosed, describeBug, describeProgress, moveBetween } from './progress.js';
import { reveal } from './reveal.js';
import { study } from './study.js';
import { notice, type PendingAnswer, rulesFor, type Visit } from './visit.js';
import { button, heading, NOTHING_YET, wrongLanguage } from './wording.js';

/** A program as it came. */
export type Sent = Pick<Draft, 'verbatim' | 'notes'> & { files: SubmittedFiles };

/** The program as it is run, and all that the student is told of how it differs from what they sent. */
export function prepare({ files, verbatim, notes = [] }: Sent, { language }: Problem): Sent & { notes: Reply } {
  if (verbatim) return { files, notes };
  const [first, ...others] = files;
  const tidied = tidyCode(first.text, language);
  return {
    files: [{ ...first, text: tidied.code }, ...others],
    notes: [...notes, ...tidied.notes.flatMap((note) => say(note))],
  };
}

/** The conversation's latest submission, if what is known of it still holds. */
function current({ store }: Visit, { submissionId }: Conversation, problem: Problem): Diagnosed | undefined {
  if (submissionId === null) return undefined;
  const diagnosis = selectOptionalDiagnosis(store, submissionId, hintingHash(problem));
  const { files } = selectSubmission(store, submissionId);
  return diagnosis && { files, code: files[0].text, diagnosis };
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

/** `onRepeat` is what it amounts to if the code is the same as last time. */
export async function submit(
  visit: Visit,
  problemId: number,
  sent: Sent,
  onRepeat: 'more' | 'again' = 'again',
): Promise<PendingAnswer> {
  const { store, request, studentId, now } = visit;
  const stored = selectProblem(store, problemId);
  const { problem } = stored;
  const { files, notes } = prepare(sent, problem);
  const code = files[0].text;
  const read = { problem: problem.id, code };
  const rules = rulesFor(visit, problemId);
  if (rules.cap.value === 'off') return notice(whyClosed(rules), read);

  // Until the answer is delivered, `more` or an id alone tries this code again.
  const keep = (retry: boolean) => upsertDraft(store, studentId, { ...sent, problemId, retry }, now());
  keep(true);
  const earlier = handedInEarlier(visit, problemId, files);
  const tooSoon = earlier === null && whyTooSoon(visit, rules);
  if (tooSoon) return notice(tooSoon, { ...read, buttons: [button('retry', request.id)] });

  const submissionId = earlier ?? handIn(visit, problemId, files);
  const before = current(visit, openConversation(store, studentId, problemId), problem);
  const opening = (grade: Grade): Reply => [
    ...heading(problem, selectCoursesWithProblems(store).length > 1 ? store.course : undefined),
    ...notes,
    ...(before && before.code !== code ? describeProgress(problem.tests, before.diagnosis.grade, grade) : []),
  ];
  const diagnosis = await study(visit, { stored, submissionId, files, before, opening });
  if (diagnosis.writtenIn) {
    // Either half may be the wrong one, so both are kept, but there is no point in trying them together again.
    keep(false);
    return notice(wrongLanguage(problem, diagnosis.writtenIn), read);
  }

  const after = { files, code, diagnosis };
  const move = moveBetween(before, after, problem.language);
  const { answer, spend } = await reveal(visit, {
    ...after,
    problem,
    conversation: openConversation(store, studentId, problemId),
    submissionId,
    move: move === 'again' ? onRepeat : move,
    opening: opening(diagnosis.grade),
    bug: before && move !== 'again' ? describeBug(before, after, move) : [],
  });
  return {
    answer,
    spend(shown) {
      spend?.(shown);
      deleteDraft(store, studentId);
    },
  };
}

export async function climb(visit: Visit, conversation: Conversation, move: 'more' | 'again'): Promise<PendingAnswer> {
  const { problemId, submissionId } = conversation;
  if (submissionId === null) return notice(NOTHING_YET);
  const { problem } = selectProblem(visit.store, problemId);
  const diagnosed = current(visit, conversation, problem);
  if (!diagnosed || wasCutShort(diagnosed.diagnosis)) {
    const { files } = selectSubmission(visit.store, submissionId);
    return submit(visit, problemId, { files, verbatim: true }, move);
  }
  return reveal(visit, { ...diagnosed, problem, conversation, submissionId, move, opening: null, bug: [] });
}
