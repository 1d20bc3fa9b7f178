/** From a diagnosis to the reply that the policy allows. */

import { type Cap, LEVELS, type Level, type Reply } from '../../common/index.js';
import { type Button, rung, type StudentAction, wasCutShort } from '../../hints/index.js';
import { type Problem, passesAll } from '../../problem/index.js';
import { type Conversation, insertHint, insertReveal, selectReveals, updateConversation } from '../../store/index.js';
import { canAfford, revealOf } from './budget.js';
import { whyClosed } from './gate.js';
import { type Decision, decide, height, type Move } from './policy.js';
import type { Diagnosed } from './progress.js';
import { notice, type PendingAnswer, rulesFor, type Visit } from './visit.js';
import { button, explained, whatNext } from './wording.js';

export interface Subject extends Diagnosed {
  problem: Problem;
  conversation: Conversation;
  submissionId: number;
  move: Move;
  /** What opens the reply to a new submission, which shows every rung up to its own. Null shows that rung alone. */
  opening: Reply | null;
  /** Whether it is the same bug as last time. That tells of a place, so a cap of `tests` leaves it out. */
  bug: Reply;
}

/** A language model's sentence, and the rung that it was written for. */
interface Why {
  level: Level;
  sentence: string;
}

function rungs({ problem, code, diagnosis }: Subject, levels: readonly Level[]): Reply {
  return levels.flatMap((level) => rung(level, problem, code, diagnosis));
}

function upTo(level: Level): Level[] {
  return LEVELS.slice(0, height(level) + 1);
}

function ending(subject: Subject, { level, next }: Decision, cap: Cap): Reply {
  if (passesAll(subject.diagnosis.grade.mask)) return [];
  if (next.kind !== 'top' || level === 'code') return whatNext(next);
  // A ladder that ends lower down has said why, and has offered a TA.
  if (level !== 'operation') return [];
  // The step is too large to show. The rung that would have shown it says so.
  return cap === 'code' ? rungs(subject, ['code']) : whatNext(next);
}

function compose(subject: Subject, decision: Decision, cap: Cap, why: Why | undefined): Reply {
  const { level } = decision;
  return [
    ...(subject.opening ?? []),
    ...(cap === 'tests' ? [] : subject.bug),
    ...rungs(subject, subject.opening ? upTo(level) : [level]),
    ...(why?.level === level ? explained(why.sentence) : []),
    ...ending(subject, decision, cap),
  ];
}

function buttons({ request, staffChannel }: Visit, { diagnosis }: Subject, { next }: Decision): Button[] {
  if (passesAll(diagnosis.grade.mask)) return [];
  const offered: [StudentAction, boolean][] = [
    ['more', next.kind === 'ready' || next.kind === 'wait' || wasCutShort(diagnosis)],
    ['helpful', true],
    ['unhelpful', true],
    ['ta', staffChannel !== undefined],
  ];
  return offered.flatMap(([action, shown]) => (shown ? [button(action, request.id)] : []));
}

function decideNow(visit: Visit, subject: Subject, why?: Why): PendingAnswer {
  const { store, request, studentId, channel, now } = visit;
  const { problem, conversation, submissionId, code, diagnosis, move } = subject;
  const { problemId, level: seen } = conversation;
  const rules = rulesFor(visit, problemId);
  const cap = rules.cap.value;
  if (cap === 'off') return notice(whyClosed(rules), { problem: problem.id, code });

  const step = diagnosis.repair && revealOf(problem, code, diagnosis.repair.step);
  const decision = decide({
    move,
    seen,
    secondsSinceClimb: (now() - conversation.climbedAt) / 1000,
    waitSeconds: rules.waitSeconds.value,
    start: rules.start.value,
    cap,
    top: diagnosis.confidence,
    affordable:
      step !== null && canAfford(problem, rules.revealShare.value, selectReveals(store, studentId, problemId), step),
  });
  const { level, climbed } = decision;

  function spend(text: string): void {
    const deliveredAt = now();
    const hint = { requestId: request.id, studentId, problemId, submissionId, channel, level, text, deliveredAt };
    insertHint(store, { ...hint, kind: climbed ? 'new' : 'again' });
    if (step && level === 'code') insertReveal(store, studentId, problemId, step);
    // Seeing less under a stricter cap takes away no rung that was earned.
    const standing = climbed ? { level, climbedAt: deliveredAt } : {};
    updateConversation(store, { ...conversation, ...standing, submissionId, answeredAt: deliveredAt });
  }

  const message = { reply: compose(subject, decision, cap, why), buttons: buttons(visit, subject, decision) };
  return { answer: { problem: problem.id, code, mask: diagnosis.grade.mask, level, ...message }, spend };
}

/** The rules are read last of all, after the search, its previews and any language model, so that one made meanwhile counts. */
export async function reveal(visit: Visit, subject: Subject): Promise<PendingAnswer> {
  await visit.settle();
  const outcome = decideNow(visit, subject);
  const { level } = outcome.answer;
  if (!visit.explainer || level === null || level === 'tests') return outcome;
  const { problem, code } = subject;
  const sentence = await visit.explainer.explain({ problem, code, level, shown: rungs(subject, upTo(level)) });
  return decideNow(visit, subject, sentence === null ? undefined : { level, sentence });
}
