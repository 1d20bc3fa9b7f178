// What the staff do between two of a student's requests, or in the middle of one.
import { expect, onTestFinished, test } from 'vitest';
import { plainText } from '../../common/reply.js';
import { selectTickets } from '../../store/tickets.js';
import { ONE_BUG, UNVARIED_COURSE } from '../../testing/course.js';
import { addProblem, addSubmission } from '../../testing/log.js';
import { answerOf, deskAt, withTutor } from '../../testing/tutor.js';
import { setWebCalls } from '../calls/web-calls.js';
import { openQueue } from '../queue/queue.js';
import { sendToStudent } from '../staff/messages.js';
import { listVetoes, undoVeto, vetoHint } from '../staff/vetoes.js';

const tutor = withTutor(UNVARIED_COURSE, { waitSeconds: 0, oneRequest: true });
const PROGRAM = `p1\n${ONE_BUG}`;

const send = (student, text, queue = tutor().queue) =>
  answerOf({ ...tutor(), queue }, { student, channel: 'dm' }, { kind: 'message', text });
const latestHint = () => tutor().store().db.prepare('SELECT id, kind FROM hints ORDER BY id DESC').get();

/** Returns what vetoes the latest hint until the test ends. */
function vetoing() {
  const desk = deskAt(tutor());
  onTestFinished(() => {
    for (const veto of listVetoes(desk)) undoVeto(desk, veto);
  });
  return () => vetoHint(desk, latestHint().id);
}

test('the same code after a veto gets a new hint on the same rung', async () => {
  for (const text of [PROGRAM, 'more', 'more']) await send('ann', text);
  vetoing()();
  const { level, reply } = await send('ann', PROGRAM);
  expect([level, latestHint().kind]).toEqual(['operation', 'new']);
  expect(plainText(reply)).toContain('as wrong');
});

test.each(['more', PROGRAM])('a veto that is made while a language model writes holds for that reply', async (text) => {
  const student = `bob${text.length}`;
  for (const earlier of [PROGRAM, 'more', 'more']) await send(student, earlier);
  const vetoes = [vetoing()];
  const explainer = {
    explain: async () => {
      vetoes.pop()?.();
      return null;
    },
  };
  const queue = openQueue(tutor().installation, { ...tutor(), explainer }, {});
  onTestFinished(queue.drain);
  const reply = plainText((await send(student, text, queue)).reply);
  expect(reply).toContain('as wrong');
  expect(reply).not.toMatch(/value > limit:/);
});

test('`ta:` follows up a correction that came with a hint on another problem', async () => {
  const desk = deskAt(tutor());
  const { store, now } = desk;
  setWebCalls(desk, now() + 3_600_000);
  const sent = { student: 'cat', problemId: addProblem(store, 'other'), at: now(), mask: '0', levels: [] };
  sendToStudent(desk, { submissionId: addSubmission(store, sent), kind: 'correction', text: 'Ignore that.' });
  expect(plainText((await send('cat', PROGRAM)).reply)).toContain('Ignore that.');
  await send('cat', 'ta: ignore what?');
  await send('cat', 'more');
  await send('cat', 'ta: and this one?');
  expect(selectTickets(store, 'waiting', 5, 0).map(({ problem }) => problem)).toEqual(['other', 'count-above']);
});
