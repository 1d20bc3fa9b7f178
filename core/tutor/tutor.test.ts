import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { plainText } from '../common/reply.js';
import { startModelServer } from '../llm/testing/server.js';
import {
  AMPLE_SECONDS,
  CORRECT,
  COURSE,
  importFiles,
  ONE_BUG,
  query,
  TWO_BUGS,
  temporaryFolder,
  UNVARIED_COURSE,
} from '../testing/course.js';
import { copyImported } from '../testing/imported.js';
import { deskAt } from '../testing/tutor.js';
import { setLevel, setStart } from './staff/rules.js';
import { type Answer, type Asker, type Delivery, openTutor, type Tutor, type TutorOptions } from './tutor.js';

const root = mkdtempSync(join(tmpdir(), 'rung-test-'));
const [imported, data] = [join(root, 'imported'), join(root, 'shared')];
let tutor: Tutor;
let clock = 0;
let me: Asker;

const paste = (code: string, id = 'count-above') => `${id}\n\`\`\`\n${code}\n\`\`\``;
const open = (options: Partial<TutorOptions> = {}) =>
  openTutor({ data, budgetSeconds: AMPLE_SECONDS, now: () => clock, ...options });

async function answerTo(request: (delivery: Delivery) => Promise<void>, preview?: Delivery['preview']) {
  const answers: Answer[] = [];
  await request({ deliver: (answer) => void answers.push(answer), preview });
  expect(answers).toHaveLength(1);
  const answer = answers[0] as Answer;
  const more = answer.buttons.find(({ action }) => action === 'more')?.id ?? null;
  return { ...answer, text: plainText(answer.reply), more };
}

const ask = (message: string, asker = me, via = tutor) => answerTo((delivery) => via.ask(asker, message, delivery));

async function waitForMore(asker = me, via = tutor) {
  clock += 30_000;
  return ask('more', asker, via);
}

/** For a test that changes the course or the database. */
function ownTutor(options: Partial<TutorOptions> = {}) {
  const folder = temporaryFolder();
  cpSync(imported, folder, { recursive: true });
  const own = open({ data: folder, oneRequest: true, ...options });
  onTestFinished(() => own.close());
  return { own, folder };
}

const logged = () =>
  query(
    data,
    `SELECT kind, level, text FROM hints JOIN students s ON s.id = student_id WHERE name = '${me.student}' ORDER BY hints.id`,
  );

beforeAll(async () => {
  await copyImported(imported);
  await copyImported(data);
  tutor = open();
});
beforeEach(({ task }) => {
  me = { student: `student-${task.id}`, channel: `channel-${task.id}` };
});
afterAll(async () => {
  await tutor.close();
  rmSync(root, { recursive: true });
});

