// What a student does after a first answer, and what happens when the service or the connection stops.
import { describe, expect, test } from 'vitest';
import { query } from '../../core/testing/course.js';
import { isAnswer, labelsOf, until } from './testing/screen.js';
import { fenced, onStage, PLATFORMS, unseen } from './testing/stage.js';

describe.each(PLATFORMS)('on %s', (_, open) => {
  const stage = onStage(open);
  const { answer, read } = stage;
  const student = () => stage.chat.person();
  const logged = (columns, { id }) =>
    query(
      stage.data,
      `SELECT ${columns} FROM hints JOIN students s ON s.id = student_id WHERE name = '${id}' AND kind != 'mask'`,
    );

  test('More help climbs the ladder a rung at a time, across a restart, for its owner alone', async () => {
    const me = student();
    const tests = await answer(me.dm(fenced()));
    expect(await read(student().press(tests, 'More help'))).toContain("someone else's");
    const location = await answer(me.press(tests, 'More help'));
    expect(location.text).toContain('Look at line 4');

    await stage.stop();
    await stage.start();
    const operation = await answer(me.press(location, 'More help'));
    expect(operation.text).toMatch(/Replace the .* on line 4/);
    expect(tests.text + location.text + operation.text).not.toContain('value > limit');
    const code = await answer(me.press(operation, 'More help'));
    expect(code.text).toMatch(/\+ +if value > limit/);
    expect(labelsOf(code)).not.toContain('More help');
  });

  test('a double click climbs once', async () => {
    const me = student();
    const tests = await answer(me.dm(fenced()));
    me.press(tests, 'More help');
    me.press(tests, 'More help');
    await until(() => logged('level', me).length === 3);
    expect(logged('level', me).map(({ level }) => level)).toEqual(['tests', 'location', 'location']);
  });

  test('a rating is kept, can be changed, and is only for the owner to give', async () => {
    const me = student();
    const tests = await answer(me.dm(fenced()));
    await answer(student().press(tests, 'Helpful'));
    expect(logged('helpful', me)).toEqual([{ helpful: null }]);
    await answer(me.press(tests, 'Helpful'));
    expect(await read(me.press(tests, 'Not helpful'))).toContain('Thanks');
    expect(logged('helpful', me)).toEqual([{ helpful: 0 }]);
  });

  test('students list problems, read a statement, and see their history and budget', async () => {
    const me = student();
    await answer(me.dm(fenced()));
    expect(await read(me.command('problems'))).toMatch(/count-above +Python +Count the values/);
    expect(await read(me.command('statement', 'Double'))).toContain('Print twice that.');
    expect(await read(me.command('history'))).toMatch(/7 Jan 12:00 +count-above +2 of 3 +tests/);
    expect(await read(me.dm('My budget?'))).toMatch(/count-above +(\d+) of \1/);
    expect(await read(student().command('history'))).toContain('no hints yet');
  });

  test('a student gets their data, and erases it when they have said so twice', async () => {
    const me = student();
    await answer(me.dm(fenced()));
    expect((await answer(me.command('data'))).file).toContain('value >= limit');
    const question = await answer(me.command('erase'));
    await answer(student().press(question, 'Erase my data'));
    expect(await read(me.command('history'))).toContain('count-above');
    await answer(me.press(question, 'Erase my data'));
    expect(await read(me.command('history'))).toContain('no hints yet');
    // Slack's file upload takes three calls, and the storm may have had it repeated from the start.
    stage.faults.length = 0;
  });

  test('an answer whose reply handle has expired comes by direct message, once', async () => {
    const me = student();
    const release = stage.holdSearches();
    const asking = await me.form('p1', { code: unseen() });
    await until(() => asking.shown().some(({ text }) => text.includes('✅')));
    await until(() => me.seen.some(({ via }) => via === 'aside'));
    stage.chat.expireHandles();
    release();
    expect(await answer(asking)).toMatchObject({ via: 'dm', text: expect.stringContaining('✅❌✅') });
    expect(me.seen.filter(isAnswer)).toHaveLength(1);
    // On Slack the pointer to the direct message may have been cut off by the expiry.
    stage.faults.length = 0;
  });

  test('a reconnection in the middle of a request loses nothing and doubles nothing', async () => {
    const me = student();
    const release = stage.holdSearches();
    const message = me.dm(fenced(unseen()));
    await until(() => me.seen.length > 0);
    await stage.chat.reconnect();
    message.repeat();
    release();
    expect(await read(me.press(await answer(message), 'More help'))).toContain('line 4');
    expect(me.seen.filter(isAnswer)).toHaveLength(2);
  });

  test('a stop answers the request in hand, and keeps one that comes meanwhile for the next start', async () => {
    const [early, late] = [student(), student()];
    const release = stage.holdSearches();
    const first = early.dm(fenced(unseen()));
    await until(() => early.seen.length > 0);
    const stopping = stage.stop();
    const second = late.dm(fenced());
    await until(() => late.seen[0]?.text.includes('restarting'));
    release();
    await stopping;
    expect([first, second].map(({ shown }) => shown().filter(isAnswer).length)).toEqual([1, 0]);

    await stage.start();
    second.repeat();
    expect(await read(second)).toContain('✅❌✅');
    expect(late.seen).toHaveLength(1);
  });

  test("a fault of Rung's own is never shown as the student's, and can be tried again", async () => {
    const me = student();
    query(
      stage.data,
      "UPDATE problems SET definition = json_set(definition, '$.language', 'none') WHERE key = 'double'",
    );
    const apology = await answer(me.form('double', { code: 'print(int(input()) * 2)' }));
    expect(apology.text).toContain('not a mistake in your code');
    expect(apology.text).not.toMatch(/❌|sandbox/);
    expect(stage.faults.splice(0)).toHaveLength(1);
    query(
      stage.data,
      "UPDATE problems SET definition = json_set(definition, '$.language', 'python') WHERE key = 'double'",
    );
    expect(await read(me.press(apology, 'Try again'))).toContain('All 2 tests pass');
  });
});
