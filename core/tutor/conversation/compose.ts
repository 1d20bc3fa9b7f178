/** Puts a reply together from the rungs that the policy allows. Pure. */
import { type Cap, type Level, plainText, type Reply } from '../../common/index.js';
import { type Annotated, emptyRungs, rung, rungsAtOnce, whatItWas } from '../../hints/index.js';
import { passesAll } from '../../problem/index.js';
import type { Conversation } from '../../store/index.js';
import type { HintQuestion } from '../words/question.js';
import { aimsAbove, isAboutNext, isAboutResults, rungsFor, upTo } from './focus.js';
import { leadFor } from './leads.js';
import { type Decision, height, type Move } from './policy.js';
import { type Diagnosed, describeBug, NEW_BUG } from './progress.js';
import { HOW_TO_GO_ON, LEFT_OUT, NOTE_AHEAD, tooSoon, whyNoMore } from './wording.js';

/** Discord's 2,000, less room for the notice about data or a language model's sentence. */
const MESSAGE_CHARS = 1700;

export interface Subject extends Diagnosed {
  diagnosis: Annotated;
  conversation: Conversation;
  submissionId: number;
  move: Move;
  /** What opens the reply to a new submission, which shows every rung up to its own. Null for a follow-up. */
  opening: Reply | null;
  /** The submission that a new one follows. */
  before?: Diagnosed | undefined;
  question?: HintQuestion | undefined;
  /** It takes the place of a vetoed ladder, so it is a new hint even on the same rung. */
  replacesVetoed?: boolean;
}

export function rungs({ problem, code, diagnosis }: Subject, levels: readonly Level[]): Reply {
  return levels.flatMap((level) => rung(level, problem, code, diagnosis));
}

/** What became of the last bug. To say whether it is the same tells of a place, and to name it tells its idea. */
function lastBug(subject: Subject, cap: Cap): Reply {
  const { before, diagnosis, move } = subject;
  if (!before || move === 'again' || move === 'more' || cap === 'tests') return [];
  const gone = cap === 'location' ? [] : whatItWas(before.diagnosis, diagnosis);
  if (gone.length === 0) return describeBug(before, subject, move);
  return passesAll(diagnosis.grade.mask) ? gone : [...gone, ...NEW_BUG];
}

/** How long until the rung that was asked for, if it is only the wait that holds it back. */
function heldBack({ move }: Subject, { climbed, next }: Decision): Reply {
  return move === 'more' && !climbed && next.kind === 'wait' ? tooSoon(next.seconds) : [];
}

function lead(subject: Subject, decision: Decision): Reply {
  const { question, problem, diagnosis, opening } = subject;
  const withCode = opening !== null;
  const isRepeat = !withCode && !decision.climbed && decision.level !== 'tests';
  return [
    ...(question ? leadFor(question, { problem, diagnosis, withCode, isRepeat }) : []),
    ...(isAboutNext(question?.topic) ? heldBack(subject, decision) : []),
  ];
}

function ending(subject: Subject, decision: Decision, cap: Cap): Reply {
  const { diagnosis, conversation, question, opening } = subject;
  const { level, next, climbed } = decision;
  const topic = question?.topic;
  if (passesAll(diagnosis.grade.mask)) return [];
  if (next.kind === 'ready' || next.kind === 'wait') {
    // Rung has said that it has no more, so the student would not think to ask.
    const ahead = height(level) >= height(diagnosis.confidence) ? NOTE_AHEAD : [];
    if (conversation.level === null) return [...ahead, ...HOW_TO_GO_ON];
    return [...ahead, ...(isAboutNext(topic) ? [] : heldBack(subject, decision))];
  }
  // A question that has had its whole answer need not hear of what lies above it.
  const isAnswered = topic && !isAboutNext(topic) && !aimsAbove(topic, level);
  if (isAnswered && !opening && !climbed) return [];
  const isStaffs = height(level) > height(diagnosis.confidence);
  if (next.kind !== 'top' || level === 'code' || isStaffs) return whyNoMore(next.kind);
  // A ladder that ends lower down has said why, and has offered a TA.
  if (level !== 'operation') return [];
  // The step is too large to show. The rung that would have shown it says so.
  return cap === 'code' ? rungs(subject, ['code']) : whyNoMore('top');
}

/** If the ladder's own shortening is not enough, whole rungs give way, from the lowest. The count of tests stays. */
function fitting(subject: Subject, levels: readonly Level[], room: number): Reply {
  const [lowest, ...higher] = levels;
  const atOnce = (some: readonly Level[]) => rungsAtOnce(some, subject.problem, subject.code, subject.diagnosis);
  const whole = atOnce(levels);
  if (higher.length === 0 || plainText(whole).length <= room) return whole;
  const count = lowest === 'tests' ? rungs(subject, ['tests']).slice(0, 1) : [];
  const shortened = (from: number): Reply => [...count, ...atOnce(higher.slice(from)), ...LEFT_OUT];
  const from = higher.findIndex((_, i) => plainText(shortened(i)).length <= room);
  return shortened(from === -1 ? higher.length - 1 : from);
}

/** The rungs of the reply, from the lowest. */
export function levelsOf({ opening, question, diagnosis }: Subject, decision: Decision): Level[] {
  const empty = emptyRungs(diagnosis);
  const filled = (some: Level[]) => some.filter((level) => !empty.includes(level));
  if (opening) return filled(upTo(decision.level));
  const asked = filled(rungsFor(question?.topic ?? 'more', decision));
  const levels = asked.length > 0 ? asked : [decision.level];
  // What a compiler's error says is told on the lowest rung, and the others build on it.
  const needsError = question?.topic === 'compile' && diagnosis.grade.mask === null;
  return (isAboutResults(question?.topic) || needsError) && levels[0] !== 'tests' ? ['tests', ...levels] : levels;
}

/** `levels` are those of `levelsOf`, and `unchecked` is what a language model adds. */
export function compose(
  subject: Subject,
  decision: Decision,
  levels: readonly Level[],
  cap: Cap,
  unchecked: Reply,
): Reply {
  const before = [...(subject.opening ?? []), ...lead(subject, decision), ...lastBug(subject, cap)];
  const after = ending(subject, decision, cap);
  const room = MESSAGE_CHARS - plainText([...before, ...after]).length;
  return [...before, ...fitting(subject, levels, room), ...unchecked, ...after];
}