describe('the ladder', () => {
  it('is climbed a rung at a time, across a restart, with every text logged', async () => {
    const masks: string[] = [];
    const first = await answerTo(
      (delivery) => tutor.ask(me, paste(ONE_BUG), delivery),
      (reply) => void masks.push(plainText(reply)),
    );
    expect(first).toMatchObject({ problem: 'count-above', code: ONE_BUG, mask: '101', level: 'tests' });
    const second = await ask('more');
    const early = await ask('more');
    expect(early.text).toContain('in 30 seconds');

    await tutor.close();
    tutor = open();
    const [third, fourth] = [await waitForMore(), await waitForMore()];
    expect(fourth.text).toContain('value > limit');
    expect(fourth.more).toBeNull();
    expect(logged()).toEqual([
      { kind: 'mask', level: 'tests', text: masks[0] },
      { kind: 'new', level: 'tests', text: first.text },
      { kind: 'new', level: 'location', text: second.text },
      { kind: 'again', level: 'location', text: early.text },
      { kind: 'new', level: 'operation', text: third.text },
      { kind: 'new', level: 'code', text: fourth.text },
    ]);
  });

  it('climbs for a real edit, stays for a comment, and starts again after progress', async () => {
    const levels = [];
    for (const code of [TWO_BUGS, `${TWO_BUGS}  # hm`, TWO_BUGS.replace('= 1', '= 2'), ONE_BUG]) {
      levels.push((await ask(paste(code, levels.length === 0 ? 'p1' : ''))).level);
    }
    expect(levels).toEqual(['tests', 'tests', 'location', 'tests']);
    expect(await ask(paste(CORRECT))).toMatchObject({ mask: '111', level: 'tests', more: null });
  });

  it('spends nothing on a hint that was not delivered', async () => {
    const failing = { deliver: () => Promise.reject(new Error('offline')) };
    await expect(tutor.ask(me, paste(ONE_BUG), failing)).rejects.toThrow('offline');
    expect((await ask('more')).level).toBe('tests');
    await expect(tutor.ask(me, 'more', failing)).rejects.toThrow('offline');
    expect(logged()).toHaveLength(1);
    expect((await ask('more')).level).toBe('location');
  });

  it('stops short of code once the budget is spent, in any channel', async () => {
    // Room for one token of this reference's twenty-five.
    const { own } = ownTutor({ revealShare: 0.05 });
    async function climb(code: string, asker: Asker) {
      await ask(paste(code), asker, own);
      await waitForMore(asker, own);
      await waitForMore(asker, own);
      return waitForMore(asker, own);
    }
    expect((await climb(ONE_BUG, me)).level).toBe('code');
    const second = await climb(CORRECT.replace('count = 0', 'count = 1'), { ...me, channel: 'elsewhere' });
    expect(second).toMatchObject({ level: 'operation', more: null, text: expect.stringContaining('limit') });
    expect((await climb(ONE_BUG, me)).level).toBe('code');
  });

  it('offers a TA once when there is no checked step', async () => {
    const { text, more } = await ask(paste('def count_above(limit values) ? ? ? $ $ $', 'p1'));
    expect(text.match(/\bTA\b/g)).toHaveLength(1);
    expect(more).toBeNull();
  });

  it('runs the code again when the tests have changed', async () => {
    const { own, folder } = ownTutor();
    await ask(paste(ONE_BUG), me, own);
    const manifest = 'problems/count-above/problem.yaml';
    const changed = { ...COURSE, [manifest]: String(UNVARIED_COURSE[manifest]).replace('0, [])', '0, [0])') };
    await importFiles(folder, changed, { problems: ['p1'], history: false });
    expect(await ask('more', me, own)).toMatchObject({ mask: '100', level: 'tests' });
  });
});

describe('a cap', () => {
  it('is the strictest of course, channel and problem, until it is removed', async () => {
    const { own, folder } = ownTutor();
    setLevel(deskAt(own), 'operation');
    setLevel(deskAt(own), 'location', { problem: 'P1' });
    setLevel(deskAt(own), 'tests', { channel: me.channel });
    setLevel(deskAt(own), 'off', { channel: me.channel, problem: 'double' });
    expect((await ask(paste(ONE_BUG), me, own)).text).toContain('capped here');

    const levels = [];
    for (const scope of [{ channel: me.channel }, { problem: 'count-above' }, {}]) {
      await waitForMore(me, own);
      levels.push((await waitForMore(me, own)).level);
      setLevel(deskAt(own), 'default', scope);
    }
    expect(levels).toEqual(['tests', 'location', 'operation']);
    expect(query(folder, "SELECT id FROM settings WHERE changed_by = 'ta'")).toHaveLength(7);
  });

  it('counts when it is set during the search, and hides even the mask when off', async () => {
    const answer = await answerTo(
      (delivery) => tutor.ask(me, paste(`${ONE_BUG}  # not in the cache`), delivery),
      () => void setLevel(deskAt(tutor), 'off', { channel: me.channel }),
    );
    expect(answer).toMatchObject({ level: null, mask: null, text: expect.stringContaining('switched off') });
  });
});

