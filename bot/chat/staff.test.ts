// What staff do in chat, and what students then get.
import { describe, expect, test } from 'vitest';
import { TWO_BUGS } from '../../core/testing/course.js';
import { STAFF_COMMAND_LIST } from './staff-commands.js';
import { labelsOf, until } from './testing/screen.js';
import { fenced, onStage, PLATFORMS, unseen } from './testing/stage.js';

const HOUR = 3_600_000;

describe.each(PLATFORMS)('on %s', (_, open) => {
  const stage = onStage(open);
  const { answer, read } = stage;
  const student = (place = stage.chat.channel()) => stage.chat.person(place);
  const instructor = (place = stage.chat.channel()) => stage.chat.person(place, { admin: true });
  const set = (name, values = {}) => read(instructor().staff(name, values));

  test('every staff command is refused to a student', async () => {
    const me = student();
    const replies = await Promise.all(STAFF_COMMAND_LIST.map(([name]) => read(me.staff(name))));
    expect(replies.filter((reply) => !reply.startsWith('Only course staff'))).toEqual([]);
  });

  test("a TA's role is checked on each action, and each change is logged with its author", async () => {
    const ta = student();
    await set('role', { person: ta.id, role: 'ta' });
    expect(await read(ta.staff('wait', { seconds: '2 min', problem: 'double' }))).toContain('120 s');
    expect(await read(ta.staff('role', { person: ta.id, role: 'instructor' }))).toContain('Only an instructor');
    expect(await set('changes')).toContain(`\`double\`: 120 s, by synthetic (${ta.id})`);
    await set('role', { person: ta.id, role: 'none' });
    expect(await read(ta.staff('rules'))).toContain('Only course staff');
  });

  test("a channel's level holds in its threads, for old buttons and for a reply by direct message", async () => {
    const channel = stage.chat.channel();
    const me = student(stage.chat.thread(channel));
    const tests = await answer(me.mention(fenced()));
    expect(await read(instructor(channel).staff('level', { level: 'tests' }))).toContain('test results only');
    expect(await read(me.press(tests, 'More help'))).toContain('capped here');
    expect(await read(me.dm('more'))).toContain('capped here');
    expect(await read(instructor(channel).staff('why'))).toMatch(/Level `tests`.*Set in channel.*by synthetic/);

    const neighbour = student();
    expect(await read(neighbour.press(await answer(neighbour.mention(fenced())), 'More help'))).toContain('line 4');
    await answer(instructor(channel).staff('level', { level: 'default' }));
    expect(await read(me.press(tests, 'More help'))).toContain('line 4');
  });

  test('direct messages have a level of their own, and so may a problem there', async () => {
    await set('level', { level: 'off', where: 'dm', problem: 'P1' });
    expect(await read(student().dm(fenced()))).toContain('switched off');
    expect(await read(student().dm(fenced('print(int(input()) * 2)', 'double')))).toContain('All 2 tests pass');
    expect(await read(student().mention(fenced()))).toContain('✅❌✅');
    await set('level', { level: 'default', where: 'dm', problem: 'P1' });
  });

  test("a scheduled lock, in the course's zone, beats old buttons and work that is already queued", async () => {
    expect(await set('lock', { when: '2030-01-07 14:00 to 16:00' })).toContain('no time zone yet');
    await set('timezone', { zone: 'berlin' });
    expect(await set('lock', { when: '2030-01-07 14:00 to 16:00' })).toContain('16:00 (Europe/Berlin)');
    const me = student();
    await set('support', { student: me.id, level: 'operation' });
    const before = await answer(me.dm(fenced()));
    const release = stage.holdSearches();
    const queued = me.dm(fenced(unseen()));
    await until(() => queued.shown().length > 0);

    stage.clock += HOUR;
    release();
    const locked = 'I am locked for an exam until Mon 7 Jan 2030, 16:00 (Europe/Berlin).';
    expect(await read(queued)).toBe(locked);
    expect(await read(me.press(before, 'More help'))).toBe(locked);
    expect(await read(me.command('history'))).toBe(locked);
    expect(await set('why')).toContain('Lock');
    stage.clock += 2 * HOUR;
    expect(await read(me.press(before, 'More help'))).toContain('line 4');
  });

  test('a problem is hidden until its release', async () => {
    await set('release', { problem: 'double', when: 'in 1 hour' });
    const me = student();
    expect(await read(me.command('problems'))).not.toContain('double');
    expect(await read(me.command('statement', 'double'))).not.toContain('Print twice');
    expect(await read(me.dm(fenced('print(8)', 'double')))).toContain('not open yet');
    stage.clock += HOUR;
    expect(await read(me.command('statement', 'double'))).toContain('Print twice');
  });

  test('made-up inputs can be turned off for a problem, even once one has been found', async () => {
    const me = student();
    const tests = await answer(me.dm('double\n```\nprint(abs(int(input())) * 2)\n```'));
    expect(await set('inputs', { state: 'off', problem: 'double' })).toContain('Made-up inputs for `double`: `off`');
    expect(await read(me.press(tests, 'More help'))).not.toMatch(/made up|-\d/);
    await set('inputs', { state: 'default', problem: 'double' });
    expect(await read(me.press(tests, 'More help'))).toMatch(/I made up an input: `-[12]`/);
  });

  test('the starting rung, the wait, the budget and the rate limit each take effect', async () => {
    const me = student();
    await set('support', { student: me.id, level: 'location' });
    await Promise.all([set('wait', { seconds: '45' }), set('budget', { share: '0%' }), set('rate', { count: '1' })]);
    const first = await answer(me.dm(fenced()));
    expect(first.text).toContain('Look at line 4');
    const early = await read(me.press(first, 'More help'));
    expect(early).toContain('45 seconds');
    expect(early).not.toContain('Replace');
    stage.clock += 45_000;
    expect(await read(me.press(first, 'More help'))).toMatch(/Replace.*would go over that limit/s);
    expect(await read(me.dm(fenced(TWO_BUGS)))).toContain('which is the limit');
    const values = { wait: 'seconds', budget: 'share', rate: 'count' };
    await Promise.all(Object.entries(values).map(([name, argument]) => set(name, { [argument]: 'default' })));
  });

  test('Ask a TA posts the code, mask and hints to staff, and a claim shows the whole fix to the TA alone', async () => {
    const room = stage.chat.restrict(stage.chat.channel(), 'private');
    const [ta, colleague, me] = [instructor(room), instructor(room), student()];
    expect(await read(me.command('ta'))).toContain('ask a TA directly');
    await answer(ta.staff('calls', { channel: 'here' }));
    const location = await answer(me.press(await answer(me.dm(fenced(TWO_BUGS))), 'More help'));
    expect(await read(student().press(location, 'Ask a TA'))).toContain("someone else's");
    expect(await read(me.press(location, 'Ask a TA'))).toContain('passed your code');
    expect(await read(me.press(location, 'Ask a TA'))).toContain('already have');

    // Slack has no key against a double post, and the bot may not read the channel to look for the first.
    const calls = room.posts.filter(({ buttons }) => buttons.length > 0);
    expect(new Set(calls.map(({ buttons }) => buttons[0].id)).size).toBe(1);
    const [call] = calls;
    expect(call.text).toMatch(new RegExp(`<@${me.id}>.*❌❌❌.*count = 1.*\`tests\`.*\`location\``, 's'));
    const [label] = labelsOf(call);
    expect(await read(me.in(room).press(call, label))).toContain('Only course staff');
    expect(await read(ta.press(call, label))).toMatch(/\+ +count = 0.*\+ +if value > limit.*It is yours/s);
    const claimed = await until(() => calls.find(({ text }) => text.includes('claimed by')));
    expect(await read(colleague.press(claimed, 'See the fix'))).toContain('already claimed');
    expect(JSON.stringify([room.posts, me.seen])).not.toContain('value > limit');
  });

  test('staff read the latest hints, and get a link to the pages', async () => {
    const me = student();
    await answer(me.dm(fenced()));
    expect(await set('log', { student: me.id })).toContain('count-above');
    expect(await set('web')).toMatch(/works once.*http:\/\/127\.0\.0\.1:1\/c\/default\//);
  });
});
