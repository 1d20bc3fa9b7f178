import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { AMPLE_SECONDS, query } from '../../core/testing/course.js';
import { MAX_CODE_BYTES, openTutor, type Tutor } from '../../core/tutor.js';
import { EXAMPLE_COURSE, storeExamples } from '../examples.js';
import { type DiscordBot, startDiscord } from './bot.js';
import { member, TA_ROLE, textChannel, threadOf } from './testing/guild.js';
import { PATIENCE, person, replyTo } from './testing/person.js';
import { StandIn, TOKEN } from './testing/stand-in.js';
import * as wording from './wording.js';

const PROBLEM = 'second-largest';
const WRONG = readFileSync(join(EXAMPLE_COURSE, `../wrong/${PROBLEM}/one-bug.py`), 'utf8');
const RIGHT = WRONG.replace('value < runner_up', 'value > runner_up');

const data = mkdtempSync(join(tmpdir(), 'rung-discord-'));
const faults: unknown[] = [];
const onFault = (error: unknown) => faults.push(error);
let discord: StandIn;
let tutor: Tutor;
let bot: DiscordBot;

const connect = (to: StandIn, token = TOKEN) =>
  startDiscord({ token, api: to.api, tutor, staffRoles: ['teaching assistant'], onFault });

async function start(): Promise<void> {
  tutor = openTutor({ data, waitSeconds: 0, budgetSeconds: AMPLE_SECONDS, onFault });
  bot = await connect(discord);
}

async function stop(): Promise<void> {
  await bot.stop();
  await tutor.close();
}

const student = (channel = textChannel()) => person(discord, member(), channel);

beforeAll(async () => {
  storeExamples(data);
  discord = await StandIn.start();
  await start();
});

afterEach(() => {
  expect(discord.violations.splice(0)).toEqual([]);
  expect(faults.splice(0)).toEqual([]);
});

afterAll(async () => {
  await stop();
  await discord.close();
  rmSync(data, { recursive: true });
});

