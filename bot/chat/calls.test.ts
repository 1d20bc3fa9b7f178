// Where a student's code may be posted when they ask for a TA.
import { beforeEach, describe, expect, test } from 'vitest';
import { deskAt } from '../../core/testing/tutor.js';
import { setStaffChannel } from '../../core/tutor/staff/people.js';
import { GUILD, TYPES } from '../discord/testing/guild.js';
import { fenced, onStage, PLATFORMS } from './testing/stage.js';

describe.each(PLATFORMS)('on %s', (platform, open) => {
  const stage = onStage(open);
  const { answer, read } = stage;
  const room = (access, type = undefined) => stage.chat.restrict(stage.chat.channel(GUILD, type), access);
  const callsHere = (place) => read(stage.chat.person(place, { admin: true }).staff('calls', { channel: 'here' }));
  const hasCode = ({ posts }) => posts.some(({ text }) => text.includes('count'));
  beforeEach(() => {
    stage.chat.standIn.storm = false;
  });

  async function askTa() {
    const me = stage.chat.person();
    await answer(me.dm(fenced()));
    return read(me.command('ta'));
  }

  test('a place that everyone can read, or that the bot cannot write to, is refused, and the old one stays', async () => {
    const [old, open] = [room('private'), room('public')];
    await callsHere(old);
    expect(await callsHere(open)).toContain('Everyone can read that channel');
    expect(await callsHere(stage.chat.thread(open))).toContain('Everyone can read that channel');
    expect(await callsHere(room('without the bot'))).toMatch(/I cannot post .*\((Missing Access|channel_not_found)\)/);
    expect(await askTa()).toContain('passed your code');
    expect([hasCode(old), open.posts]).toEqual([true, []]);
  });

  test.each([
    ['public', 'Everyone can read'],
    ['without the bot', 'I cannot post'],
  ])('a staff channel that has become %s gets no code, and the student and the log are told', async (access, cause) => {
    const place = room('private');
    await callsHere(place);
    stage.chat.restrict(place, access);
    expect(await askTa()).toContain('ask a TA directly');
    expect(hasCode(place)).toBe(false);
    expect(stage.faults.splice(0)).toMatchObject([{ message: expect.stringContaining(cause) }]);
  });

  if (platform !== 'Discord') return;

  test.each([
    ['a private thread', 'public', TYPES.text, TYPES.privateThread],
    ['a thread of a private channel', 'private', TYPES.text, TYPES.thread],
    ['a post in a private forum', 'private', TYPES.forum, TYPES.thread],
  ])('%s gets the calls, and its parent none', async (_, access, parentType, type) => {
    const parent = room(access, parentType);
    const thread = stage.chat.thread(parent, type);
    expect(await callsHere(thread)).toContain(`<#${thread.own.id}>`);
    expect(await askTa()).toContain('passed your code');
    expect([hasCode(thread), parent.posts]).toEqual([true, []]);
    const call = thread.posts.at(-1);
    const ta = stage.chat.person(thread, { admin: true });
    expect(await read(ta.press(call, call.buttons[0].label))).toContain('It is yours');
  });

  test('a forum that was named on the command line is reported', async () => {
    setStaffChannel(deskAt(stage.tutor), 'discord', room('private', TYPES.forum).channel);
    expect(await askTa()).toContain('ask a TA directly');
    expect(stage.faults.splice(0)).toMatchObject([{ message: expect.stringContaining('takes no messages') }]);
  });
});
