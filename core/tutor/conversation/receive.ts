/** Completes what a student sent from what they sent before, or asks for the missing half. */

import type { Reply } from '../../common/index.js';
import { definedFunctions, nearestIds, singleFile } from '../../problem/index.js';
import { type StoredHint, type StoredListing, selectConversations, selectOptionalAnswer } from '../../store/index.js';
import type { Paste } from '../paste/message.js';
import type { Naming } from '../paste/named.js';
import type { Question } from '../words/question.js';
import { isHintTopic } from '../words/topic.js';
import { released } from './catalogue.js';
import { draftOf, keep, keptIn } from './drafts.js';
import { followUp, underStrictest } from './follow-up.js';
import { whyClosed } from './gate.js';
import { lastFiles, type Sent, withFileChosen } from './prepare.js';
import { climb, submit } from './submit.js';
import { notice, type PendingAnswer, rulesFor, type Visit } from './visit.js';
import { latestConversation } from './waiting.js';
import * as wording from './wording.js';

/** The code that a message holds, if any. `opening` is said before anything on how it was read. */
export function sentIn({ code, files = [], blocks = [], selection }: Paste<unknown>, opening: Reply = []): Sent | null {
  if (code === null) return null;
  const notes = [...opening, ...(selection ? wording.whatWasRun(selection) : [])];
  const [[file, ...others], [block, ...rest]] = [files, blocks];
  if (file) return { files: [file, ...others], verbatim: true, notes };
  return { files: singleFile(code), notes, blocks: block && { files: [block, ...rest], notes: opening } };
}

/** The problem that was last named, which a follow-up is about. */
export function problemInHand(visit: Visit, problems: readonly StoredListing[]): StoredListing | undefined {
  const draft = draftOf(visit);
  // Kept code means that the student is between problems, and the last conversation is no guide.
  const latest = draft.files === null ? selectConversations(visit.store, visit.studentId)[0] : undefined;
  return problems.find(({ problemId }) => problemId === (draft.problemId ?? latest?.problemId));
}

/** The student's own hint that a message replies to. */
export function repliedTo({ store, studentId }: Visit, replyTo: number | undefined): StoredHint | undefined {
  const hint = replyTo === undefined ? undefined : selectOptionalAnswer(store, replyTo);
  return hint?.studentId === studentId ? hint : undefined;
}

/** The problems that a message only seems to name, and that do not take the student away from the one in hand. */
function passedOver(naming: Naming<StoredListing>, inHand: StoredListing): StoredListing[] | undefined {
  if (naming.kind !== 'named' && naming.kind !== 'ambiguous') return undefined;
  if (!naming.doubt || (naming.doubt === 'helper' && inHand.functions.length > 0)) return undefined;
  return (naming.kind === 'named' ? [naming.problem] : naming.problems).filter(({ id }) => id !== inHand.id);
}

