/** From a problem and code, or a request for more, to an analysis that is ready to reveal. */
import { hintingHash } from '../course/hashes.js';
import type { Problem } from '../course/problem.js';
import type { Grade } from '../grading/grade.js';
import { passesAll } from '../grading/mask.js';
import { testsRung } from '../hints/ladder.js';
import { plainText, type Reply } from '../hints/reply.js';
import { dedent, straighten } from '../paste/straighten.js';
import type { Analysis } from '../repair/repair.js';
import { insertAnalysis, selectOptionalAnalysis } from '../store/analyses.js';
import { type Conversation, openConversation } from '../store/conversations.js';
import { deleteDraft, upsertDraft } from '../store/drafts.js';
import { insertHint } from '../store/hints.js';
import { insertMask } from '../store/masks.js';
import { type StoredProblem, selectProblem } from '../store/problems.js';
import { insertSubmission, selectCode } from '../store/submissions.js';
import { type Analysed, moveBetween } from './progress.js';
import { reveal } from './reveal.js';
import { capFor, notice, type Outcome, type Visit } from './visit.js';
import { heading, NOT_COMPILED, NOTHING_YET, OFF, STRAIGHTENED, wrongLanguage } from './wording.js';

interface Request {
  stored: StoredProblem;
  submissionId: number;
  code: string;
  opening: Reply;
}

function isOff(visit: Visit, problemId: number): boolean {
  return capFor(visit, problemId) === 'off';
}

/** The conversation's latest submission, if what is known of it still holds. */
function current({ store }: Visit, { submissionId }: Conversation, problem: Problem): Analysed | undefined {
  if (submissionId === null) return undefined;
  const analysis = selectOptionalAnalysis(store, submissionId, hintingHash(problem));
  return analysis && { code: selectCode(store, submissionId), analysis };
}

async function sendMask(visit: Visit, { stored, submissionId, code, opening }: Request, grade: Grade): Promise<void> {
  const { store, studentId, channel, onMask, now } = visit;
  const { problem, problemId } = stored;
  // A program that passes needs no search, so its whole answer is no later than its mask.
  if (!onMask || passesAll(grade.mask) || isOff(visit, problemId)) return;
  // The compiler's error would mislead if the program turns out to be in another language.
  if (grade.mask === null) return onMask([...opening, ...NOT_COMPILED]);

  const reply = [...opening, ...testsRung(problem, code, grade)];
  await onMask(reply);
  const hint = { studentId, problemId, submissionId, channel, text: plainText(reply), deliveredAt: now() };
  insertHint(store, { ...hint, level: 'tests', kind: 'mask' });
}

async function search(visit: Visit, request: Request): Promise<Analysis> {
  let sending: Promise<void> | undefined;
  try {
    return await visit.analyst.analyse(visit.store, request.stored, request.code, visit.search, {
      onGrade(grade) {
        // The answer repeats the mask, so a failure to send this costs the student only time.
        sending = sendMask(visit, request, grade).catch(visit.onFault);
      },
      onPlace() {},
    });
  } finally {
    await sending;
  }
}

export async function submit(visit: Visit, problemId: number, pasted: string): Promise<Outcome> {
  const { store, studentId, channel, now } = visit;
  const stored = selectProblem(store, problemId);
  const { problem } = stored;
  const plain = straighten(pasted, problem.language);
  const code = problem.language === 'python' ? dedent(plain) : plain;
  const read = { problem: problem.id, code };
  if (isOff(visit, problemId)) return notice(OFF, read);

  // Until the answer is delivered, `more` or an id alone tries this code again.
  upsertDraft(store, studentId, { problemId, code: pasted, retry: true }, now());
  const submissionId = insertSubmission(store, { studentId, problemId, channel, code, submittedAt: now() });
  const opening = [...heading(problem), ...(plain === pasted ? [] : STRAIGHTENED)];
  const before = current(visit, openConversation(store, studentId, problemId), problem);
  // The same code keeps its hint. A search that found nothing is tried again, since it may have been short of time.
  const known = before?.code === code && before.analysis.repair ? before.analysis : undefined;
  const analysis = known ?? (await search(visit, { stored, submissionId, code, opening }));
  insertMask(store, submissionId, analysis.grade.mask);
  insertAnalysis(store, submissionId, hintingHash(problem), analysis);

  if (analysis.writtenIn) {
    // Either half may be the wrong one, so both are kept, but there is no point in trying them together again.
    upsertDraft(store, studentId, { problemId, code: pasted, retry: false }, now());
    return notice(wrongLanguage(problem, analysis.writtenIn), read);
  }
  const conversation = openConversation(store, studentId, problemId);
  const move = moveBetween(before, { code, analysis }, problem.language);
  const { answer, spend } = reveal(visit, { problem, conversation, submissionId, code, analysis, move, opening });
  return {
    answer,
    spend() {
      spend?.();
      deleteDraft(store, studentId);
    },
  };
}

export async function climb(visit: Visit, conversation: Conversation, move: 'more' | 'again'): Promise<Outcome> {
  const { problemId, submissionId } = conversation;
  if (submissionId === null) return notice(NOTHING_YET);
  const { problem } = selectProblem(visit.store, problemId);
  const analysed = current(visit, conversation, problem);
  if (!analysed) return submit(visit, problemId, selectCode(visit.store, submissionId));
  return reveal(visit, { ...analysed, problem, conversation, submissionId, move, opening: null });
}
