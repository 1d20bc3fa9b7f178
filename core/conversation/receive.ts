/** Completes what a student sent from what they sent before, or asks for the missing half. */
import { nearestIds } from '../course/ids.js';
import type { Paste } from '../paste/message.js';
import { selectOptionalLatestConversation, selectOptionalOwnConversation } from '../store/conversations.js';
import { type Draft, selectOptionalDraft, upsertDraft } from '../store/drafts.js';
import { type StoredListing, selectListings } from '../store/problems.js';
import { climb, submit } from './submit.js';
import { notice, type Outcome, type Visit } from './visit.js';
import * as wording from './wording.js';

/** Long enough to look up an id. Older code is no longer what the student is working on. */
const DRAFT_LIFETIME_MS = 60 * 60 * 1000;

function draftOf({ store, studentId, now }: Visit): Draft {
  return (
    selectOptionalDraft(store, studentId, now() - DRAFT_LIFETIME_MS) ?? { problemId: null, code: null, retry: false }
  );
}

function keep({ store, studentId, now }: Visit, draft: Omit<Draft, 'retry'>): void {
  upsertDraft(store, studentId, { ...draft, retry: false }, now());
}

async function receiveNamed(visit: Visit, problem: StoredListing, code: string | null): Promise<Outcome> {
  const { problemId } = problem;
  const program = code ?? draftOf(visit).code;
  if (program !== null) return submit(visit, problemId, program);
  keep(visit, { problemId, code: null });
  return notice(wording.noCode(problem), { problem: problem.id });
}

/** A follow-up paste is about the problem that was last named. */
async function receiveUnnamed(visit: Visit, code: string | null, example: string): Promise<Outcome> {
  if (code === null) return notice(wording.howToAsk(example));
  const draft = draftOf(visit);
  // Kept code means that the student is between problems, and the last conversation is no guide.
  const latest = draft.code === null ? selectOptionalLatestConversation(visit.store, visit.studentId) : undefined;
  const problemId = draft.problemId ?? latest?.problemId;
  if (problemId !== undefined) return submit(visit, problemId, code);
  keep(visit, { problemId: null, code });
  return notice(wording.whichProblem(example));
}

export async function receive(
  visit: Visit,
  read: (problems: StoredListing[]) => Paste<StoredListing>,
): Promise<Outcome> {
  const problems = selectListings(visit.store);
  const [first] = problems;
  if (!first) return notice(wording.NO_COURSE);
  const { naming, code, unreadable } = read(problems);

  if (unreadable) {
    if (naming.kind === 'named') keep(visit, { problemId: naming.problem.problemId, code: null });
    return notice(wording.unreadable(unreadable));
  }
  if (naming.kind === 'named') return receiveNamed(visit, naming.problem, code);
  if (naming.kind === 'unnamed') return receiveUnnamed(visit, code, first.id);

  if (code !== null) keep(visit, { problemId: null, code });
  const kept = draftOf(visit).code !== null;
  if (naming.kind === 'unknown')
    return notice(wording.unknownProblem(naming.typed, nearestIds(problems, naming.typed), kept));
  const ids = naming.problems.map(({ id }) => id);
  return notice(wording.whichOf(ids, kept));
}

/** The message `more`: the latest conversation, or the submission after it that was never answered. */
export async function receiveMore(visit: Visit, move: 'more' | 'again'): Promise<Outcome> {
  const { problemId, code, retry } = draftOf(visit);
  if (retry && problemId !== null && code !== null) return submit(visit, problemId, code);
  const latest = selectOptionalLatestConversation(visit.store, visit.studentId);
  return latest ? climb(visit, latest, move) : notice(wording.NOTHING_YET);
}

export async function receiveClick(visit: Visit, conversationId: number, move: 'more' | 'again'): Promise<Outcome> {
  const conversation = selectOptionalOwnConversation(visit.store, visit.studentId, conversationId);
  return conversation ? climb(visit, conversation, move) : notice(wording.NOT_YOURS);
}
