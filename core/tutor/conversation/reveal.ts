/** From a diagnosis to the reply that the policy allows. */

import { isDeepStrictEqual } from 'node:util';
import type { Level, Reply } from '../../common/index.js';
import {
  type Button,
  emptyRungs,
  type Ruling,
  type StudentAction,
  showWhatHappened,
  topOf,
  wasCutShort,
} from '../../hints/index.js';
import { joinFiles, passesAll } from '../../problem/index.js';
import {
  insertHint,
  insertReveal,
  insertShownNote,
  type StoredNote,
  selectReveals,
  selectWordings,
  updateConversation,
} from '../../store/index.js';
import { notesAllowed, notesForReply, notesIn } from '../notes/in-reply.js';
import { canAfford, revealOf } from './budget.js';
import { compose, levelsOf, rungs, type Subject } from './compose.js';
import { upTo } from './focus.js';
import { whyClosed } from './gate.js';
import { permitted } from './permitted.js';
import { type Decision, decide, height } from './policy.js';
import { isVetoed } from './vetoed.js';
import { notice, type PendingAnswer, rulesFor, type Visit } from './visit.js';
import { button, explained } from './wording.js';

/** What a language model wrote, and the rungs that it was written from. */
interface Unchecked {
  level: Level;
  shown: Reply;
  reply: Reply;
}

function buttons({ request, staffChannel }: Visit, { diagnosis }: Subject, { next }: Decision, shown: Level): Button[] {
  if (passesAll(diagnosis.grade.mask)) return [];
  // Five, which is as many as a row of Discord's holds.
  const offered: [StudentAction, boolean][] = [
    ['more', next.kind === 'ready' || next.kind === 'wait' || wasCutShort(diagnosis)],
    ['trace', shown !== 'tests' && showWhatHappened(diagnosis).length > 0],
    ['helpful', true],
    ['unhelpful', true],
    ['ta', staffChannel !== undefined],
  ];
  return offered.flatMap(([action, isOffered]) => (isOffered ? [button(action, request.id)] : []));
}

/** The subject in the course's own wording, and without what the rules now keep from students. */
function underRules({ store }: Visit, subject: Subject, rules: Ruling): Subject {
  const { diagnosis, before } = subject;
  const earlier = before && { ...before, diagnosis: permitted(before.diagnosis, rules) };
  return {
    ...subject,
    diagnosis: { ...permitted(diagnosis, rules), wordings: selectWordings(store) },
    before: earlier,
  };
}

function withNotes(subject: Subject, notes: readonly StoredNote[]): Subject {
  return { ...subject, diagnosis: { ...subject.diagnosis, notes } };
}

/** A note on the code rung costs none of the budget, so it opens that rung even where Rung's own step is held back. */
function withinBudget(subject: Subject, notes: readonly StoredNote[], affordable: boolean) {
  const { diagnosis } = subject;
  const hasCodeNote = notes.some(({ level }) => level === 'code');
  const isHeldBack = hasCodeNote && !affordable && diagnosis.confidence === 'code';
  const own: Subject = isHeldBack ? { ...subject, diagnosis: { ...diagnosis, confidence: 'operation' } } : subject;
  return { own, isHeldBack, opensCode: affordable || hasCodeNote };
}

/** The subject as far as the budget goes, the notes that fit it, and the step that the code rung would charge for. */
function ladderNow(visit: Visit, whole: Subject, rules: Ruling) {
  const { store, studentId } = visit;
  const subject = underRules(visit, whole, rules);
  const { problem, code, diagnosis, conversation } = subject;
  const notes = notesAllowed(store, whole, rules);
  const step = diagnosis.repair && revealOf(problem, code, diagnosis.repair.step);
  const spent = selectReveals(store, studentId, conversation.problemId);
  const affordable = step !== null && canAfford(problem, rules.revealShare.value, spent, step);
  const budgeted = withinBudget(subject, notes, affordable);
  return { ...budgeted, notes, step: budgeted.own.diagnosis.confidence === 'code' ? step : null };
}

