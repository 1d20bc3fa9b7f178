// What only Discord has. The scenarios that both platforms share are in bot/chat.
import { describe, expect, onTestFinished, test } from 'vitest';
import { selectChannelNames } from '../../core/store/channels.js';
import { openStore } from '../../core/store/store.js';
import { CORRECT, importFiles, UNVARIED_COURSE } from '../../core/testing/course.js';
import { deskAt } from '../../core/testing/tutor.js';
import { linkServer } from '../../core/tutor/staff/servers.js';
import { until } from '../chat/testing/screen.js';
import { fenced, onStage } from '../chat/testing/stage.js';
import { OUTDATED } from '../chat/wording.js';
import { startDiscord } from './bot.js';
import { OTHER_GUILD, TA_ROLE } from './testing/guild.js';
import { openDiscord } from './testing/platform.js';
import { StandIn, TOKEN } from './testing/stand-in.js';
import { ROLE_MENTIONED } from './wording.js';

const stage = onStage(openDiscord);
const { answer, read } = stage;

test('a student is offered the problems that match what they have typed', async () => {
  expect(await stage.chat.person().suggestions('')).toEqual(['count-above', 'double']);
  expect(await stage.chat.person().suggestions('TWICE')).toEqual(['double']);
});

test('a role that the operator named makes a TA, who can use /hint-level, even from a thread', async () => {
  const channel = stage.chat.channel();
  expect(await read(stage.chat.person(channel).level({ level: 'off' }))).toContain('Only course staff');
  await answer(stage.chat.person(stage.chat.thread(channel), { roles: [TA_ROLE.id] }).level({ level: 'off' }));
  expect(await read(stage.chat.person(channel).mention(fenced()))).toContain('switched off');
  expect(selectChannelNames(stage.tutor.store()).get(channel.channel)).toBe('help');
});

test('a button that Rung does not know is named as outdated', async () => {
  const message = { id: '1', via: 'aside', buttons: [{ label: 'Old', id: 'more:nonsense' }] };
  expect(await read(stage.chat.person().press(message, 'Old'))).toBe(OUTDATED);
});

test('a request whose acknowledgement came too late is answered by direct message', async () => {
  const { standIn } = stage.chat;
  const inTime = standIn.ackMs;
  standIn.ackMs = -1;
  const reply = await answer(stage.chat.person().menu(fenced()));
  standIn.ackMs = inTime;
  expect(reply).toMatchObject({ via: 'dm', text: expect.stringContaining('✅❌✅') });
  expect(standIn.violations.splice(0)).toContain('acknowledged late');
  expect(stage.faults.splice(0)).toMatchObject([{ code: 10062 }]);
});

test("a mention of the bot's role, whose text Discord withholds, is told what to do instead", async () => {
  const channel = stage.chat.channel();
  const me = stage.chat.person(channel);
  me.mentionRole(fenced());
  expect((await until(() => channel.posts[0])).text).toBe(ROLE_MENTIONED);
  expect(me.seen).toEqual([]);
});

test('a command in a direct message is acknowledged while its sender is still being looked up', async () => {
  const me = stage.chat.person().inDm();
  const release = stage.chat.standIn.hold(/members/);
  const asking = me.command('problems');
  expect(await me.suggestions('')).toEqual([]);
  await until(asking.acknowledged);
  release();
  expect(await read(asking)).toContain('count-above');
});

test('while Discord blocks new direct messages, known ones go on, and a mention gets a button', async () => {
  const channel = stage.chat.channel();
  const [known, writer, fresh] = [stage.chat.person(), stage.chat.person(), stage.chat.person(channel)];
  await answer(known.mention(fenced()));
  stage.chat.standIn.blocksNewDms = true;
  expect(await read(known.mention(fenced(CORRECT)))).toContain('tests pass');
  expect(await read(writer.dm(fenced()))).toContain('✅❌✅');
  fresh.mention(fenced());
  const note = await until(() => channel.posts[0]);
  await stage.idle();
  expect(await read(fresh.press(note, 'Show my answer'))).toContain('✅❌✅');
  stage.chat.standIn.blocksNewDms = false;
});

describe('at the start', () => {
  async function anotherDiscord() {
    const other = await new StandIn().listen();
    onTestFinished(() => other.close());
    return other;
  }
  const connect = ({ api }, token = TOKEN) => startDiscord({ token, api, tutor: stage.tutor, staffRoles: [] });

  test('no privileged intent is asked for', () => {
    expect(stage.chat.standIn.gateway.logins).toEqual([4609]);
  });

  test('a wrong token is named, and no login is tried with it', async () => {
    const other = await anotherDiscord();
    await expect(connect(other, 'wrong')).rejects.toThrow('Discord refused DISCORD_TOKEN');
    expect(other.gateway.logins).toEqual([]);
  });

  test('an interactions endpoint is named, since it would take all the commands', async () => {
    const other = await anotherDiscord();
    other.application.interactions_endpoint_url = other.api;
    await expect(connect(other)).rejects.toThrow('Interactions Endpoint URL');
  });

  test('a token that is reset later is reported', async () => {
    const other = await anotherDiscord();
    const second = await connect(other);
    other.gateway.disconnect(4004);
    expect((await second.lost).message).toContain('Discord refused DISCORD_TOKEN');
    await second.stop();
  });
});

test('a second server gets nothing until it is linked, and then nothing crosses between the courses', async () => {
  const [here, there] = [stage.chat.channel(), stage.chat.channel(OTHER_GUILD)];
  const stranger = stage.chat.person(there, { admin: true });
  expect(await read(stranger.staff('log'))).toContain(`rung link discord ${OTHER_GUILD}`);

  const onlyDouble = { problems: ['double'], history: false };
  const store = openStore(stage.data, 'maths', { create: true });
  onTestFinished(() => void store.db.close());
  await importFiles(stage.data, UNVARIED_COURSE, onlyDouble, 'maths');
  linkServer({ ...deskAt(stage.tutor), store }, { platform: 'discord', server: OTHER_GUILD });

  const me = stage.chat.person(here);
  const tests = await answer(me.form('p1', { code: CORRECT.replace('>', '>=') }));
  await answer(stranger.staff('level', { level: 'off', where: 'course' }));
  expect(await read(stranger.staff('log'))).not.toContain('count-above');
  expect(await read(me.in(there).command('problems'))).not.toContain('count-above');
  expect(await read(me.in(there).press(tests, 'More help'))).not.toContain('line 4');
  expect(await read(me.press(tests, 'More help'))).toContain('line 4');

  const both = stage.chat.person(here).in(there);
  both.dm('problems');
  expect((await until(() => both.seen[0])).text).toContain('several of my courses');
  expect(await read(both.dm(`maths ${fenced('print(8)', 'double')}`))).toContain('switched off');
  expect(await read(both.dm(`Default: ${fenced()}`))).toContain('✅❌✅');
});
