/** Completes what a student sent from what they sent before, or asks for the missing half. */
import { nearestIds } from '../course/ids.js';
import type { Paste } from '../paste/message.js';
import { CAPS, DM } from '../rules/cap.js';
import { selectConversations } from '../store/conversations.js';
import { type Draft, selectOptionalDraft, upsertDraft } from '../store/drafts.js';
import { type StoredListing, selectListings } from '../store/problems.js';
import { selectSubmission } from '../store/submissions.js';
import { released } from './catalogue.js';
import { whyClosed } from './gate.js';
import { climb, submit } from './submit.js';
import { notice, type Outcome, rulesFor, type Visit } from './visit.js';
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
  const rules = rulesFor(visit, problemId);
  if (rules.releasedAt !== null) return notice(whyClosed(rules));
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
  const latest = draft.code === null ? selectConversations(visit.store, visit.studentId)[0] : undefined;
  const problemId = draft.problemId ?? latest?.problemId;
  if (problemId !== undefined) return submit(visit, problemId, code);
  keep(visit, { problemId: null, code });
  return notice(wording.whichProblem(example));
}

export async function receive(
  visit: Visit,
  read: (problems: StoredListing[]) => Paste<StoredListing>,
): Promise<Outcome> {
  const problems = released(visit);
  const [first] = problems;
  if (!first) return notice(wording.NO_COURSE);
  // A problem that is not yet released is recognised, or its code would be run as some other problem's.
  const { naming, code, unreadable } = read(selectListings(visit.store));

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
  const ids = naming.problems.map(({ id }) => id).filter((id) => problems.some((open) => open.id === id));
  return notice(ids.length > 0 ? wording.whichOf(ids, kept) : wording.whichProblem(first.id));
}

/** The message `more`: the latest conversation, or the submission after it that was never answered. */
export async function receiveMore(visit: Visit): Promise<Outcome> {
  const { problemId, code, retry } = draftOf(visit);
  if (retry && problemId !== null && code !== null) return submit(visit, problemId, code);
  const [latest] = selectConversations(visit.store, visit.studentId);
  if (!latest?.submissionId) return notice(wording.NOTHING_YET);

  // A hint that was asked for in a channel arrives by direct message. Replying there must not shed the channel's cap.
  const atOrigin = { ...visit, channel: selectSubmission(visit.store, latest.submissionId).channel };
  const strictness = (place: Visit) => -CAPS.indexOf(rulesFor(place, latest.problemId).cap.value);
  const stricter = visit.channel === DM && strictness(atOrigin) > strictness(visit) ? atOrigin : visit;
  return climb(stricter, latest, visit.waited ? 'again' : 'more');
}
