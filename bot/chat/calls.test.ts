// Calls for a TA: where a student's code may be posted, and how the staff's answer gets back to them.
import { beforeEach, describe, expect, test } from 'vitest';
import { say } from '../../core/common/reply.js';
import { updateTried } from '../../core/store/staff-messages.js';
import { deskAt } from '../../core/testing/tutor.js';
import { answerCall, moveCall } from '../../core/tutor/calls/claim.js';
import { runStaffCommand } from '../../core/tutor/staff/commands.js';
import { setStaffChannel } from '../../core/tutor/staff/people.js';
import { GUILD, TYPES } from '../discord/testing/guild.js';
import { labelsOf, until } from './testing/screen.js';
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

  /** A student's call, in a staff channel of its own with two TAs. */
  async function called() {
    const place = room('private');
    await callsHere(place);
    const [ta, colleague, me] = [stage.chat.person(place), stage.chat.person(place), stage.chat.person()];
    const staff = (name, values) => runStaffCommand(deskAt(stage.tutor), name, values);
    for (const { id } of [ta, colleague]) staff('role', { person: id, role: 'ta' });
    await answer(me.dm(fenced()));
    await answer(me.dm('ta: why is <it> off by one?'));
    const post = place.posts.at(-1);
    stage.clock += 60_000;
    return { place, ta, colleague, me, post, staff, id: Number(post.buttons[0].id.split(':')[2]) };
  }
  const fromStaff = ({ seen }) => seen.filter(({ text }) => text.includes('from the course staff'));
  const shows = (post, words) => until(() => post.text.includes(words));
  const states = () =>
    stage.tutor.installation.db.prepare('SELECT state FROM staff_messages ORDER BY id').pluck().all();

  test('a TA claims a call, answers it privately and marks it done, and the student calls again', async () => {
    const { place, ta, me, post } = await called();
    expect(post.text).toMatch(/why is <it> off by one\?.*waiting/s);
    stage.chat.standIn.storm = true;
    const claimed = await answer(ta.press(post, 'Claim, and see the fix'));
    expect(claimed.text).toMatch(
      /`location`.*trace.*Line 4.*value > limit.*calls\/\d+.*notes\/new\?submission=\d+.*It is yours/s,
    );
    const send = await ta.open(claimed, 'Answer');
    const sent = await answer(send('@everyone <!channel> *Look* at `count`:\n```python\nif a:\n    b = 0\n```'));
    const got = await until(() => fromStaff(me)[0]);
    expect(got.via).toBe('dm');
    expect(got.text).toMatch(/@everyone <!channel> \*Look\* at `count`:\n```\w*\nif a:\n {4}b = 0\n```/);
    expect(await read(ta.press(sent, 'Mark done'))).toContain('done by');
    await shows(post, 'done by');
    expect([fromStaff(me).length, JSON.stringify(place.posts).includes('Look* at')]).toEqual([1, false]);

    stage.chat.standIn.storm = false;
    stage.clock += 60_000;
    expect(await read(me.reply(got, 'thanks!'))).toContain('You are welcome');
    expect(await read((await me.open(got, 'Reply to the staff'))('Thanks. why zero?'))).toContain('passed your code');
    const again = place.posts.at(-1);
    expect(again.text).toMatch(/wrote to them.*Look\* at.*why zero\?.*waiting/s);
    expect(await read(me.reply(got, 'and what about the limit'))).toContain('added what you wrote');
    expect(await read(me.reply(got, 'help please'))).toContain('added what you wrote');
    expect(await read(me.reply(got, 'Like this?\n```\ncount = 0\n```'))).toMatch(/added what you wrote.*not run/s);
    await Promise.all([shows(again, 'count = 0'), shows(post, 'called again')]);
    expect(JSON.stringify(me.seen)).not.toContain('value > limit');
  });

  test("a colleague's call is taken over before it is answered, and a role is checked on each click and form", async () => {
    const { place, ta, colleague, me, post, staff } = await called();
    const send = await ta.open(await answer(ta.press(post, 'Claim, and see the fix')), 'Answer');
    await shows(post, 'claimed by');
    for (const label of labelsOf(post))
      expect(await read(me.in(place).press(post, label))).toContain('Only course staff');
    for (const label of ['Answer', 'Mark done', 'Give back'])
      expect(await read(colleague.press(post, label))).toContain('Take it over first');
    const taken = await answer(colleague.press(post, 'Take over'));
    expect(await read(send('Too late'))).toMatch(/Take it over first.*not sent.*Too late/s);
    const sendNext = await colleague.open(taken, 'Answer');
    expect(await read(colleague.press(taken, 'Give back'))).toContain('waiting');
    staff('role', { person: colleague.id, role: 'none' });
    expect(await read(sendNext('No longer a TA'))).toMatch(/Only course staff.*No longer a TA/s);
    await shows(post, 'waiting');
    expect([labelsOf(post), fromStaff(me)]).toEqual([['Claim, and see the fix'], []]);
  });

  test('with direct messages closed, an answer from the web comes with the next private reply, once', async () => {
    const { me, post, id } = await called();
    me.dmsClosed = true;
    answerCall(deskAt(stage.tutor), id, 'Start from nothing.');
    moveCall(deskAt(stage.tutor), id, 'done');
    await Promise.all([until(() => states().at(-1) === 'deferred'), shows(post, 'done by')]);
    expect(await read(me.command('budget'))).toMatch(
      /course staff.*Start from nothing.*ta: your question.*Left to show/s,
    );
    expect(await read(me.command('budget'))).not.toContain('Start from nothing');
    expect(states().at(-1)).toBe('delivered');
  });

  test('a message that got through just before a crash is not sent again, and a later one that reads the same is sent', async () => {
    const { me, id } = await called();
    const { id: messageId } = answerCall(deskAt(stage.tutor), id, 'Only once.');
    await until(() => states().at(-1) === 'delivered');
    stage.tutor.installation.db.prepare("UPDATE staff_messages SET state = 'waiting' WHERE id = ?").run(messageId);
    stage.chat.standIn.nonces?.clear();
    await stage.stop();
    stage.clock += 3_600_000;
    await stage.start();
    await until(() => states().at(-1) === 'delivered');
    expect(fromStaff(me)).toHaveLength(1);

    const same = answerCall(deskAt(stage.tutor), id, 'Only once.');
    updateTried(stage.tutor.store(), same.id, 0);
    await until(() => states().at(-1) === 'delivered');
    expect(fromStaff(me)).toHaveLength(2);
  });

  test('an announcement goes to the staff channel, and to none that has become public', async () => {
    const place = room('private');
    await callsHere(place);
    const announce = (key) => stage.tutor.queue.announce(stage.tutor.store(), { reply: say(key), buttons: [] }, key);
    expect(await announce('Tonight')).toBe(1);
    stage.chat.restrict(place, 'public');
    await answer(stage.chat.person().command('help'));
    expect([await announce('Tomorrow'), place.posts.at(-1).text]).toEqual([0, 'Tonight']);
    expect(stage.faults.splice(0)).toHaveLength(1);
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
