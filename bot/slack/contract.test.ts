// Rung's calls to Slack, against an emulator by other authors that enforces scopes.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { webApi } from '@slack/bolt';
import { createEmulator } from 'emulate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { codeBlock, say } from '../../core/common/reply.js';
import { button } from '../../core/tutor/conversation/wording.js';
import { fetchFile, openApi, openDm, postOnce } from './api.js';
import { SCOPES } from './bot.js';
import { createCourier, showAside } from './courier.js';
import { hintForm } from './form.js';

const ANSWER = {
  reply: [...say('Look at line 3.'), codeBlock('<!channel>')],
  buttons: [button('more', 1)],
  level: 'tests',
};
let emulator: Awaited<ReturnType<typeof createEmulator>>;
let api: ReturnType<typeof openApi>;
let student: string;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

beforeAll(async () => {
  const tokens = [
    { token: 'xoxb-all', user: 'rung', scopes: SCOPES },
    { token: 'xoxb-staff', user: 'rung', scopes: ['channels:manage', 'groups:write'] },
    { token: 'xoxb-few', user: 'rung', scopes: ['chat:write'] },
  ];
  const slack = { users: [{ name: 'rung' }, { name: 'student' }], tokens, strict_scopes: true };
  const port = await freePort();
  emulator = await createEmulator({ service: 'slack', port, baseUrl: `http://127.0.0.1:${port}`, seed: { slack } });
  api = openApi('xoxb-all', `${emulator.url}/api`);
  student = (await api.client.users.list({})).members.find(({ name }) => name === 'student').id;
});
afterAll(() => emulator.close());

test('a preview becomes the answer in one direct message, even across a restart, and its file can be fetched', async () => {
  const courier = createCourier(api, 'T1', (fault) => expect.fail(String(fault)));
  const deliveryOf = (resumed) =>
    courier.deliveryOf({
      id: 1,
      key: 'event',
      revision: 0,
      address: { user: student },
      resumed,
      save() {},
      posted() {},
    });
  await deliveryOf(false).preview(say('Looking for a hint…'));
  await deliveryOf(true).deliver({ ...ANSWER, file: { name: 'reply.txt', text: 'all of it' } });

  const { messages } = await api.client.conversations.history({ channel: await openDm(api, student) });
  expect(messages.filter(({ files }) => !files)).toMatchObject([{ text: 'Look at line 3.' }]);
  const [file] = messages.flatMap(({ files = [] }) => files);
  expect(Buffer.from(await fetchFile(api, { name: file.name, url: file.id })).toString()).toBe('all of it');
});

test('an answer to a message in a thread is posted there', async () => {
  const channel = await openDm(api, student);
  const { ts: thread } = await api.client.chat.postMessage({ channel, text: 'An earlier hint' });
  const { ts } = await postOnce(api, { channel, thread }, ANSWER, 'in-thread', false);
  const { messages } = await api.client.conversations.replies({ channel, ts: thread });
  expect(messages.map((message) => message.ts)).toContain(ts);
});

test('the form, an ephemeral message and the look-up of staff are accepted', async () => {
  const channel = await openDm(api, student);
  const { trigger_id } = await api.client.apiCall('views.generateTriggerId', { user_id: student });
  const view = hintForm('p1', { channel: { id: channel }, responseUrl: emulator.url });
  expect((await api.client.views.open({ trigger_id, view })).view.blocks).toHaveLength(4);
  await expect(showAside(api, student, { channel }, ANSWER)).resolves.toBeUndefined();
  expect((await api.client.users.info({ user: student })).user).toMatchObject({ is_admin: false });
});

test('a call is posted in a private channel, and never in a public one', async () => {
  const staff = new webApi.WebClient('xoxb-staff', { slackApiUrl: `${emulator.url}/api/` });
  const create = async (name, is_private) => (await staff.conversations.create({ name, is_private })).channel.id;
  const [closed, open] = [await create('tas', true), await create('help', false)];
  const { postToStaff, updatePost } = createCourier(api, 'T1', (fault) => expect.fail(String(fault)));
  const message = await postToStaff(closed, ANSWER, 'key');
  await expect(updatePost({ channel: closed, message }, ANSWER)).resolves.toBeUndefined();
  await expect(postToStaff(open, ANSWER, 'key')).rejects.toThrow('Everyone can read');
});

test('the emulator does refuse a call that lacks its scope', async () => {
  await expect(openDm(openApi('xoxb-few', `${emulator.url}/api`), student)).rejects.toThrow('missing_scope');
});
