// The built program, as `npm start` runs it. The folder is a new one, so a developer's own .env is never read.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { member, textChannel } from '../bot/discord/testing/guild.js';
import { PATIENCE, person } from '../bot/discord/testing/person.js';
import { StandIn, TOKEN } from '../bot/discord/testing/stand-in.js';
import { AMPLE_SECONDS } from '../core/testing/course.js';
import { ROOT, rungBin } from './shell.mjs';

const cwd = mkdtempSync(join(tmpdir(), 'rung-start-'));
const env = { PATH: process.env.PATH, RUNG_BUDGET_SECONDS: String(AMPLE_SECONDS) };
const run = execa({ cwd, extendEnv: false, env, reject: false });
const START = join(ROOT, 'scripts/start.mjs');
const wrong = (path: string) => join(ROOT, 'examples/wrong', path);

// One problem stands for a real course.
const COURSE = ['--data', 'course'];

beforeAll(async () => {
  const problems = ['--problem', 'second-largest'];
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
  expect(stdout).toContain('could not read that file');
  expect(stdout).toContain('❌✅✅✅✅❌❌');
  expect(stdout).toContain('✅'.repeat(6));
  expect(stdout).not.toContain('list the problems');
});

test('with a token in .env the bot gives hints, and stops cleanly on a signal', async () => {
  const discord = await StandIn.start();
  writeFileSync(join(cwd, '.env'), `DISCORD_TOKEN=${TOKEN}\r\n`);
  const serve = run(process.execPath, [START, '--discord-api', discord.api, ...COURSE]);
  onTestFinished(async () => {
    serve.kill('SIGKILL');
    rmSync(join(cwd, '.env'));
    await discord.close();
  });
  let printed = '';
  serve.stdout.on('data', (chunk) => {
    printed += chunk;
  });
  await vi.waitUntil(() => printed.includes('/oauth2/authorize?client_id='), PATIENCE);

  const student = person(discord, member(), textChannel());
  const tests = await student.hint('second-largest', {
    file: discord.upload(readFileSync(wrong('second-largest/one-bug.py'))),
  });
  expect((await student.more(tests)).content).toContain('line 8');
  serve.kill('SIGTERM');

  const { stderr, exitCode } = await serve;
  expect(exitCode, stderr).toBe(0);
  expect(stderr).not.toContain('example course');
  expect(discord.violations).toEqual([]);
});

test('serve with no token says how to get one', async () => {
  const discord = await StandIn.start();
  onTestFinished(() => discord.close());
  const { stderr, exitCode } = await run(rungBin(), ['serve', '--discord-api', discord.api]);
  expect(exitCode).toBe(1);
  expect(stderr).toContain('no DISCORD_TOKEN');
});