async function receiveNamed(
  visit: Visit,
  problem: StoredListing,
  sent: Sent | null,
  question: Question | undefined,
): Promise<PendingAnswer> {
  const { problemId } = problem;
  const rules = rulesFor(visit, problemId);
  const draft = draftOf(visit);
  const program = sent ?? keptIn(draft);
  // Even a problem that gets no hints is now the one in hand, or the next paste would be run as the last problem's.
  if (rules.cap.value === 'off' && draft.problemId !== problemId)
    keep(visit, sent ? { problemId, files: null } : { ...draft, problemId });
  if (rules.isClosed || rules.releasedAt !== null) return notice(whyClosed(rules));
  if (program !== null) return submit(visit, problemId, program, { question });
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

/** Lines that a student may quote from their program in a question. With more, it may be a new program. */
const MAX_QUOTED_LINES = 2;

/** Whether the code is only a line that the question points at, out of the program that was sent before. */
function isQuotation(visit: Visit, { code, files, question }: Paste<unknown>, inHand: StoredListing) {
  if (code === null || files || !isHintTopic(question?.topic) || question.topic === 'check') return false;
  if (definedFunctions(code).length > 0) return false;
  const linesOf = (text: string) => text.split('\n').flatMap((line) => line.trim() || []);
  const [quoted, own] = [linesOf(code), lastFiles(visit, inHand.problemId).flatMap(({ text }) => linesOf(text))];
  const isShort = quoted.length <= MAX_QUOTED_LINES && 2 * quoted.length < own.length;
  return isShort && quoted.every((line) => own.some((each) => each.includes(line)));
}

/** Whether the words ask something, beyond naming a problem or leading up to code. */
const isClear = ({ topic }: Question): boolean => topic !== undefined && topic !== 'unsure';

function route(visit: Visit, problems: StoredListing[], paste: Paste<StoredListing>, hint: StoredHint | undefined) {
  const { naming, unreadable, question } = paste;
  // Code is for the problem that has just been named for it, even in a thread about another.
  const awaited = paste.code !== null && draftOf(visit).files === null ? draftOf(visit).problemId : null;
  const meant = awaited ?? hint?.problemId;
  const inHand = problems.find(({ problemId }) => problemId === meant) ?? problemInHand(visit, problems);
  const sent = inHand && isQuotation(visit, paste, inHand) ? null : sentIn(paste);
  // With code kept, words alone are the answer to "which problem?".
  const isAnswer = sent === null && !unreadable && !hint && naming.kind !== 'unnamed' && draftOf(visit).files !== null;
  const others = inHand && !isAnswer ? passedOver(naming, inHand) : undefined;
  const named = naming.kind === 'named' && !others ? naming.problem : undefined;

  if (unreadable) {
    if (named) keep(visit, { problemId: named.problemId, files: null });
    return notice(wording.unreadable(unreadable));
  }
  const namesNone = naming.kind === 'unnamed' || others !== undefined;
  if (sent === null && question && !isAnswer && (namesNone || (isClear(question) && naming.kind !== 'ambiguous')))
    return followUp(visit, named ?? inHand, question, named && named !== inHand ? undefined : hint);
  if (inHand && others) {
    const stayed = wording.stayedWith(inHand.id, idsAmong(others, released(visit)));
    return receiveNamed(visit, inHand, sent && sentIn(paste, stayed), question);
  }
  if (named) return receiveNamed(visit, named, sent, question);
  if (naming.kind === 'unnamed' && sent && inHand) return receiveNamed(visit, inHand, sent, question);
  return askWhich(visit, naming, sent);
}

/** Courtesies are not worth keeping, and nor are words that only lead up to a problem's name or a program. */
function worthLogging({ question, naming, code }: Paste<unknown>): string | undefined {
  if (question?.topic === 'thanks' || question?.topic === 'okay') return undefined;
  const isAside = !(question && isClear(question)) && (naming.kind !== 'unnamed' || code !== null);
  return isAside && !question?.text.includes('?') ? undefined : question?.text;
}

/**
 * `problems` are all of the course's: one that is closed or not yet released is recognised, or its code would be run as
 * some other problem's. `hint` is the one that the message replies to.
 */
export async function receive(
  visit: Visit,
  problems: StoredListing[],
  paste: Paste<StoredListing>,
  hint?: StoredHint,
): Promise<PendingAnswer> {
  if (problems.length === 0) return notice(wording.NO_COURSE);
  return { ...(await route(visit, problems, paste, hint)), question: worthLogging(paste) };
}

/** Longer than any file's path. */
const MAX_CHOICE_CHARS = 300;

/** A file's name, in answer to the question of which was meant. Nothing for any other message. */
export function receiveChoice(visit: Visit, text: string): Promise<PendingAnswer> | undefined {
  const draft = draftOf(visit);
  const kept = keptIn(draft);
  if (!kept || draft.problemId === null || text.length > MAX_CHOICE_CHARS) return undefined;
  const chosen = withFileChosen(visit, draft.problemId, kept, text);
  return chosen && submit(visit, draft.problemId, chosen);
}

/** The message `more`: the latest conversation, or the submission after it that was never answered. */
export async function receiveMore(visit: Visit): Promise<PendingAnswer> {
  const draft = draftOf(visit);
  const kept = keptIn(draft);
  if (draft.retry && draft.problemId !== null && kept) return submit(visit, draft.problemId, kept);
  const latest = latestConversation(visit);
  if (!latest) return notice(wording.NOTHING_YET);
  return climb(underStrictest(visit, latest), latest, visit.turn.waited ? 'again' : 'more');
}
