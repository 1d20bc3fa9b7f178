import { expect, test } from 'vitest';
import { plainText } from '../../common/reply.js';
import { rowOf } from '../../reports/export/csv.js';
import { selectLog } from '../../store/log.js';
import { enrolStudent } from '../../store/students.js';
import { COURSE, ONE_BUG, TWO_BUGS } from '../../testing/course.js';
import { DAY, dump } from '../../testing/records.js';
import { answerOf, deskAt, withTutor } from '../../testing/tutor.js';
import { purgeExpired } from '../privacy/retention.js';
import { record } from '../staff/desk.js';

let clock = Date.parse('2030-01-07T12:00Z');
const tutor = withTutor(COURSE, { now: () => clock, hourlyLimit: 1, waitSeconds: 0 });

const IN_C = '#include <stdio.h>\nint main(void) {\n    printf("%d\\n", 8);\n    return 0;\n}';

function student(name: string) {
  const store = tutor().store();
  const ask = (request) => answerOf(tutor(), { student: name, channel: 'lab' }, request);
  const entries = () => selectLog(store, { studentId: enrolStudent(store, name) }, 50).entries.toReversed();
  return {
    ask,
    send: (text: string) => ask({ kind: 'message', text }),
    log: () => entries().map((entry) => rowOf(store, entry, 'UTC')),
  };
}

async function duringLock(work: () => Promise<unknown>): Promise<void> {
  const until = clock + 1000;
  record(deskAt(tutor()), 'lock', { from: clock, until }, { entry: String(clock) });
  await work();
  clock = until;
}

test('a program in the wrong language is logged with its reply, and leaves the hourly limit unspent', async () => {
  const { ask, send, log } = student('polyglot');
  const hint = plainText((await ask({ kind: 'form', problem: 'double', code: IN_C })).reply);
  expect(hint).toContain('must be written in Python');
  expect(await send(`p1\n${ONE_BUG}`)).toMatchObject({ level: 'tests' });
  await send(`p1\n${TWO_BUGS}`);
  expect(log()).toMatchObject([
    { kind: 'refusal', level: null, problem: 'double', submission: expect.any(Number), code: IN_C, hint },
    { kind: 'new', level: 'tests' },
    { kind: 'refusal', submission: null, code: TWO_BUGS, hint: expect.stringContaining('which is the limit') },
  ]);
});

test('what a lock turns away is logged, and costs the student nothing afterwards', async () => {
  const { ask, send, log } = student('examinee');
  await duringLock(async () => {
    await send(`p1\n${ONE_BUG}`);
    await ask({ kind: 'form', problem: 'p1', code: TWO_BUGS });
    await ask({ kind: 'message', text: 'double', upload: { name: 'a.py', size: 9, url: 'unused' } });
    for (const text of ['more', 'help', 'problems', 'hello there']) await send(text);
  });
  const locked = { kind: 'refusal', hint: expect.stringContaining('locked for an exam') };
  expect(log()).toMatchObject([
    { ...locked, problem: 'count-above', code: ONE_BUG },
    { ...locked, problem: 'count-above', code: TWO_BUGS },
    { ...locked, problem: 'double', code: null },
    { ...locked, problem: null, code: null },
  ]);
  expect(plainText((await send('history')).reply)).toContain('no hints yet');
  expect(await send(`p1\n${ONE_BUG}`)).toMatchObject({ level: 'tests' });
});

test('a program that names no problem is logged with the question that it got', async () => {
  const { send, log } = student('vague');
  await send('total = 0\nfor n in range(9):\n    total += n\nprint(total)');
  expect(log()).toMatchObject([{ kind: 'refusal', problem: null, hint: expect.stringContaining('Which problem') }]);
});

test("a refused program is in the student's copy of their data, and goes on erasure or with its time", async () => {
  const [erasing, staying] = [student('erasing'), student('staying')];
  await duringLock(async () => {
    await erasing.send(`p1\n${ONE_BUG} # first-mark`);
    await staying.send(`p1\n${ONE_BUG} # second-mark`);
  });
  const kept = () => dump(tutor().store()).match(/\w+-mark/g);
  expect((await erasing.send('my data')).file?.text).toContain('first-mark');
  await erasing.ask({ kind: 'command', name: 'erase-now' });
  await purgeExpired(tutor().installation, clock + 179 * DAY);
  expect([erasing.log(), kept()]).toEqual([[], ['second-mark']]);
  // Heard from since, so that the student's own row stays.
  clock += 100 * DAY;
  await staying.send('help');
  await purgeExpired(tutor().installation, clock + 81 * DAY);
  expect(kept()).toBeNull();
});
