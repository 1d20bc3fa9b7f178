/** A call in chat: its post in the staff channel, and the diagnosis that a TA is shown alone. */
import { createPatch } from 'diff';
import { codeBlock, inline, type Part, type Reply, say, text } from '../../common/index.js';
import { maxEditLength } from '../../diagnosis/index.js';
import { type Button, type CallAction, inFile, type Message, marks } from '../../hints/index.js';
import type { Store, Ticket } from '../../store/index.js';
import { showChannel } from '../staff/describe.js';
import { type Call, type CallDiagnosis, diagnosisOfCall } from './call.js';
import { readSignature } from './claim.js';

const LABELS: Record<CallAction, string> = {
  claim: 'Claim, and see the fix',
  look: 'See the fix',
  answer: 'Answer',
  done: 'Mark done',
  release: 'Give back',
  takeover: 'Take over',
};

const ON_POST: Record<Ticket['state'], CallAction[]> = {
  waiting: ['claim'],
  claimed: ['look', 'answer', 'done', 'release', 'takeover'],
  done: ['look'],
};

export function callButtons({ id }: Pick<Ticket, 'id'>, actions: readonly CallAction[]): Button[] {
  return actions.map((action) => ({ action, id, label: LABELS[action] }));
}

export function showStaff(by: string): Part {
  const { name, account } = readSignature(by);
  return name ?? { code: account, account: true };
}

export function showState({ id, doneBy, claimedBy }: Ticket): Part[] {
  if (doneBy !== null) return [`Call ${id}: done by `, showStaff(doneBy), '.'];
  return claimedBy === null ? [`Call ${id}: waiting.`] : [`Call ${id}: claimed by `, showStaff(claimedBy), '.'];
}

/** A post that is too long loses its beginning, so what a TA needs in order to choose a call comes last. */
export function postOf({ ticket, problem, files, channel, mask, hints, messages, words }: Call): Message {
  const { student, displayName, openedAt } = ticket;
  const earlier = messages.findLast(({ sentAt }) => sentAt <= openedAt);
  const written = words.filter(({ writtenAt }) => writtenAt >= openedAt).map((each) => each.text);
  const who = [{ code: student, account: true } as const, displayName ? ` (${displayName})` : ''];
  const reply = [
    text(
      ...who,
      ' asks for a TA on ',
      inline(problem.id),
      ', from ',
      ...showChannel(channel),
      mask === null ? '. The code does not compile.' : `. Tests: ${marks(mask) || mask}`,
    ),
    ...files.flatMap((file) => [
      ...inFile(files.length > 1 ? file.name : undefined),
      codeBlock(file.text, problem.language),
    ]),
    ...hints
      .filter(({ deliveredAt }) => deliveredAt <= openedAt)
      .flatMap((hint) => [text('They have seen the rung ', inline(hint.level), ':'), codeBlock(hint.text)]),
    ...(earlier ? [text('Earlier, ', showStaff(earlier.sentBy), ' wrote to them:'), codeBlock(earlier.text)] : []),
    ...(written.length > 0 ? [text('They wrote:'), codeBlock(written.join('\n\n'))] : []),
    text(...showState(ticket)),
  ];
  return { reply, buttons: callButtons(ticket, ON_POST[ticket.state]) };
}

export function replacedPost(id: number): Message {
  return {
    reply: say(`Call ${id}: its student has called again since this post.`),
    buttons: callButtons({ id }, ['look']),
  };
}

function showChange({ code, file, change }: CallDiagnosis, language: string): Reply {
  if (!change) return say('I found no fix that I would suggest for this program.');
  const [from, to] = [`${code.trimEnd()}\n`, `${change.code.trimEnd()}\n`];
  const patch = createPatch('', from, to, '', '', { context: 2, maxEditLength: maxEditLength(from, to) });
  return [
    text(change.isWhole ? 'The whole fix, which passes every test:' : 'I found no whole fix, only this step.'),
    ...inFile(file),
    patch === undefined
      ? codeBlock(to.trimEnd(), language)
      : codeBlock(patch.slice(Math.max(0, patch.indexOf('@@'))).trimEnd(), 'diff'),
  ];
}

/** The mistake and its place, in one sentence. */
export function showFinding({ mistake, place, file }: CallDiagnosis): Part[] {
  const where = place && [
    `Line ${place.line}`,
    ...(file ? [' of ', inline(file)] : []),
    ...(place.within ? [', in ', inline(place.within)] : []),
  ];
  if (!where) return [mistake === null ? 'No cause or place was found.' : `${mistake}.`];
  return [...where, mistake === null ? '. No cause was named.' : `: ${mistake}.`];
}

/** The post has the tests, and the fix stands for the rung `code`. The fix comes last, as that is never cut off. */
export function showDiagnosis(store: Store, call: Call): Reply {
  const found = diagnosisOfCall(store, call);
  if (!found) return say('I have no diagnosis of this program for the problem as it now is, so no checked fix.');
  const rungs = found.ladder.rungs.filter(({ level }) => level === 'location' || level === 'operation');
  return [
    ...rungs.flatMap(({ level, reply }) => [text('The rung ', inline(level), ':'), ...reply]),
    ...(found.trace.length > 0 ? [text('The trace:'), ...found.trace] : []),
    text('The diagnosis. ', ...showFinding(found)),
    ...(found.isVetoed ? say('Staff have since vetoed this hint as wrong. Do not pass it on.') : []),
    ...showChange(found, call.problem.language),
  ];
}
