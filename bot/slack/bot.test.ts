// What only Slack has. The scenarios that both platforms share are in bot/chat.
import { readFileSync } from 'node:fs';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../core/store/store.js';
import { importFiles, UNVARIED_COURSE } from '../../core/testing/course.js';
import { deskAt } from '../../core/testing/tutor.js';
import { linkServer } from '../../core/tutor/staff/servers.js';
import { answerTo, until } from '../chat/testing/screen.js';
import { fenced, onStage } from '../chat/testing/stage.js';
import { SCOPES, startSlack } from './bot.js';
import { COMMANDS, HINT_SHORTCUT } from './route.js';
import { openSlack } from './testing/platform.js';

const stage = onStage(openSlack);
const { answer, read } = stage;

async function anotherWorkspace() {
  const other = await openSlack();
  onTestFinished(() => other.standIn.close());
  return other;
}

test('the manifest asks for what the bot uses, and no more', () => {
  const manifest = JSON.parse(readFileSync(new URL('../../docs/slack-manifest.json', import.meta.url), 'utf8'));
  expect(manifest.oauth_config.scopes.bot).toEqual(SCOPES);
  expect(manifest.features.slash_commands.map(({ command }) => command)).toEqual(Object.keys(COMMANDS));
  expect(manifest.features.shortcuts).toMatchObject([{ callback_id: HINT_SHORTCUT }]);
});

test('code typed straight after /hint is a private request', async () => {
  const reply = await answer(stage.chat.person().type(`/hint ${fenced()}`));
  expect(reply).toMatchObject({ via: 'dm', text: expect.stringContaining('✅❌✅') });
  expect(reply.text).not.toContain('classmates');
});

test('a staff command with a word missing says what it takes', async () => {
  const admin = stage.chat.person(undefined, { admin: true });
  expect(await read(admin.type('/rung-staff release double'))).toContain(
    'Write it as: /rung-staff release PROBLEM WHEN',
  );
  expect(await read(admin.type('/rung-staff'))).toContain('Lock Rung for an exam');
});

test('the token is not sent for a file that is kept elsewhere', async () => {
  const asking = stage.chat.person().dm('p1', { bytes: Buffer.from('print(1)') });
  [...stage.chat.standIn.files.values()].at(-1).is_external = true;
  expect(await read(asking)).toContain('kept outside Slack');
});

test("a mention in a group's direct message has the level of direct messages", async () => {
  const admin = stage.chat.person(undefined, { admin: true });
  await answer(admin.staff('level', { level: 'off', where: 'dm' }));
  expect(await read(stage.chat.person(stage.chat.group()).mention(fenced()))).toContain('switched off');
  expect(await read(stage.chat.person().mention(fenced()))).toContain('✅❌✅');
  await answer(admin.staff('level', { level: 'default', where: 'dm' }));
});

test("on Enterprise Grid this workspace's admins are instructors, and those of others are not", async () => {
  const { team } = stage.chat.standIn;
  const rules = (admin, teams) => {
    const info = { team_id: 'T0ELSEWHERE', enterprise_user: { teams } };
    return read(stage.chat.person(undefined, { admin, info }).staff('rules'));
  };
  expect(await rules(true, ['T0ELSEWHERE', team])).not.toContain('Only course staff');
  expect(await rules(true, ['T0ELSEWHERE'])).toContain('Only course staff');
  expect(await rules(false, [team])).toContain('Only course staff');
});

describe('rate limits', () => {
  const count = (method) => stage.chat.standIn.calls.filter((call) => call.endsWith(method)).length;
  beforeEach(() => {
    stage.chat.standIn.storm = false;
  });

  test('a limit on one method holds up no form, and is waited out', async () => {
    const before = count('conversations.open');
    stage.chat.standIn.limit('/api/conversations.open', 5);
    const [waiting, other] = [stage.chat.person().menu(fenced()), stage.chat.person()];
    await until(() => count('conversations.open') > before);
    expect((await answerTo(other.form('', {}))).via).toBe('aside');
    expect(await read(waiting)).toContain('✅❌✅');
    expect(count('conversations.open')).toBeLessThanOrEqual(before + 2);
  });

  test('a direct message is opened once for a student, and never for one who wrote there first', async () => {
    const before = count('conversations.open');
    const [first, second] = [stage.chat.person(), stage.chat.person()];
    for (const ask of [first.mention, first.menu, second.dm, second.mention]) await answer(ask(fenced()));
    expect(count('conversations.open')).toBe(before + 1);
  });

  test('a student is told at once if the form itself is limited', async () => {
    stage.chat.standIn.limit('/api/views.open', 30);
    expect(await read(stage.chat.person().type('/hint p1'))).toContain('too busy to open the form');
    stage.chat.standIn.limit('/api/views.open', 0);
  });
});

describe('at the start', () => {
  test.each([
    ['the tokens swapped', ({ bot, app }) => ({ bot: app, app: bot }), /SLACK_BOT_TOKEN must be.*xoxb-/],
    ['a wrong bot token', ({ app }) => ({ bot: 'xoxb-wrong', app }), /invalid_auth.*SLACK_BOT_TOKEN/],
    ['a wrong app token', ({ bot }) => ({ bot, app: 'xapp-wrong' }), /invalid_auth.*SLACK_APP_TOKEN/],
  ])('%s is named', async (_, change, cause) => {
    const { tokens, api } = (await anotherWorkspace()).standIn;
    const { bot: botToken, app: appToken } = change(tokens);
    await expect(startSlack({ tutor: stage.tutor, botToken, appToken, api })).rejects.toThrow(cause);
  });

  test('a missing scope is named', async () => {
    const other = await anotherWorkspace();
    other.standIn.scopes = SCOPES.filter((scope) => scope !== 'files:read');
    await expect(other.startBot({ tutor: stage.tutor })).rejects.toThrow('lacks the scope files:read');
  });
});

test('a second workspace gets nothing until it is linked, and then nothing crosses between the courses', async () => {
  const other = await anotherWorkspace();
  const bot = await other.startBot({ tutor: stage.tutor });
  const stranger = other.person(undefined, { admin: true });
  expect(await read(stranger.staff('log'))).toContain(`rung link slack ${other.server.server}`);

  const store = openStore(stage.data, 'maths', { create: true });
  await importFiles(stage.data, UNVARIED_COURSE, { problems: ['double'], history: false }, 'maths');
  linkServer({ ...deskAt(stage.tutor), store }, other.server);
  store.db.close();

  const me = stage.chat.person();
  const tests = await answer(me.dm(fenced()));
  await answer(stranger.staff('level', { level: 'off', where: 'course' }));
  expect(await read(stranger.staff('log'))).not.toContain('count-above');
  expect(await read(stranger.press(tests, 'More help'))).not.toContain('line 4');
  expect(await read(me.press(tests, 'More help'))).toContain('line 4');
  await bot.stop();
});
