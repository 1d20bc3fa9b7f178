/** From a diagnosis to the reply that the policy allows. */

import { isDeepStrictEqual } from 'node:util';
import type { Level, Reply } from '../../common/index.js';
import { type Button, type Ruling, type StudentAction, showWhatHappened, wasCutShort } from '../../hints/index.js';
import { joinFiles, passesAll } from '../../problem/index.js';
import { insertHint, insertReveal, selectReveals, updateConversation } from '../../store/index.js';
import { canAfford, revealOf } from './budget.js';
import { compose, levelsOf, rungs, type Subject } from './compose.js';
import { upTo } from './focus.js';
import { whyClosed } from './gate.js';
import { permitted } from './permitted.js';
import { type Decision, decide } from './policy.js';
import { notice, type PendingAnswer, rulesFor, type Visit } from './visit.js';
import { button, explained } from './wording.js';

/** What a language model wrote, and the rungs that it was written from. */
interface Unchecked {
  level: Level;
  shown: Reply;
  reply: Reply;
}

function buttons({ request, staffChannel }: Visit, subject: Subject, { next }: Decision, shown: Level): Button[] {
  const { problem, code, diagnosis } = subject;
  if (passesAll(diagnosis.grade.mask)) return [];
  // Five, which is as many as a row of Discord's holds.
  const offered: [StudentAction, boolean][] = [
    ['more', next.kind === 'ready' || next.kind === 'wait' || wasCutShort(diagnosis)],
    ['trace', shown !== 'tests' && showWhatHappened(problem, code, diagnosis).length > 0],
    ['helpful', true],
    ['unhelpful', true],
    ['ta', staffChannel !== undefined],
  ];
  return offered.flatMap(([action, isOffered]) => (isOffered ? [button(action, request.id)] : []));
}

/** The subject without what the rules now keep from students. */
function underRules(subject: Subject, rules: Ruling): Subject {
  const { diagnosis, before } = subject;
  const earlier = before && { ...before, diagnosis: permitted(before.diagnosis, rules) };
  return { ...subject, diagnosis: permitted(diagnosis, rules), before: earlier };
}

export function decideNow(visit: Visit, whole: Subject, unchecked?: Unchecked): PendingAnswer {
  const { store, request, studentId, channel, now } = visit;
  const { problemId, level: seen } = whole.conversation;
  const rules = rulesFor(visit, problemId);
  const subject = underRules(whole, rules);
  const { problem, conversation, submissionId, files, code, diagnosis, move } = subject;
  const cap = rules.cap.value;
  if (cap === 'off') return notice(whyClosed(rules), { problem: problem.id, code: joinFiles(files) });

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
  const { climbed } = decision;
  const level = levelsOf(subject, decision).at(-1) as Level;

  function spend(text: string): void {
    const deliveredAt = now();
    const hint = { requestId: request.id, studentId, problemId, submissionId, channel, level, text, deliveredAt };
    insertHint(store, { ...hint, kind: climbed ? 'new' : 'again' });
    if (step && level === 'code') insertReveal(store, studentId, problemId, step);
    // Seeing less under a stricter cap takes away no rung that was earned.
    const standing = climbed ? { level, climbedAt: deliveredAt } : {};
    updateConversation(store, { ...conversation, ...standing, submissionId, answeredAt: deliveredAt });
  }

  const stillHolds = unchecked?.level === level && isDeepStrictEqual(unchecked.shown, rungs(subject, upTo(level)));
  const reply = compose(subject, decision, cap, stillHolds ? unchecked.reply : []);
  const message = { reply, buttons: buttons(visit, subject, decision, level) };
  const read = { problem: problem.id, code: files[0].text, ...(files.length > 1 && { files }) };
  return { answer: { ...read, mask: diagnosis.grade.mask, level, ...message }, spend };
}

/** All that a student at this rung may read. */
export function revealed(visit: Visit, subject: Subject, level: Level): Reply {
  return rungs(underRules(subject, rulesFor(visit, subject.conversation.problemId)), upTo(level));
}

/** The rules are read last of all, after the search, its previews and any language model, so that one made meanwhile counts. */
export async function reveal(visit: Visit, subject: Subject): Promise<PendingAnswer> {
  await visit.settle();
  const outcome = decideNow(visit, subject);
  const { level } = outcome.answer;
  if (!visit.explainer || level === null || level === 'tests') return outcome;
  const { problem, code } = subject;
  const shown = revealed(visit, subject, level);
  const sentence = await visit.explainer.explain({ problem, code, level, shown });
  return decideNow(visit, subject, sentence === null ? undefined : { level, shown, reply: explained(sentence) });
}
