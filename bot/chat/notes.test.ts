// What students read of the staff's notes and wording.
import { afterEach, describe, expect, test } from 'vitest';
import { requireStored } from '../../core/course/problems.js';
import { MAX_LINK_CHARS, MAX_NOTE_CHARS, readNote, testId } from '../../core/hints/notes/note.js';
import { CORRECT, ONE_BUG, query, TWO_BUGS } from '../../core/testing/course.js';
import { deskAt } from '../../core/testing/tutor.js';
import { findNote, listNotes, saveNote, saveWording } from '../../core/tutor/notes/desk.js';
import { record } from '../../core/tutor/staff/desk.js';
import { labelsOf } from './testing/screen.js';
import { fenced, onStage, PLATFORMS } from './testing/stage.js';

describe.each(PLATFORMS)('on %s', (_, open) => {
  const stage = onStage(open);
  const { answer, read } = stage;
  const student = () => stage.chat.person();
  const desk = () => deskAt(stage.tutor);
  const stored = () => requireStored(desk().store, 'p1');
  const onTest = (number) => ({ kind: 'test', subject: testId(stored().problem.tests[number - 1]) });
  const write = (target, rung, text, link?) => saveNote(desk(), stored(), readNote(target, { rung, text, link }));
  const readers = (id) => findNote(desk().store, id).readers;
  const latestMistake = () => query(stage.data, 'SELECT mistake FROM masks ORDER BY submission_id DESC')[0].mistake;
  const climb = async (me, times) => {
    const replies = [await answer(me.dm(fenced()))];
    while (replies.length <= times) replies.push(await answer(me.dm('more')));
    return replies;
  };

  afterEach(() => {
    for (const table of ['notes', 'wordings', "settings WHERE name IN ('level', 'budget')"])
      query(stage.data, `DELETE FROM ${table}`);
  });

  test('the next student gets a note from a cached diagnosis, and one who is past its rung gets it on more', async () => {
    const [early, late] = [student(), student()];
    await climb(early, 1);
    const text = '@everyone **Is** a tie <@U12345678> `above`?';
    const id = write({ kind: 'mistake', subject: latestMistake() }, 'location', text, 'https://example.edu/w3?a=<b>');

    const [tests, location] = await climb(late, 1);
    expect(tests.text).not.toContain('course staff:');
    expect(location.text.replaceAll('\u200b', '')).toContain(`From the course staff: “${text}”`);
    expect(location.text).toMatch(/Look at line 4.*https:\/\/example\.edu\/w3\?a=%3Cb%3E/s);
    expect(await read(early.dm('more'))).toMatch(/Replace the .*From the course staff/s);
    expect(await read(early.dm('more'))).not.toContain('From the course staff');
    expect(readers(id)).toBe(2);

    await answer(late.press(await answer(late.command('erase')), 'Erase my data'));
    expect(readers(id)).toBe(1);
  });

  test('where Rung has no hint, the ladder leads on to a note, and steps over the empty rung', async () => {
    const code = ONE_BUG.replaceAll('count ', 'tally ').replace(/count$/, 'tally');
    await answer(student().dm(fenced(code)));
    query(
      stage.data,
      `UPDATE analyses SET content = json_remove(json_set(content, '$.finding', NULL, '$.repair', NULL, '$.confidence', 'tests'),
         '$.explanation', '$.example', '$.trace') WHERE submission_id = (SELECT max(id) FROM submissions)`,
    );
    write(onTest(2), 'operation', 'Think of ties.');
    const me = student();
    const tests = await answer(me.dm(fenced(code)));
    expect(tests.text).toMatch(/found none that I could check.*have left a note/s);
    expect(tests.text).not.toMatch(/A TA can help you from here|Think of ties/);
    const note = await answer(me.press(tests, 'More help'));
    expect(note.text).toMatch(/^From the course staff, on test 2: “Think of ties.”\s+That is all I have/);
    expect(labelsOf(note)).not.toContain('More help');
    expect(await read(me.dm('where is it?'))).toContain('Think of ties.');

    record(desk(), 'level', 'location');
    const capped = await answer(student().dm(fenced(code)));
    expect(capped.text).toContain('A TA can help you from here');
    expect(labelsOf(capped)).not.toContain('More help');
    expect(await read(me.dm('more'))).not.toContain('Think of ties.');
  });

  test("a note on the code rung is free, does not open Rung's own step, and needs some budget", async () => {
    write(onTest(2), 'code', 'Compare as here:\n```python\nif age > 17:\n    pass\n```');
    record(desk(), 'budget', 0.01);
    const spent = () => query(stage.data, 'SELECT * FROM reveals');
    const before = spent();
    const { text } = (await climb(student(), 3)).at(-1);
    expect(text).toMatch(/if age > 17:\n {4}pass.*over that limit/s);
    expect(text).not.toContain('value > limit');
    expect(spent()).toEqual(before);
    record(desk(), 'budget', 0);
    expect((await climb(student(), 3)).at(-1).text).not.toContain('age > 17');
  });

  test('a program that fails everything gets one note on a test, and one that passes gets none', async () => {
    for (const number of [3, 2, 1]) write(onTest(number), 'tests', `About number ${number}.`);
    expect((await read(student().dm(fenced(TWO_BUGS)))).match(/About number \d/g)).toEqual(['About number 1']);
    expect(await read(student().dm(fenced(CORRECT)))).not.toContain('About number');
  });

  test('the longest notes fit a message, on every rung', async () => {
    const link = 'https://example.edu/'.padEnd(MAX_LINK_CHARS, 'x');
    const rungs = ['tests', 'location', 'operation', 'code'];
    const textOf = (rung) => `On ${rung}`.padEnd(MAX_NOTE_CHARS - 1, ' and so on').concat('.');
    for (const rung of rungs) write(onTest(2), rung, textOf(rung), link);
    const me = student();
    const replies = [...(await climb(me, 3)), await answer(me.dm(fenced()))];
    expect(replies.map(({ file }) => file).filter(Boolean)).toEqual([]);
    for (const [at, rung] of [...rungs, 'code'].entries()) expect(replies[at].text).toContain(textOf(rung));
    expect(listNotes(desk().store, null).map(({ readers }) => readers)).toEqual([1, 1, 1, 1]);
  });

  test('how to begin is told before any code and to an empty function, unless the cap forbids it', async () => {
    const id = write({ kind: 'begin', subject: '' }, 'location', 'Keep a tally.');
    const begin = 'From the course staff, on how to begin: “Keep a tally.”';
    expect(await read(student().dm('p1 how do I start?'))).toContain(begin);
    const me = student();
    await answer(me.dm(fenced('def count_above(limit, values):\n    pass')));
    expect(await read(me.dm('more'))).toContain(begin);
    expect(readers(id)).toBe(2);
    for (const cap of ['tests', 'off']) {
      record(desk(), 'level', cap);
      expect(await read(student().dm('p1 how do I start?'))).not.toContain('tally');
    }
  });

  test("the course's wording takes the place of the catalogue's, with the student's own code in its blanks", async () => {
    const me = student();
    await answer(me.dm(fenced()));
    saveWording(desk(), latestMistake(), { question: 'Which fence post is `{code}`?', name: 'A fence-post error' });
    expect(await read(me.dm('more'))).toContain('Which fence post is `value >= limit`?');
    expect(await read(me.dm(fenced(CORRECT)))).toContain('What it was: a fence-post error.');
  });
});
