/** Completes what a student sent from what they sent before, or asks for the missing half. */

import { CAPS } from '../../common/index.js';
import { DM } from '../../hints/index.js';
import { nearestIds, singleFile } from '../../problem/index.js';
import {
  type Draft,
  type StoredListing,
  selectConversations,
  selectListings,
  selectOptionalDraft,
  selectSubmission,
  upsertDraft,
} from '../../store/index.js';
import type { Paste } from '../paste/message.js';
import type { Naming } from '../paste/naming.js';
import { released } from './catalogue.js';
import { whyClosed } from './gate.js';
import { climb, type Sent, submit } from './submit.js';
import { notice, type PendingAnswer, rulesFor, type Visit } from './visit.js';
import * as wording from './wording.js';

/** Long enough to look up an id. Older code is no longer what the student is working on. */
const DRAFT_LIFETIME_MS = 60 * 60 * 1000;

function draftOf({ store, studentId, now }: Visit): Draft {
  return (
    selectOptionalDraft(store, studentId, now() - DRAFT_LIFETIME_MS) ?? { problemId: null, files: null, retry: false }
  );
}

function keep({ store, studentId, now }: Visit, draft: Omit<Draft, 'retry'>): void {
  upsertDraft(store, studentId, { ...draft, retry: false }, now());
}

/** The code that a message holds, if any. */
export function sentIn({ code, isFile, selection }: Paste<unknown>): Sent | null {
  if (code === null) return null;
  return { files: singleFile(code), verbatim: isFile, notes: selection ? wording.whatWasRun(selection) : [] };
}

function keptIn({ files, verbatim, notes }: Draft): Sent | null {
  return files && { files, verbatim, notes };
}

/** The problem that was last named, which a follow-up is about. */
function problemInHand(visit: Visit, problems: readonly StoredListing[]): StoredListing | undefined {
  const draft = draftOf(visit);
  // Kept code means that the student is between problems, and the last conversation is no guide.
  const latest = draft.files === null ? selectConversations(visit.store, visit.studentId)[0] : undefined;
  return problems.find(({ problemId }) => problemId === (draft.problemId ?? latest?.problemId));
}

/** The problems that a message only seems to name, and that do not take the student away from the one in hand. */
function passedOver(naming: Naming<StoredListing>, inHand: StoredListing): StoredListing[] | undefined {
  if (naming.kind !== 'named' && naming.kind !== 'ambiguous') return undefined;
  if (!naming.doubt || (naming.doubt === 'helper' && inHand.functions.length > 0)) return undefined;
  return (naming.kind === 'named' ? [naming.problem] : naming.problems).filter(({ id }) => id !== inHand.id);
}

async function receiveNamed(visit: Visit, problem: StoredListing, sent: Sent | null): Promise<PendingAnswer> {
  const { problemId } = problem;
  const rules = rulesFor(visit, problemId);
  const draft = draftOf(visit);
  const program = sent ?? keptIn(draft);
  // Even a problem that gets no hints is now the one in hand, or the next paste would be run as the last problem's.
  if (rules.cap.value === 'off' && draft.problemId !== problemId)
    keep(visit, sent ? { problemId, files: null } : { ...draft, problemId });
  if (rules.isClosed || rules.releasedAt !== null) return notice(whyClosed(rules));
  if (program !== null) return submit(visit, problemId, program);
  keep(visit, { problemId, files: null });
  return notice(wording.noCode(problem), { problem: problem.id });
}

function idsAmong(some: readonly StoredListing[], open: readonly StoredListing[]): string[] {
  return some.map(({ id }) => id).filter((id) => open.some((each) => each.id === id));
}

/** For a message that names no one problem, and follows none. */
function askWhich(visit: Visit, naming: Naming<StoredListing>, sent: Sent | null): PendingAnswer {
  const open = released(visit);
  const [first] = open;
  if (!first) return notice(wording.NO_COURSE);
  if (naming.kind === 'unnamed' && sent === null) return notice(wording.howToAsk(first.id));
  if (sent !== null) keep(visit, { ...sent, problemId: null });
  const kept = draftOf(visit).files !== null;
  if (naming.kind === 'unknown')
    return notice(wording.unknownProblem(naming.typed, nearestIds(open, naming.typed), kept));
  const ids = naming.kind === 'ambiguous' ? idsAmong(naming.problems, open) : [];
  return notice(ids.length > 0 ? wording.whichOf(ids, kept) : wording.whichProblem(first.id));
}

export async function receive(
  visit: Visit,
  read: (problems: StoredListing[]) => Paste<StoredListing>,
): Promise<PendingAnswer> {
  // A problem that is closed or not yet released is recognised, or its code would be run as some other problem's.
  const problems = selectListings(visit.store);
  if (problems.length === 0) return notice(wording.NO_COURSE);
  const paste = read(problems);
  const { naming, unreadable } = paste;
  const sent = sentIn(paste);
  const inHand = problemInHand(visit, problems);
  // With code kept, words alone are the answer to "which problem?".
  const isAnswer = sent === null && !unreadable && draftOf(visit).files !== null;
  const others = inHand && !isAnswer ? passedOver(naming, inHand) : undefined;

  if (unreadable) {
    if (naming.kind === 'named' && !others) keep(visit, { problemId: naming.problem.problemId, files: null });
    return notice(wording.unreadable(unreadable));
  }
  if (inHand && others) {
    const stayed = wording.stayedWith(inHand.id, idsAmong(others, released(visit)));
    return receiveNamed(visit, inHand, sent && { ...sent, notes: [...stayed, ...(sent.notes ?? [])] });
  }
  if (naming.kind === 'named') return receiveNamed(visit, naming.problem, sent);
  if (naming.kind === 'unnamed' && sent && inHand) return receiveNamed(visit, inHand, sent);
  return askWhich(visit, naming, sent);
}

/** The message `more`: the latest conversation, or the submission after it that was never answered. */
export async function receiveMore(visit: Visit): Promise<PendingAnswer> {
  const draft = draftOf(visit);
  const kept = keptIn(draft);
  if (draft.retry && draft.problemId !== null && kept) return submit(visit, draft.problemId, kept);
  const [latest] = selectConversations(visit.store, visit.studentId);
  if (!latest?.submissionId) return notice(wording.NOTHING_YET);

  // A hint that was asked for in a channel arrives by direct message. Replying there must not shed the channel's cap.
  const atOrigin = { ...visit, channel: selectSubmission(visit.store, latest.submissionId).channel };
  const strictness = (place: Visit) => -CAPS.indexOf(rulesFor(place, latest.problemId).cap.value);
  const stricter = visit.channel === DM && strictness(atOrigin) > strictness(visit) ? atOrigin : visit;
  return climb(stricter, latest, visit.waited ? 'again' : 'more');
}
