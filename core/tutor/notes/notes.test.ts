import { expect, onTestFinished, test } from 'vitest';
import { plainText } from '../../common/reply.js';
import { requireStored } from '../../course/problems.js';
import { openAnswerer } from '../../hints/answers.js';
import { readNote, testId } from '../../hints/notes/note.js';
import { openExplainer } from '../../hints/why.js';
import { startModelServer } from '../../llm/testing/server.js';
import { COURSE, ONE_BUG } from '../../testing/course.js';
import { DAY } from '../../testing/records.js';
import { answerOf, deskAt, withTutor } from '../../testing/tutor.js';
import { purgeExpired } from '../privacy/retention.js';
import { openQueue } from '../queue/queue.js';
import { findNote, saveNote } from './desk.js';

const tutor = withTutor(COURSE, { waitSeconds: 0, oneRequest: true });

test('a language model is never sent a note, and a note outlives the record of who read it', async () => {
  const model = await startModelServer('That comparison decides what is counted.');
  const [explainer, answerer] = [
    openExplainer(undefined, { ...model.config, uses: ['why'] }),
    openAnswerer(undefined, { ...model.config, uses: ['questions'] }),
  ];
  const queue = openQueue(tutor().installation, { ...tutor(), explainer, answerer }, {});
  onTestFinished(queue.drain);
  const send = async (text) =>
    plainText(
      (await answerOf({ ...tutor(), queue }, { student: 'me', channel: 'dm' }, { kind: 'message', text })).reply,
    );
  const desk = deskAt(tutor());
  const stored = requireStored(desk.store, 'p1');
  const target = { kind: 'test', subject: testId(stored.problem.tests[1]) } as const;
  const id = saveNote(desk, stored, readNote(target, { text: 'Think of lecture nine.' }));

  await send(`p1\n${ONE_BUG}`);
  expect(await send('more')).toContain('lecture nine');
  expect(model.received).toEqual([]);
  expect(await send('more')).toContain('That comparison decides');
  await send('¿por qué falla?');
  expect(model.received).toHaveLength(2);
  expect(JSON.stringify(model.received)).not.toContain('lecture nine');

  expect(findNote(desk.store, id).readers).toBe(1);
  await purgeExpired(tutor().installation, Date.now() + 181 * DAY);
  expect(findNote(desk.store, id).readers).toBe(0);
});
