/** Answers words that came without code, about the problem in hand. */
import { CAPS, type Reply, say } from '../../common/index.js';
import { DM, wayToBegin } from '../../hints/index.js';
import {
  type Conversation,
  deleteDraft,
  openConversation,
  type StoredHint,
  type StoredListing,
  selectConversations,
  selectProblem,
  selectSubmission,
} from '../../store/index.js';
import { withNoteOnBeginning } from '../notes/on-beginning.js';
import { meaningOf } from '../words/error-meanings.js';
import type { HintQuestion, Question } from '../words/question.js';
import { isHintTopic, mayBeAboutProgram } from '../words/topic.js';
import { answerByModel } from './answer-by-model.js';
import { callTa } from './call-ta.js';
import { released, showStatement } from './catalogue.js';
import { draftOf, keep, keptIn } from './drafts.js';
import { moveFor } from './focus.js';
import { whyClosed } from './gate.js';
import { NOTED, notUnderstood, THANKED } from './remarks.js';
import { climb, submit } from './submit.js';
import { showTrace } from './trace.js';
import { notice, type PendingAnswer, rulesFor, type Visit } from './visit.js';
import * as wording from './wording.js';

/** A hint that was asked for in a channel arrives by direct message. Replying there must not shed the channel's cap. */
export function underStrictest(visit: Visit, { problemId, submissionId }: Conversation, hint?: StoredHint): Visit {
  const origin = visit.channel === DM && submissionId ? selectSubmission(visit.store, submissionId) : undefined;
  const places = [visit, ...[origin, hint].flatMap((each) => (each ? { ...visit, channel: each.channel } : []))];
  const room = (place: Visit) => CAPS.indexOf(rulesFor(place, problemId).cap.value);
  return places.reduce((strictest, place) => (room(place) < room(strictest) ? place : strictest));
}

async function fromLadder(visit: Visit, conversation: Conversation, question: HintQuestion, hint?: StoredHint) {
  const { submissionId, level } = conversation;
  const seen = level ?? 'tests';
  const latest = { ...conversation, submissionId: submissionId as number, level: seen };
  const trace = question.topic === 'trace' ? ((hint && showTrace(visit, hint)) ?? showTrace(visit, latest)) : undefined;
  const move = moveFor(question.topic, seen, visit.turn.waited);
  const byModel = trace ? undefined : await answerByModel(visit, conversation, move, question);
  return trace ?? byModel ?? climb(visit, conversation, move, question);
}

function beforeAnyCode(visit: Visit, listing: StoredListing | undefined, { topic, error }: Question): Reply {
  const meaning = error ? say(meaningOf(error, listing?.language)) : [];
  if (!listing) {
    const [first] = released(visit);
    if (!first) return wording.NO_COURSE;
    return [...meaning, ...(draftOf(visit).files ? wording.whichProblem(first.id) : wording.howToAsk(first.id))];
  }
  const { problemId } = listing;
  if (!draftOf(visit).files) keep(visit, { problemId, files: null });
  // A way to begin is what `location` tells someone who has not.
  if (topic !== 'start' || rulesFor(visit, problemId).cap.value === 'tests')
    return [...meaning, ...wording.noCode(listing)];
  const { problem } = selectProblem(visit.store, problemId);
  return [...wording.heading(problem), ...wayToBegin(problem, listing.functions[0] ?? null)];
}

/** The student has gone back to this problem, so one that they had only named is no longer in hand. */
function returningTo(visit: Visit, { answer, spend }: PendingAnswer): PendingAnswer {
  return {
    answer,
    spend(shown) {
      spend?.(shown);
      if (!draftOf(visit).files) deleteDraft(visit.store, visit.studentId);
    },
  };
}

/** `hint` is the one that the words reply to. */
export async function followUp(
  asked: Visit,
  listing: StoredListing | undefined,
  question: Question,
  hint?: StoredHint,
): Promise<PendingAnswer> {
  const { topic } = question;
  if (topic === 'thanks' || topic === 'okay') return notice(topic === 'thanks' ? THANKED : NOTED);
  const problemId = listing?.problemId ?? null;
  const conversation = selectConversations(asked.store, asked.studentId).find((each) => each.problemId === problemId);
  const isAwaited = listing !== undefined && asked.turn.waiting.has(listing.problemId);
  if (topic === 'ta')
    return callTa(
      asked,
      isAwaited ? openConversation(asked.store, asked.studentId, listing.problemId) : conversation,
      question.text,
    );
  if (topic === 'statement' && listing) return notice(showStatement(asked, listing.id));

  const visit = conversation ? underStrictest(asked, conversation, hint) : asked;
  const rules = rulesFor(visit, problemId);
  const read = { problem: listing?.id ?? null };
  if (rules.cap.value === 'off') return notice(whyClosed(rules), read);
  if (isAwaited) return notice(wording.STILL_WAITING, read);
  const draft = draftOf(visit);
  const unanswered = draft.retry && draft.problemId === problemId ? keptIn(draft) : null;
  if (listing && unanswered && isHintTopic(topic)) return submit(visit, listing.problemId, unanswered, { question });
  if (!listing || !conversation) {
    const answer = notice(beforeAnyCode(visit, listing, question), read);
    return listing && topic === 'start' ? withNoteOnBeginning(visit, listing.problemId, answer) : answer;
  }
  if (isHintTopic(topic))
    return returningTo(visit, await fromLadder(visit, conversation, { ...question, topic }, hint));
  const byModel = await answerByModel(visit, conversation, 'again', question);
  if (byModel) return byModel;
  if (mayBeAboutProgram(question.text)) {
    const move = moveFor('unsure', conversation.level ?? 'tests', visit.turn.waited);
    return returningTo(visit, await climb(visit, conversation, move, { ...question, topic: 'unsure' }));
  }
  return notice(notUnderstood(listing.id, visit.staffChannel !== undefined), read);
}
