// What staff read in chat of the class: the command, the alert and the digest.
import { describe, expect, test, vi } from 'vitest';
import { requireStored } from '../../core/course/problems.js';
import { readNote } from '../../core/hints/notes/note.js';
import { DAY_MS, HOUR_MS } from '../../core/hints/rules/time.js';
import { CLASS_PERIODS } from '../../core/reports/class/query.js';
import { addSubmission } from '../../core/testing/log.js';
import { deskAt } from '../../core/testing/tutor.js';
import { saveNote } from '../../core/tutor/notes/desk.js';
import { createAnnouncer } from './announcer.js';
import { STAFF_COMMAND_LIST, STAFF_COMMANDS } from './staff-commands.js';
import type { Place } from './testing/platform.js';
import { fenced, onStage, PLATFORMS } from './testing/stage.js';

const MINUTE_MS = 60_000;

test("the staff's commands are within Discord's 25, and offer every period", () => {
  expect(STAFF_COMMAND_LIST.length).toBeLessThanOrEqual(25);
  expect(STAFF_COMMANDS.mistakes.arguments[0].choices).toEqual(Object.keys(CLASS_PERIODS));
});

describe.each(PLATFORMS)('on %s', (_, open) => {
  const stage = onStage(open);
  const { answer, read } = stage;
  let room: Place;
  const staff = (name, values?) => read(stage.chat.person(room, { admin: true }).staff(name, values));
  const stored = () => requireStored(stage.tutor.store(), 'p1');
  /** What is posted by one look. Each has a new announcer, as after a restart. */
  async function look(announcer = createAnnouncer(stage.context)) {
    const before = room.posts.length;
    await announcer();
    // In the storm Slack may fail just as it takes a post, which then appears twice.
    return room.posts.slice(before).filter(({ text }, at, posts) => text !== posts[at - 1]?.text);
  }
  function crowd(mistake, students = 3, rest = {}) {
    for (let i = 0; i < students; i++) {
      const sent = { student: `${mistake}-${i}`, problemId: stored().problemId, at: stage.clock, mask: '100' };
      addSubmission(stage.tutor.store(), { ...sent, levels: [], outcome: 'fix', mistake, ...rest });
    }
  }

  test('both are off at first, and turning one on with no staff channel says how to set one', async () => {
    room = stage.chat.restrict(stage.chat.channel(), 'private');
    expect(await staff('rules')).not.toMatch(/digest|Alert/);
    expect(await staff('alert', { students: 'on' })).toMatch(/5 students within an hour.*rung-staff calls here/);
    expect(await staff('digest', { time: '6pm' })).toMatch(/7 Jan 2030, 18:00 \(UTC\).*rung-staff calls here/);
    expect(await staff('digest', { time: 'teatime' })).toContain('Write it as 18:00 or 6pm');
    expect(await staff('alert', { students: '1' })).toContain('from 2 to');
    await staff('calls', { channel: 'here' });
    expect(await staff('alert', { students: '3' })).not.toContain('calls here');
    expect(await staff('changes')).toMatch(/Alert on a spike: 3 students.*Daily digest: at 18:00/s);

    const run = vi.spyOn(stage.context.reports, 'run');
    expect(await look()).toEqual([]);
    expect(run).not.toHaveBeenCalled();
    run.mockRestore();
  });

  test('three students make one mistake, a TA is alerted and writes a note, and the fourth gets it', async () => {
    const students = [1, 2, 3].map(() => stage.chat.person());
    const replies = [];
    for (const student of students) {
      expect(await look()).toEqual([]);
      replies.push(await answer(student.dm(fenced())));
    }
    await answer(students[0].press(replies[0], 'Ask a TA'));
    const [alert, ...others] = await look();
    expect(others).toEqual([]);
    expect(alert.text).toMatch(
      /A spike in the last hour.*count-above.*3 students, 0 got past it.*mistakes\/group\?problem=count-above/s,
    );
    for (const secret of [...students.map(({ id }) => id), 'limit']) expect(alert.text).not.toContain(secret);
    await stage.stop();
    await stage.start();
    expect(await look()).toEqual([]);

    const subject = decodeURIComponent(/notes\/new\?problem=count-above&mistake=([\w%-]+)/.exec(alert.text)[1]);
    stage.clock += MINUTE_MS;
    const note = readNote({ kind: 'mistake', subject }, { rung: 'tests', text: 'Is a tie above?' });
    saveNote(deskAt(stage.tutor), stored(), note);
    expect(await read(stage.chat.person().dm(fenced()))).toContain('Is a tie above?');

    crowd(subject, 2);
    expect(await look()).toEqual([]);
    stage.clock += 11 * MINUTE_MS;
    expect((await look())[0].text).toContain('It has a note, but 3 students who came since are still stuck');
    expect(await look()).toEqual([]);
  });

  test('the command is for staff, is private, and takes a period and a problem', async () => {
    const ta = stage.chat.person(room, { admin: true });
    const shown = await answer(ta.staff('mistakes', { period: 'hour', problem: 'p1' }));
    expect(shown.via).toBe('aside');
    expect(shown.text).toMatch(/Last hour: 6 students.*group=mistake\S+&period=hour.*notes\/new.*All groups/s);
    expect(await staff('mistakes', { problem: 'nope' })).toContain('nope');
    expect(await read(stage.chat.person().staff('mistakes'))).not.toContain('6 students');
  });

  test('many spikes make one alert, alerts are paced, and every message fits', async () => {
    stage.clock += 2 * HOUR_MS;
    for (let i = 0; i < 12; i++) crowd(`missing-case/kind-${i}`, 3, { outcome: 'none' });
    const alerts = await look();
    expect(alerts).toHaveLength(1);
    expect(alerts[0].text).toMatch(/And [7-9] more groups/);
    const listing = await answer(stage.chat.person(room, { admin: true }).staff('mistakes'));
    expect(listing.text).toContain('Where staff are needed');
    expect([alerts[0].file, listing.file]).toEqual([undefined, undefined]);

    const counts = [];
    for (const mistake of ['wrong-variable', 'loop-stops-early', 'crash']) {
      stage.clock += MINUTE_MS;
      crowd(mistake);
      counts.push((await look()).length);
    }
    stage.clock += 28 * MINUTE_MS;
    expect([...counts, (await look()).length]).toEqual([1, 1, 0, 1]);
    await staff('alert', { students: 'off' });
  });

  test('the digest comes once, late if need be, and not for a day with no requests', async () => {
    stage.clock = Date.parse('2030-01-07T17:59Z');
    expect(await look()).toEqual([]);
    stage.clock = Date.parse('2030-01-09T08:00Z');
    const [digest, ...others] = await look();
    expect([others, digest.file]).toEqual([[], undefined]);
    expect(digest.text).toMatch(/Daily digest.*51 students.*Where staff are needed.*Waiting for a TA: 1 call/s);
    expect(await look()).toEqual([]);
    stage.clock = Date.parse('2030-01-09T18:00Z');
    expect(await look()).toEqual([]);
  });

  test('a digest that the channel refused is posted once it is mended', async () => {
    crowd('wrong-variable', 1);
    stage.clock += DAY_MS;
    stage.chat.restrict(room, 'without the bot');
    const announcer = createAnnouncer(stage.context);
    await vi.waitFor(async () => expect(await staff('calls', { channel: 'here' })).toMatch(/cannot/), 10_000);
    expect([await look(announcer), await look(announcer)]).toEqual([[], []]);
    expect(stage.faults.splice(0)).toHaveLength(1);
    stage.chat.restrict(room, 'private');
    await vi.waitFor(async () => expect(await staff('calls', { channel: 'here' })).not.toMatch(/cannot/), 10_000);
    stage.clock += 5 * MINUTE_MS;
    expect((await look(announcer))[0].text).toContain('Since 9 Jan 18:00: 1 student had');
  });
});