/** Nothing on a rung that only a note fills. */
function ownRungs(own: Subject, level: Level): Reply {
  return height(level) > height(own.diagnosis.confidence) ? [] : rungs(own, upTo(level));
}

export function decideNow(visit: Visit, whole: Subject, unchecked?: Unchecked): PendingAnswer & { hasNote?: boolean } {
  const { store, request, studentId, channel, now } = visit;
  const { problemId, level: seen } = whole.conversation;
  const rules = rulesFor(visit, problemId);
  const { problem, conversation, submissionId, files, move } = whole;
  const cap = rules.cap.value;
  if (cap === 'off') return notice(whyClosed(rules), { problem: problem.id, code: joinFiles(files) });

  const { own, notes, step, isHeldBack, opensCode } = ladderNow(visit, whole, rules);
  const subject = withNotes(own, notes);
  const decided = decide({
    move,
    seen,
    secondsSinceClimb: (now() - conversation.climbedAt) / 1000,
    waitSeconds: rules.waitSeconds.value,
    start: rules.start.value,
    cap,
    top: topOf(subject.diagnosis),
    empty: emptyRungs(subject.diagnosis),
    affordable: opensCode,
  });
  const decision: Decision =
    isHeldBack && decided.level === 'code' ? { ...decided, next: { kind: 'budget' } } : decided;
  const { climbed } = decision;
  const levels = levelsOf(subject, decision);
  const level = levels.at(-1) as Level;
  const stillHolds = unchecked?.level === level && isDeepStrictEqual(unchecked.shown, ownRungs(own, level));
  const placed = notesForReply(store, studentId, notes, levels);
  const reply = compose(withNotes(own, placed), decision, levels, cap, stillHolds ? unchecked.reply : []);
  const shownNotes = notesIn(reply, placed, problem.tests);

  function spend(text: string): void {
    const deliveredAt = now();
    const hint = { requestId: request.id, studentId, problemId, submissionId, channel, level, text, deliveredAt };
    insertHint(store, { ...hint, kind: climbed || whole.replacesVetoed ? 'new' : 'again' });
    for (const { id } of shownNotes) insertShownNote(store, request.id, id);
    if (step && level === 'code') insertReveal(store, studentId, problemId, step);
    // Seeing less under a stricter cap takes away no rung that was earned.
    const standing = climbed ? { level, climbedAt: deliveredAt } : {};
    updateConversation(store, { ...conversation, ...standing, submissionId, answeredAt: deliveredAt });
  }

  const message = { reply, buttons: buttons(visit, subject, decision, level) };
  const read = { problem: problem.id, code: files[0].text, ...(files.length > 1 && { files }) };
  return {
    answer: { ...read, mask: own.diagnosis.grade.mask, level, ...message },
    spend,
    hasNote: shownNotes.length > 0,
  };
}

/** What a language model may be given of a student's rungs. The staff's notes are not for it to retell. */
export function revealed(visit: Visit, subject: Subject, level: Level): Reply {
  return ownRungs(ladderNow(visit, subject, rulesFor(visit, subject.conversation.problemId)).own, level);
}

/** The rules are read last of all, after the search, its previews and any language model, so that one made meanwhile counts. */
async function explain(visit: Visit, subject: Subject): Promise<PendingAnswer> {
  await visit.settle();
  const outcome = decideNow(visit, subject);
  const { level } = outcome.answer;
  if (!visit.explainer || level === null || level === 'tests' || outcome.hasNote) return outcome;
  const { problem, code } = subject;
  const shown = revealed(visit, subject, level);
  const sentence = await visit.explainer.explain({ problem, code, level, shown });
  return decideNow(visit, subject, sentence === null ? undefined : { level, shown, reply: explained(sentence) });
}

/** Nothing if staff veto the hint while it is being worded. The program must then be searched again. */
export async function reveal(visit: Visit, subject: Subject): Promise<PendingAnswer | undefined> {
  const stands = () => !isVetoed(visit.store, subject.conversation.problemId, subject);
  const stood = stands();
  const pending = await explain(visit, subject);
  return stood && !stands() ? undefined : pending;
}
