// The ways in which a student sends code.
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { MAX_CODE_BYTES } from '../../core/problem/file.js';
import { CORRECT, COURSE, ONE_BUG, query, TILL, TWO_FILES, WRONG_PRICES } from '../../core/testing/course.js';
import { isAnswer, labelsOf, until } from './testing/screen.js';
import { fenced, onStage, PLATFORMS, unseen } from './testing/stage.js';

const MASK = '✅❌✅';
const bytes = (text: string) => Buffer.from(text);

describe.each(PLATFORMS)('on %s', (_, open) => {
  const stage = onStage(open, { ...COURSE, ...TWO_FILES });
  const { answer, read } = stage;
  const student = (place = stage.chat.channel()) => stage.chat.person(place);

  test('the form is acknowledged and shows the mask while the search goes on, all in one private message', async () => {
    const channel = stage.chat.channel();
    const me = student(channel);
    const release = stage.holdSearches();
    const asking = await me.form('p1', { code: unseen() });
    const shown = await until(() => asking.shown().find(({ text }) => text.includes(MASK)));
    expect(shown.text).toContain('Looking for a hint');
    expect(asking.acknowledged()).toBe(true);
    release();
    expect(await answer(asking)).toBe(shown);
    expect(shown.text).toMatch(/count_above\(3, \[3, 3, 4\]\).*Rung keeps the code/s);
    expect(labelsOf(shown)).toEqual(['More help', 'Helpful', 'Not helpful']);
    expect(channel.posts).toEqual([]);
    expect(await read(me.command('more'))).not.toContain('Rung keeps the code');
  });

  test('a file is read as Windows saves it, from the form, a mention or a direct message', async () => {
    const file = { bytes: bytes(`\ufeff${ONE_BUG.replaceAll('\n', '\r\n')}`) };
    expect(await read(student().form('p1', { files: [file] }))).toContain(MASK);
    expect(await read(student().mention('p1', file))).toContain(MASK);
    expect(await read(student().dm('p1', file))).toContain(MASK);
  });

  test('several files are read from the form, a message, or a zip file larger than any source', async () => {
    const files = [
      { name: 'prices.py', bytes: bytes(WRONG_PRICES) },
      { name: 'till (1).py', bytes: bytes(TILL) },
    ];
    expect(await read(student().form('checkout', { files }))).toContain(MASK);
    const handout = { name: 'lab.pdf', bytes: null, size: 2 * MAX_CODE_BYTES };
    expect(await read(student().dm('', handout, ...files))).toMatch(/lab\.pdf.*✅❌✅/s);
    const project = Object.fromEntries(files.map(({ name, bytes }) => [`lab/${name}`, bytes]));
    const zip = zipSync({ ...project, 'lab/a.out': new Uint8Array(2 * MAX_CODE_BYTES) }, { level: 0 });
    expect(await read(student().mention('checkout', { name: 'lab.zip', bytes: zip }))).toContain(MASK);
  });

  test('a paste so long that the client made a file of it, problem and fence included, is read', async () => {
    expect(await read(student().dm('', { name: 'message.txt', bytes: bytes(fenced()) }))).toContain(MASK);
  });

  test('a mention is answered in private, with a word about who can see the code', async () => {
    const channel = stage.chat.channel();
    const reply = await answer(student(channel).mention(`why does this fail? ${fenced()}`));
    expect(reply).toMatchObject({ via: 'dm', text: expect.stringMatching(/✅❌✅.*classmates can see/s) });
    expect(channel.posts.filter(isAnswer)).toEqual([]);
  });

  test("the message menu works on one's own message alone", async () => {
    expect(await read(student().menu(fenced()))).toContain(MASK);
    expect(await read(student().menu(fenced(), student()))).toContain('only on your own messages');
  });

  test('a follow-up needs no id, and is answered with its progress', async () => {
    const me = student();
    expect(await read(me.dm(fenced(ONE_BUG.replace('count = 0', 'count = 1'))))).not.toContain('classmates');
    expect(await read(me.dm(fenced(ONE_BUG, '')))).toMatch(/Tests 1 and 3 pass now.*new bug/s);
    expect(await read(me.form('', { code: ONE_BUG.replace('>=', '==') }))).toMatch(/Test 1 passed before.*same bug/s);
    const done = await answer(me.dm(CORRECT));
    expect(done).toMatchObject({ text: expect.stringContaining('All 3 tests pass'), buttons: [] });
  });

  test.each(['dm', 'mention'])('an edited %s is run again, and an unchanged or repeated one is not', async (way) => {
    const me = student();
    const message = me[way](fenced());
    await answer(message);
    message.repeat();
    message.edit(fenced());
    expect(await read(message.edit(fenced(CORRECT)))).toContain('All 3 tests pass');
    message.repeat();
    await answer(me.dm('help'));
    expect(me.seen.filter(isAnswer)).toHaveLength(3);
  });

  test("a phone's quotes are straightened, and what the platform does to code is undone", async () => {
    const code = 'import sys\nline = sys.stdin.read().strip(“ ”)\nprint(int(line) << 1 if 3 & 1 > 0 else 0)';
    expect(await read(student().dm(fenced(code, 'double')))).toMatch(/curly quotes.*All 2 tests pass/s);
  });

  test("backticks and mentions in a program's output stay text", async () => {
    const output = '``` @everyone <!channel> <@1> *a*';
    const { text } = await answer(student().form('double', { code: `print("${output}")\nprint(int(input()) * 2)` }));
    expect(text).toContain(output);
  });

  test('closed direct messages never lead to a public hint', async () => {
    const channel = stage.chat.channel();
    const me = student(channel);
    me.dmsClosed = true;
    me.mention(fenced());
    const offer = await until(() => channel.posts[0] ?? me.seen[0]);
    await stage.idle();
    if (offer.via === 'public') expect(await read(student(channel).press(offer, 'Show my answer'))).not.toContain(MASK);
    const reply = offer.via === 'public' ? await answer(me.press(offer, 'Show my answer')) : offer;
    expect(reply).toMatchObject({ via: 'aside', text: expect.stringContaining(MASK) });
    expect(JSON.stringify(channel.posts)).not.toMatch(/✅|count_above/);
    expect(await read(me.press(reply, 'More help'))).toContain('line 4');
  });

  const huge = Buffer.alloc(MAX_CODE_BYTES * 2, 'x = 1\n');
  test.each([
    ['an unknown problem', 'count-abvoe', { code: ONE_BUG }, /Did you mean `count-above`/],
    ['no code', 'p1', {}, /no code/],
    ['a binary file', 'p1', { files: [{ bytes: Uint8Array.of(0x50, 0x4b, 3, 4, 0, 0, 0xff) }] }, /not a text file/],
    ['a file that says it is too large', 'p1', { files: [{ bytes: null, size: huge.length }] }, /128 KB/],
    ['a file larger than it says', 'p1', { files: [{ bytes: huge, size: 10 }] }, /64 KB/],
    ['a file that cannot be fetched', 'p1', { files: [{ bytes: null }] }, /upload it again/],
  ])('%s is named, and no hint is logged', async (_, problem, entry, cause) => {
    const me = student();
    expect(await answer(me.form(problem, entry))).toMatchObject({ text: expect.stringMatching(cause), buttons: [] });
    expect(
      query(
        stage.data,
        `SELECT 1 FROM hints JOIN students s ON s.id = student_id WHERE name = '${me.id}' AND kind != 'refusal'`,
      ),
    ).toEqual([]);
  });

  test('a paste that filled the box is not run', async () => {
    const code = ONE_BUG.padEnd(stage.chat.boxChars, '#');
    expect(await read(student().form('p1', { code }))).toContain('upload it as a file');
  });

  test('the storm brought every kind of failure', () => {
    expect(Math.min(...Object.values(stage.chat.standIn.mishaps))).toBeGreaterThan(3);
  });
});
