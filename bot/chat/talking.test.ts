// Whole conversations, in a student's own words.
import { describe, expect, test } from 'vitest';
import { CORRECT, ONE_BUG } from '../../core/testing/course.js';
import { labelsOf } from './testing/screen.js';
import { fenced, onStage, PLATFORMS } from './testing/stage.js';

const TRIPLE = 'number = int(input())\nprint(number * 3)';

describe.each(PLATFORMS)('on %s', (_, open) => {
  const stage = onStage(open);
  const { answer, read } = stage;
  const student = () => stage.chat.person();

  test('a conversation goes from code, through words, a button and the trace, to an edit that solves it', async () => {
    const me = student();
    const tests = await answer(me.dm(fenced()));
    expect(labelsOf(tests)).not.toContain('Show what happened');
    const location = await answer(me.dm('why is it wrnog'));
    expect(location.text).toMatch(/^On test 2 your code gives a wrong answer.*line 4/s);
    expect(await read(student().press(location, 'Show what happened'))).toContain("someone else's");
    const trace = await read(me.press(location, 'Show what happened'));
    expect(trace).toMatch(/limit = 3.*returns 3/s);
    expect(await read(me.dm('show me what happened'))).toBe(trace);
    const operation = await read(me.press(location, 'More help'));
    expect(me.seen.map(({ text }) => text).join()).not.toContain('value > limit');
    expect(await read(me.reply(location, 'i dont understand'))).toContain(operation);
    expect(await read(me.dm(`is it right now?\n${fenced(CORRECT, '')}`))).toMatch(
      /Yes.*What it was.*All 3 tests pass/s,
    );
    expect(await read(me.dm('thanks!'))).toContain('You are welcome');
    expect(me.seen.filter(({ text }) => text.includes('Have a try'))).toEqual([tests]);
  });

  test('words are understood in a mention and in the form, with or without code', async () => {
    const me = student();
    expect(await read(me.form('p1', { code: ONE_BUG, question: 'runtime error?' }))).toMatch(/does not crash.*✅❌✅/s);
    expect(await read(me.form('', { question: 'which test fails' }))).toContain('Test 2 fails.');
    expect(await read(me.form('', { code: 'is it right now?' }))).toContain('Not yet.');
    expect(await answer(me.mention('wich line is wrong'))).toMatchObject({
      via: 'dm',
      text: expect.stringContaining('line 4'),
    });
  });

  test("a reply to a hint is about that hint's problem, across a restart", async () => {
    const me = student();
    const first = await answer(me.dm(fenced()));
    await answer(me.dm(fenced(TRIPLE, 'double')));
    await stage.stop();
    await stage.start();
    expect(await read(me.dm('where'))).toContain('number * 3');
    expect(await read(me.reply(first, 'where'))).toContain('value >= limit');
  });

  test('a thread is about the problem of its latest hint, whatever was asked elsewhere since', async () => {
    const me = student();
    const inThread = me.in(stage.chat.thread(stage.chat.channel()));
    await answer(inThread.mention(fenced(TRIPLE, 'double')));
    await answer(inThread.mention(fenced()));
    await answer(inThread.mention('thanks'));
    await answer(me.dm(fenced(TRIPLE, 'double')));
    expect(await read(inThread.mention('where'))).toContain('value >= limit');
  });

  test('a screenshot is never fetched, and gets a request for the text', async () => {
    const me = student();
    const picture = { name: 'Screenshot.png', bytes: null, size: 900_000 };
    expect(await read(me.dm('', picture))).toMatch(/^I cannot read pictures/);
    expect(await read(me.dm(fenced(), picture))).toMatch(/cannot read pictures.*✅❌✅/s);
  });
});
