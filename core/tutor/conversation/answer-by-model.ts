/** Adds a language model's answer to a follow-up, where one is configured. The rung that it speaks of is shown with it. */
import { type Conversation, countQuestions } from '../../store/index.js';
import { RATE_WINDOW_MS } from '../privacy/retention.js';
import { forLadder, type Question } from '../words/question.js';
import type { Topic } from '../words/topic.js';
import { decideNow, revealed } from './reveal.js';
import { resumed } from './submit.js';
import { isVetoed } from './vetoed.js';
import { type PendingAnswer, rulesFor, type Visit } from './visit.js';
import { answered } from './wording.js';

/** The ladder's own words answer the others in full. */
const FOR_MODEL: readonly (Topic | undefined)[] = [undefined, 'unsure', 'confused', 'why', 'how-to'];

/** Each costs a call, so a student gets as many an hour as programs. */
function hasAskedTooOften(visit: Visit, problemId: number): boolean {
  const { store, studentId, now } = visit;
  return countQuestions(store, studentId, now() - RATE_WINDOW_MS) >= rulesFor(visit, problemId).hourlyLimit.value;
}

/** Nothing if the model is not asked, or gives no answer that may be shown. */
export async function answerByModel(
  visit: Visit,
  conversation: Conversation,
  move: 'more' | 'again',
  question: Question,
): Promise<PendingAnswer | undefined> {
  const { topic, text } = question;
  if (!visit.answerer || !FOR_MODEL.includes(topic) || hasAskedTooOften(visit, conversation.problemId))
    return undefined;
  const subject = resumed(visit, conversation, move, forLadder(question));
  const level = subject && decideNow(visit, subject).answer.level;
  if (!subject || !level) return undefined;
  const { problem, code } = subject;
  const shown = revealed(visit, subject, level);
  if (shown.length === 0) return undefined;
  const words = await visit.answerer.answer({ problem, code, level, shown, question: text });
  if (words === null || isVetoed(visit.store, conversation.problemId, subject)) return undefined;
  return decideNow(visit, subject, { level, shown, reply: answered(words) });
}
