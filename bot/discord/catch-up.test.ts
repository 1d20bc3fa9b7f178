// What is sent while the bot is away.
import { expect, test, vi } from 'vitest';
import { CORRECT } from '../../core/testing/course.js';
import { fenced, onStage } from '../chat/testing/stage.js';
import { messageEvent } from './testing/guild.js';
import { openDiscord } from './testing/platform.js';

const stage = onStage(openDiscord);
const { answer, read } = stage;

test('mentions and direct messages from while Rung was down are answered when it is back, and nothing twice', async () => {
  const { chat } = stage;
  const [busy, closed] = [chat.channel(), chat.restrict(chat.channel(), 'without the bot')];
  const [regular, inBusy, inThread] = [chat.person(), chat.person(busy), chat.person(chat.thread(busy))];
  await answer(regular.mention(fenced()));
  await stage.stop();

  for (let i = 0; i < 150; i++) {
    chat.standIn.send('MESSAGE_CREATE', messageEvent({ id: regular.id }, i ? busy.own : closed.own, ''));
  }
  const missed = [regular.dm(fenced(CORRECT)), inBusy.mention(fenced()), inThread.mention(fenced())];
  await stage.start();
  expect(await Promise.all(missed.map(read))).toEqual(
    ['tests pass', '✅❌✅', '✅❌✅'].map((text) => expect.stringContaining(text)),
  );
  expect([regular, inBusy, inThread].map(({ seen }) => seen.length)).toEqual([2, 1, 1]);
});

test('a message is not read again once its request has been erased', async () => {
  const [erased, later] = [stage.chat.person(), stage.chat.person()];
  await answer(erased.mention(fenced()));
  stage.tutor.installation.db.exec('DELETE FROM requests');
  await stage.stop();
  const missed = later.mention(fenced());
  await stage.start();
  await answer(missed);
  expect(stage.tutor.installation.db.prepare('SELECT count(*) FROM requests').pluck().get()).toBe(1);
});

test('what falls between two sessions of one run is answered too', async () => {
  const me = stage.chat.person();
  await answer(me.dm(fenced()));
  stage.chat.standIn.gateway.endSession();
  expect(await read(me.dm(fenced(CORRECT)))).toContain('tests pass');
});

test('a channel that could not be read back is read the next time', async () => {
  const { chat } = stage;
  const [early, later] = [chat.person(chat.channel()), chat.person()];
  await answer(later.mention(fenced()));
  await stage.stop();
  const missed = early.mention(fenced());

  const weather = chat.standIn.weather.bind(chat.standIn);
  const outage = vi
    .spyOn(chat.standIn, 'weather')
    .mockImplementation(async (request) => (request.url.includes('after=') ? [503] : weather(request)));
  await stage.start();
  await vi.waitUntil(() => stage.faults.length > 0, { timeout: 30_000 });
  await answer(later.mention(fenced(CORRECT)));
  await stage.stop();
  outage.mockRestore();
  stage.faults.length = 0;

  await stage.start();
  expect(await read(missed)).toContain('✅❌✅');
});
