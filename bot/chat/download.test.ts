import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { isSlacks } from '../slack/api.js';
import { chooseFiles, download } from './download.js';
import { DOWNLOAD_FAILED } from './wording.js';

/** It redirects to whatever follows the `?`, and notes the token of each request. */
async function startHost() {
  const tokens: (string | undefined)[] = [];
  const server = createServer(({ url, headers }, response) => {
    tokens.push(headers.authorization);
    if (url === '/page') response.setHeader('content-type', 'text/html; charset=utf-8');
    const location = url === '/loop' ? url : url.match(/\?(.*)/)?.[1];
    response.writeHead(location ? 302 : 200, location ? { location } : {}).end('print(1)');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, tokens };
}

test("a token follows redirects among its owner's hosts, and ends at the first that leaves them", async () => {
  const [files, store, other] = await Promise.all([startHost(), startHost(), startHost()]);
  const credential = { token: 'secret', isFor: ({ origin }) => origin !== other.origin };
  const route = [files, store, other, files].map(({ origin }) => `${origin}/`).join('?');
  expect(String(await download({ name: '', url: route }, credential))).toBe('print(1)');
  expect(files.tokens).toEqual(['Bearer secret', undefined]);
  expect([store.tokens, other.tokens]).toEqual([['Bearer secret'], [undefined]]);
});

test('redirects that go round in a circle are a failed download', async () => {
  await expect(download({ name: '', url: `${(await startHost()).origin}/loop` })).rejects.toThrow(DOWNLOAD_FAILED);
});

test('a web page is a failed download, unless the upload is one', async () => {
  const url = `${(await startHost()).origin}/page`;
  await expect(download({ name: 'lab1.py', url })).rejects.toThrow(DOWNLOAD_FAILED);
  expect(String(await download({ name: 'handout.html', url }))).toBe('print(1)');
});

test('of several files all but the pictures are read', () => {
  const choose = (...types: string[]) => chooseFiles(types.map((type) => ({ name: 'file', size: 1, url: '', type })));
  expect(choose('image/png', 'text/x-c', 'text/plain')).toMatchObject({
    type: 'text/x-c',
    rest: [{ type: 'text/plain' }],
  });
  expect(choose('image/png', 'image/gif')).toMatchObject({ type: 'image/png' });
});

test.each([
  ['https://files.slack.com/a', true],
  ['https://files-origin.slack.com/a', true],
  ['https://course.enterprise.slack.com/a', true],
  ['http://files.slack.com/a', false],
  ['https://files.slack.com:8443/a', false],
  ['https://files.slack.com.example.org/a', false],
  ['https://files.slack.com@example.org/a', false],
  ['https://notslack.com/a', false],
])("whether %s may see Slack's token: %s", (url, expected) => {
  expect(isSlacks(new URL(url))).toBe(expected);
});
