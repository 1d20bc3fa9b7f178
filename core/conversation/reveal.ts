/** From an analysis to the reply that the policy allows. */
import type { Problem } from '../course/problem.js';
import { passesAll } from '../grading/mask.js';
import { rung, topLevel } from '../hints/ladder.js';
import { LEVELS } from '../hints/level.js';
import { plainText, type Reply } from '../hints/reply.js';
import type { Cap } from '../rules/cap.js';
import { type Conversation, updateConversation } from '../store/conversations.js';
import { insertHint } from '../store/hints.js';
import { insertReveal, selectReveals } from '../store/reveals.js';
import { canAfford, revealOf } from './budget.js';
import { type Decision, decide, height, type Move } from './policy.js';
import type { Analysed } from './progress.js';
import { capFor, notice, type Outcome, type Visit } from './visit.js';
import { OFF, whatNext } from './wording.js';

export interface Subject extends Analysed {
  problem: Problem;
  conversation: Conversation;
  submissionId: number;
  move: Move;
  /** What opens the reply to a new submission, which shows every rung up to its own. Null shows that rung alone. */
  opening: Reply | null;
}

function ending({ problem, code, analysis }: Subject, { level, next }: Decision, cap: Cap): Reply {
  if (passesAll(analysis.grade.mask)) return [];
  if (next.kind !== 'top' || level === 'code') return whatNext(next);
  // A ladder that ends lower down has said why, and has offered a TA.
  if (level !== 'operation') return [];
  // The step is too large to show. The rung that would have shown it says so.
  return cap === 'code' ? rung('code', problem, code, analysis) : whatNext(next);
}

function compose(subject: Subject, decision: Decision, cap: Cap): Reply {
  const { problem, code, analysis, opening } = subject;
  const levels = opening ? LEVELS.slice(0, height(decision.level) + 1) : [decision.level];
  const rungs = levels.flatMap((level) => rung(level, problem, code, analysis));
  return [...(opening ?? []), ...rungs, ...ending(subject, decision, cap)];
}

/** Reads the caps now, after the search, so that one set in the meantime counts. */
export function reveal(visit: Visit, subject: Subject): Outcome {
  const { store, studentId, channel, rules, now } = visit;
  const { problem, conversation, submissionId, code, analysis, move } = subject;
  const { problemId, level: seen } = conversation;
  const cap = capFor(visit, problemId);
  if (cap === 'off') return notice(OFF, { problem: problem.id, code });

  const step = analysis.repair && revealOf(problem, code, analysis.repair.step);
  const decision = decide({
    move,
    seen,
    secondsSinceClimb: (now() - conversation.climbedAt) / 1000,
    waitSeconds: rules.waitSeconds,
    cap,
    top: topLevel(analysis),
    affordable:
      step !== null && canAfford(problem, rules.revealShare, selectReveals(store, studentId, problemId), step),
  });
  const { level, climbed, next } = decision;
  const reply = compose(subject, decision, cap);
  const more = next.kind === 'ready' || next.kind === 'wait' ? conversation.id : null;

  function spend(): void {
    const deliveredAt = now();
    const kind = climbed ? 'new' : 'again';
    insertHint(store, {
      studentId,
      problemId,
      submissionId,
      channel,
      level,
      kind,
      text: plainText(reply),
      deliveredAt,
    });
    if (step && level === 'code') insertReveal(store, studentId, problemId, step);
    // Seeing less under a stricter cap takes away no rung that was earned.
    const standing = climbed ? { level, climbedAt: deliveredAt } : {};
    updateConversation(store, { ...conversation, ...standing, submissionId, answeredAt: deliveredAt });
  }

  return { answer: { problem: problem.id, code, mask: analysis.grade.mask, level, reply, more }, spend };
}