describe('bad input', () => {
  it('keeps the code after an unknown id', async () => {
    const refused = await ask(paste(ONE_BUG, 'count-abvoe'));
    expect(refused).toMatchObject({ problem: null, code: null, level: null });
    expect(refused.text).toContain('Did you mean `count-above`?');
    expect(logged()).toEqual([{ kind: 'refusal', level: null, text: refused.text }]);
    expect(await ask('count above')).toMatchObject({ code: ONE_BUG, level: 'tests' });
  });

  it('keeps the problem when there is no code, or the file is not code', async () => {
    expect((await ask('more')).text).toContain('no code from you yet');
    expect((await ask('p1')).text).toContain('no code for `count-above`');
    const form = { problem: 'double', files: [{ name: '', bytes: Uint8Array.of(0) }] };
    expect((await answerTo((delivery) => tutor.submit(me, form, delivery))).text).toContain('not a text file');
    expect((await ask('x = 1\n'.repeat(20_000))).text).toContain('too large');
    expect(logged()).toMatchObject([{ kind: 'refusal' }, { kind: 'refusal' }]);
    const answer = await ask('print(int(input(“”)) * 2)');
    expect(answer).toMatchObject({ problem: 'double', mask: '11', text: expect.stringContaining('curly quotes') });
  });

  it('names the wrong language', async () => {
    const answer = await ask(
      paste('#include <stdio.h>\nint main(void) {\n    printf("8\\n");\n    return 0;\n}', 'double'),
    );
    expect(answer).toMatchObject({ level: null, text: expect.stringMatching(/looks like C.*in Python/) });
    expect(logged()).toEqual([{ kind: 'refusal', level: null, text: answer.text }]);
  });
});

describe('the stored index', () => {
  it('is rebuilt when it is of another version, but only for a search and after the mask', async () => {
    const { own, folder } = ownTutor();
    const current = () => query(folder, 'SELECT version FROM repair_indexes WHERE version > 0').length;
    query(folder, "UPDATE repair_indexes SET version = 0, content = 'old'");
    expect((await ask(paste(CORRECT), me, own)).mask).toBe('111');

    const atMask: number[] = [];
    const answer = await answerTo(
      (delivery) => own.ask(me, paste(ONE_BUG), delivery),
      () => void atMask.push(current()),
    );
    expect(answer).toMatchObject({ mask: '101', more: expect.any(Number) });
    expect([atMask, current()]).toEqual([[0], 1]);
  });

  it("is Rung's fault when it is damaged, and the code is kept", async () => {
    const faults: unknown[] = [];
    const { own, folder } = ownTutor({ onFault: (fault) => faults.push(fault) });
    query(folder, "UPDATE repair_indexes SET content = '!' || content");
    const answer = await ask(paste(ONE_BUG), me, own);
    expect(answer).toMatchObject({
      mask: null,
      level: null,
      text: expect.stringContaining('not a mistake in your code'),
    });
    expect(faults).toHaveLength(1);
    query(folder, 'UPDATE repair_indexes SET content = substr(content, 2)');
    expect(await ask('more', me, own)).toMatchObject({ mask: '101', level: 'tests' });
  });
});

it('sends no code to a hosted model until the student has been told of it', async () => {
  const model = await startModelServer('That comparison decides what is counted.');
  const env = { ...model.env, RUNG_LLM_SERVER: 'hosted', RUNG_LLM_USES: 'why' };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { own } = ownTutor();
  setStart(deskAt(own), me.student, 'location');

  expect((await ask(paste(ONE_BUG), me, own)).text).toMatch(/line 4.*may be sent to the language model tiny/s);
  expect(model.received).toEqual([]);
  const { text } = await waitForMore(me, own);
  expect(text).toContain('That comparison decides what is counted.');
  expect(text).not.toContain('may be sent');
});
