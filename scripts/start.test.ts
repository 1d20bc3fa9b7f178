// The built program, as `npm start` runs it. The folder is a new one, so a developer's own .env is never read.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { answerTo, isAnswer, until } from '../bot/chat/testing/screen.js';
import { openDiscord } from '../bot/discord/testing/platform.js';
import { openSlack } from '../bot/slack/testing/platform.js';
import { AMPLE_SECONDS } from '../core/testing/course.js';
import { ROOT, rungBin } from './shell.mjs';

const cwd = mkdtempSync(join(tmpdir(), 'rung-start-'));
const env = { PATH: process.env.PATH, RUNG_BUDGET_SECONDS: String(AMPLE_SECONDS), RUNG_WEB_PORT: '0' };
const run = execa({ cwd, extendEnv: false, env, reject: false });
const START = join(ROOT, 'scripts/start.mjs');
const wrong = (path: string) => join(ROOT, 'examples/wrong', path);

// One problem stands for a real course.
const COURSE = ['--data', 'course'];

beforeAll(async () => {
  const problems = ['--problem', 'second-largest', '--no-history'];
  await run({ reject: true })(rungBin(), ['import', join(ROOT, 'examples/course'), ...problems, ...COURSE]);
});

afterAll(() => rmSync(cwd, { recursive: true }));

test('with no token and no terminal, a conversation is played up to a checked step', async () => {
  const { stdout, stderr, exitCode } = await run(process.execPath, [START], { stdin: 'ignore' });
  expect(exitCode, stderr).toBe(0);
  expect(stdout).toMatch(/> try second-largest.*❌.*> more.*line \d.*> more.*> more.*\n {4}- .*\n {4}\+ /s);
  expect(existsSync(join(cwd, 'data/demo/rung.db'))).toBe(true);
  expect(existsSync(join(cwd, 'data/rung.db'))).toBe(false);
});

test('with no course imported, the chat lists the example problems, shows a statement, and takes a file or a paste', async () => {
  const messages = [
    'Problems',
    'show Runner_Up',
    'file receipt missing.py',
    `file second-largest '${wrong('second-largest/one-bug.py')}'`,
    `receipt \`\`\`\n${readFileSync(join(ROOT, 'examples/course/problems/receipt/solution.py'))}\`\`\``,
    'quit',
    'help',
  ];
  const { stdout, stderr, exitCode } = await run(rungBin(), ['chat'], { input: messages.join('\n') });
  expect(exitCode, stderr).toBe(0);
  expect(stdout).toMatch(/second-largest +python +The second largest +one-bug, two-bugs\n/);
  expect(stdout).toContain('second largest distinct value');
  expect(stdout).toContain('missing.py: there is no such file');
  expect(stdout).toContain('❌✅✅✅✅❌❌');
  expect(stdout).toContain('✅'.repeat(6));
  expect(stdout).not.toContain('list the problems');
});

const PROGRAM = `second-largest\n${readFileSync(wrong('second-largest/one-bug.py'))}`;

/** Resolves once it has said where its pages are. */
async function serving(args: string[], settings = {}) {
  const serve = run(process.execPath, [...args, ...COURSE], { env: { ...env, ...settings } });
  onTestFinished(() => void serve.kill('SIGKILL'));
  let printed = '';
  serve.stdout.on('data', (chunk) => {
    printed += chunk;
  });
  const [, url] = await until(() => /pages are at (\S+)\. /.exec(printed));
  return { serve, url, printed };
}

/** Puts both platforms' tokens in .env, as Windows would save it. */
async function bothPlatforms() {
  const chats = [await openDiscord(), await openSlack()];
  const tokens = chats.flatMap(({ serve }) => Object.entries(serve.env));
  writeFileSync(join(cwd, '.env'), tokens.map((pair) => `${pair.join('=')}\r\n`).join(''));
  onTestFinished(async () => {
    rmSync(join(cwd, '.env'));
    await Promise.all(chats.map(({ standIn }) => standIn.close()));
    expect(chats.flatMap(({ standIn }) => standIn.violations)).toEqual([]);
  });
  // A workspace is new in each test, and only the first to be used becomes the course's by itself.
  await run({ reject: true })(rungBin(), ['link', 'slack', chats[1].server.server, ...COURSE]);
  return { chats, start: (settings = {}) => serving([START, ...chats.flatMap(({ serve }) => serve.args)], settings) };
}

test('with tokens in .env one process serves both platforms, reports on itself, and stops cleanly', async () => {
  const { chats, start } = await bothPlatforms();
  const { serve, url, printed } = await start();
  expect(printed).toMatch(/oauth2\/authorize\?client_id=.*Logged in to Slack/s);
  expect(printed).not.toContain('example course');
  for (const student of chats.map((chat) => chat.person())) {
    const tests = await answerTo(student.dm(PROGRAM));
    expect((await answerTo(student.press(tests, 'More help'))).text).toContain('line 8');
  }
  expect(await (await fetch(`${url}/healthz`)).json()).toMatchObject({ ok: true, bots: 2, redis: 'off' });
  expect(await (await fetch(`${url}/metrics`)).text()).toContain('rung_hint_seconds_count 2');
  expect((await run(rungBin(), ['serve', ...COURSE])).stderr).toContain('Another `rung serve` is using');

  serve.kill('SIGTERM');
  const { stderr, exitCode } = await serve;
  expect(exitCode, stderr).toBe(0);
  const log = stderr.split('\n').map((line) => JSON.parse(line));
  expect(log.filter(({ msg }) => msg === 'request')).toHaveLength(4);
  expect(stderr).not.toMatch(/runner_up|xoxb|xapp|stand-in-token|synthetic/);
});

test('after a kill, each acknowledged request is answered once, by direct message if its handle has expired', async () => {
  const { chats, start } = await bothPlatforms();
  const { serve } = await start();
  const students = chats.map((chat) => chat.person());
  // Its tests take seconds, so it is still in hand at the kill.
  const asked = students.map((student) => student.menu(`${PROGRAM}\nimport time\ntime.sleep(60)`));
  await until(() => asked.every(({ acknowledged }) => acknowledged()));
  serve.kill('SIGKILL');
  await serve;
  for (const chat of chats) chat.expireHandles();

  // No fix is expected, and the search for one would use all of its budget.
  const again = await start({ RUNG_BUDGET_SECONDS: '1' });
  await Promise.all(asked.map(answerTo));
  again.serve.kill('SIGTERM');
  await again.serve;
  for (const { seen } of students) {
    expect(seen.filter(isAnswer)).toMatchObject([{ via: 'dm', text: expect.stringContaining('passes 0 of 7') }]);
  }
});

test('serve with no token serves the pages, and says how to get one', async () => {
  const { url, printed } = await serving([rungBin(), 'serve']);
  expect(printed).toContain('No chat token is set');
  expect((await fetch(`${url}/c/default/privacy`)).status).toBe(200);
});