describe('a student', () => {
  test('is offered the problems that match what they have typed', async () => {
    expect(await student().suggestions('')).toContainEqual({ name: 'receipt: A shop receipt', value: 'receipt' });
    expect(await student().suggestions('LARG')).toEqual([{ name: `${PROBLEM}: The second largest`, value: PROBLEM }]);
  });

  test('sees the mask first, then climbs the whole ladder in private', async () => {
    const asker = student();
    const exchange = await asker.submit(PROBLEM, { code: WRONG });
    const tests = await replyTo(exchange);
    expect(exchange.shown[0]?.content).toContain('❌✅✅✅✅❌❌');
    expect(exchange.shown[0]?.content).toContain(wording.SEARCHING);
    expect(tests.content).toContain('second_largest([4, 9, 7])');

    const location = await asker.more(tests);
    expect(location.content).toContain('line 8');
    const operation = await asker.more(location);
    expect(operation.content).toMatch(/replace/i);
    expect(location.content + operation.content).not.toContain('```diff');
    const code = await asker.more(operation);
    expect(code.content).toMatch(/```diff\n.*\n-.*value < runner_up:\n\+.*value >=? runner_up:/);
    expect(code.button).toBeUndefined();
  });

  test('can upload a file as Windows saves it', async () => {
    const file = discord.upload(Buffer.from(`\ufeff${RIGHT.replaceAll('\n', '\r\n')}`));
    const reply = await student().hint(PROBLEM, { file });
    expect(reply.content).toContain('✅'.repeat(7));
    expect(reply.button).toBeUndefined();
  });

  test("sees their program's output as text", async () => {
    const solution = readFileSync(join(EXAMPLE_COURSE, 'problems/receipt/solution.py'), 'utf8');
    const { content } = await student().hint('receipt', { code: `print("\`\`\` @everyone")\n${solution}` });
    const outsideCode = content.replace(/```.*?```|``.*?``|`.*?`/gs, '');
    expect(content).toContain('`\u200b`\u200b` @everyone');
    expect(outsideCode).not.toContain('@everyone');
  });

  test("cannot use another student's button", async () => {
    const owner = student();
    const tests = await owner.hint(PROBLEM, { code: WRONG });
    const refused = await student().more(tests);
    expect(refused.content).not.toMatch(/line 8|✅/);
    expect(refused.button).toBeUndefined();
    expect((await owner.more(tests)).content).toContain('Look at line 8');
  });

  test('climbs once when Discord repeats a click', async () => {
    const asker = student();
    const click = asker.click((await asker.hint(PROBLEM, { code: WRONG })).button);
    discord.send(click.event);
    const operation = await asker.more(await replyTo(click));
    expect(operation.content).toMatch(/replace/i);
    expect(operation.content).not.toContain('```diff');
    expect(click.shown).toHaveLength(1);
  });

  test('spends nothing on a hint that Discord would not take', async () => {
    const asker = student();
    const tests = await asker.hint(PROBLEM, { code: WRONG });
    asker.click(tests.button).expired = true;
    // The hint fails, and then so does the apology.
    await vi.waitUntil(() => faults.length === 2, PATIENCE);
    expect(faults.splice(0)).toMatchObject([{ code: 50027 }, { code: 50027 }]);
    expect((await asker.more(tests)).content).toContain('Look at line 8');
  });

  test('has nothing logged as delivered when Discord takes not even the mask', async () => {
    const who = member();
    (await person(discord, who, textChannel()).submit(PROBLEM, { code: WRONG })).expired = true;
    // The mask, the hint and the apology.
    await vi.waitUntil(() => faults.length === 3, PATIENCE);
    faults.length = 0;
    const logged = `SELECT text FROM hints JOIN students s ON s.id = student_id WHERE name = '${who.user.id}'`;
    expect(query(data, logged)).toEqual([]);
  });
});

describe('bad input is named, and offers no more help', () => {
  const binary = Uint8Array.of(0x50, 0x4b, 3, 4, 0, 0, 0xff);
  const huge = Buffer.alloc(MAX_CODE_BYTES * 2, 'x = 1\n');

  test.each([
    ['an unknown problem', 'secnd-largest', () => ({ code: WRONG }), /second-largest/],
    ['no code', PROBLEM, () => ({}), /code/],
    ['a paste that the box cut off', PROBLEM, () => ({ code: WRONG.padEnd(4000, '#') }), /upload it as a file/],
    ['a binary file', PROBLEM, () => ({ file: discord.upload(binary) }), /text/],
    ['a file larger than it says', PROBLEM, () => ({ file: discord.upload(huge, 10) }), /64/],
    ['a file that has expired', PROBLEM, () => ({ file: discord.upload(null) }), /upload it again/],
  ])('%s', async (_, problem, entry, cause) => {
    const reply = await student().hint(problem, entry());
    expect(reply.content).toMatch(cause);
    expect(reply.button).toBeUndefined();
  });

  test('a file that says it is too large, which is not fetched', async () => {
    const file = discord.upload(huge);
    expect((await student().hint(PROBLEM, { file })).content).toContain('128 KB');
    expect(discord.downloads).not.toContain(new URL(file.url).pathname);
  });

  test('a button that Rung does not know', async () => {
    expect((await student().more({ button: 'more:nonsense' })).content).toBe(wording.OUTDATED);
  });
});

test('code sent for a mistyped problem need not be pasted again', async () => {
  const asker = student();
  await asker.hint('secnd-largest', { code: WRONG });
  expect((await asker.hint(PROBLEM, {})).content).toContain('❌✅✅✅✅❌❌');
});

test("a sandbox's fault is logged and apologised for, and never shown as the student's", async () => {
  // The one real fault that leaves the host alone: a stored problem whose language has no sandbox.
  query(
    data,
    `INSERT INTO problems (course_id, key, listing, source_hash, content_hash, definition)
    SELECT course_id, 'broken', json_set(listing, '$.id', 'broken'), '', 'broken', json_set(definition, '$.language', 'none')
    FROM problems WHERE key = 'receipt'`,
  );
  const { content } = await student().hint('broken', { code: 'print(1)' });
  expect(content).toContain('not a mistake in your code');
  expect(content).not.toMatch(/❌|sandbox/);
  expect(faults.splice(0)).toMatchObject([{ name: 'SandboxError' }]);
});

describe("a channel's level", () => {
  test('holds in its threads and for buttons already shown, but not in its neighbours', async () => {
    const channel = textChannel();
    const asker = student(threadOf(channel));
    const tests = await asker.hint(PROBLEM, { code: WRONG });
    const ta = person(discord, member({ roles: [TA_ROLE.id] }), channel);
    expect((await ta.setLevel({ level: 'tests' })).content).toContain('tests');
    expect((await asker.more(tests)).content).not.toContain('line 8');

    const neighbour = student();
    expect((await neighbour.more(await neighbour.hint(PROBLEM, { code: WRONG }))).content).toContain('line 8');

    await ta.setLevel({ level: 'default' });
    expect((await asker.more(tests)).content).toContain('Look at line 8');
  });

  test("can be set for one problem, from a thread, by a server's manager", async () => {
    const channel = textChannel();
    await person(discord, member({ manager: true }), threadOf(channel)).setLevel({ level: 'off', problem: 'receipt' });
    expect((await student(channel).hint('receipt', { code: 'print(1)' })).content).not.toContain('❌');
    expect((await student(channel).hint(PROBLEM, { code: WRONG })).content).toContain('❌');
  });

  test('cannot be set by a student', async () => {
    const asker = student();
    expect((await asker.setLevel({ level: 'off' })).content).toBe(wording.STAFF_ONLY);
    expect((await asker.hint(PROBLEM, { code: WRONG })).content).toContain('❌');
  });
});

describe('the bot', () => {
  async function anotherDiscord(): Promise<StandIn> {
    const other = await StandIn.start();
    onTestFinished(() => other.close());
    return other;
  }

  test('asks for the Guilds intent alone', () => {
    expect(discord.logins[0]).toBe(1);
  });

  test('answers the request in hand before it stops, and its buttons work after a restart', async () => {
    const asker = student();
    const exchange = await asker.submit(PROBLEM, { code: `${WRONG}# not seen before\n` });
    await vi.waitUntil(() => exchange.callback, PATIENCE);
    await stop();
    expect(exchange.shown.at(-1)?.components).toHaveLength(1);
    await start();
    expect((await asker.more(await replyTo(exchange))).content).toContain('Look at line 8');
  });

  test('names a wrong token, and does not try to log in with it', async () => {
    const other = await anotherDiscord();
    await expect(connect(other, 'wrong')).rejects.toThrow('Discord refused DISCORD_TOKEN');
    expect(other.logins).toEqual([]);
  });

  test('names an interactions endpoint, which would take all its commands', async () => {
    const other = await anotherDiscord();
    other.application.interactions_endpoint_url = other.api;
    await expect(connect(other)).rejects.toThrow('Interactions Endpoint URL');
  });

  test('reports a token that is reset while it runs', async () => {
    const other = await anotherDiscord();
    const second = await connect(other);
    other.disconnect(4004);
    expect((await second.lost).message).toContain('Discord refused DISCORD_TOKEN');
    await second.stop();
  });
});
