import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { plainText } from '../../common/reply.js';
import { undiagnosed } from '../../diagnosis/diagnosis.js';
import { COURSE, ONE_BUG } from '../../testing/course.js';
import { withTutor } from '../../testing/tutor.js';
import { MAX_STARTS } from './limits.js';
import { openQueue } from './queue.js';

const tutor = withTutor(COURSE, { waitSeconds: 0 });
const said = (text: string) => ({ kind: 'message', text });
const paste = (mark: string) => said(`p1\n${ONE_BUG}# ${mark}`);
const PATIENCE = 100_000;
let sent = 0;
let busy: boolean;
let searches: { code: string; watch; release(): void }[];

// The tests are really run, and then the search waits until it is released, as it does behind a backlog.
beforeEach(() => {
  [busy, searches] = [true, []];
  const { analyst } = tutor();
  const diagnose = analyst.diagnose.bind(analyst);
  vi.spyOn(analyst, 'diagnose').mockImplementation(async (store, stored, files, options, watch) => {
    const diagnosis = await diagnose(store, stored, files, options, watch);
    if (!busy) return diagnosis;
    return new Promise((resolve, reject) => {
      watch.signal.addEventListener('abort', () => reject(watch.signal.reason));
      searches.push({ code: files[0].text, watch, release: (instead = diagnosis) => resolve(instead) });
      watch.onWait();
    });
  });
});
afterEach(() => void vi.restoreAllMocks());

/** One student's bot. Each message is a list of what it has shown. */
function service(source: string, screen: Record<string, string[]> = {}) {
  const queue = openQueue(tutor().installation, tutor(), {});
  const answers = {};
  const deliveryOf = ({ key }) => ({
    preview: async (reply) => void screen[key].push(plainText(reply)),
    async deliver(answer) {
      screen[key].push(plainText(answer.reply));
      answers[key] = { ...answer, text: screen[key].at(-1) };
    },
  });
  const courier = { platform: 'discord', source, deliveryOf };
  queue.connect(courier);

  const answerTo = (key: string) => vi.waitUntil(() => answers[key], PATIENCE);
  function send(request): string {
    const key = String(++sent);
    screen[key] = [];
    const asker = { student: source, channel: 'lab' };
    queue.accept(courier, { store: tutor().store(), asker, request, address: {}, key })();
    return key;
  }
  async function sendAndWait(request): Promise<string> {
    const key = send(request);
    await vi.waitUntil(() => screen[key].at(-1)?.includes('has to wait'), PATIENCE);
    return key;
  }
  return { queue, screen, answerTo, sendAndWait, ask: (request) => answerTo(send(request)) };
}

const column = (sql: string, ...values) =>
  tutor()
    .installation.db.prepare(sql)
    .pluck()
    .all(...values);
const OF_STUDENT = 'student_id = (SELECT id FROM students WHERE name = ?)';

test('while a search waits its student has the test results and is answered, and the hint joins that message', async () => {
  const bot = service('patient');
  const key = await bot.sendAndWait(paste('patient'));
  expect(bot.screen[key].at(-1)).toMatch(/passes 2 of 3.*will appear in this message/s);
  expect((await bot.ask(said('help'))).text).toContain('/hint');
  for (const request of [said('more'), said('where is my bug?'), paste('patient')])
    expect(await bot.ask(request)).toMatchObject({ level: null, text: expect.stringContaining('ask me again then') });
  expect(searches).toHaveLength(1);

  searches[0].release();
  expect(await bot.answerTo(key)).toMatchObject({ level: 'tests', mask: '101' });
  expect(await bot.ask(said('more'))).toMatchObject({ level: 'location' });
});

test('newer code supersedes a waiting search, and the old message says so', async () => {
  const bot = service('quick');
  const old = await bot.sendAndWait(paste('old'));
  const newer = await bot.sendAndWait(said(`${ONE_BUG}# newer`));
  expect(await bot.answerTo(old)).toMatchObject({ level: null, text: expect.stringContaining('newer code since') });
  expect(searches.map(({ watch }) => watch.signal.aborted)).toEqual([true, false]);
  searches[1].release();
  expect((await bot.answerTo(newer)).code).toContain('# newer');
});

test('a search that was given up is run again for More help, and is not cached', async () => {
  const bot = service('late');
  const key = await bot.sendAndWait(paste('late'));
  searches[0].release({ ...undiagnosed({ mask: '101', failure: null }, 0), effort: 'skipped' });
  expect((await bot.answerTo(key)).text).toContain('did not get to your code in time');
  busy = false;
  expect(await bot.ask(said('more'))).toMatchObject({ level: 'location' });
});

test('erasing calls a waiting search off, and nothing of the code comes back', async () => {
  const bot = service('private');
  const key = await bot.sendAndWait(paste('private'));
  await bot.ask(said('erase my data now'));
  expect((await bot.answerTo(key)).text).toContain('erased since');
  await bot.queue.drain();
  expect(column(`SELECT text FROM hints WHERE ${OF_STUDENT}`, 'private')).toEqual([]);
  expect(column(`SELECT content FROM requests WHERE ${OF_STUDENT} AND content NOT NULL`, 'private')).toEqual([]);
});

test('stopping leaves a waiting search to a later start, which answers it once, whatever came between', async () => {
  let bot = service('restart');
  await bot.ask(said('p1'));
  const key = await bot.sendAndWait(said(`${ONE_BUG}# restart`));
  await bot.ask(said('p2'));
  for (let stops = 0; stops <= MAX_STARTS; stops++) {
    await bot.queue.drain();
    busy = stops < MAX_STARTS;
    bot = service('restart', bot.screen);
  }
  expect(await bot.answerTo(key)).toMatchObject({ problem: 'count-above', level: 'tests', mask: '101' });
  await bot.queue.drain();
  expect(column(`SELECT kind FROM hints WHERE ${OF_STUDENT} ORDER BY id`, 'restart')).toEqual(['mask', 'new']);
  expect(column(`SELECT id FROM submissions WHERE ${OF_STUDENT}`, 'restart')).toHaveLength(1);
});

test('a waiting search is taken up after a restart, though its request was only an id', async () => {
  const bot = service('named-later');
  await bot.ask(said('def g(xs):\n    return len(xs)\n'));
  const key = await bot.sendAndWait(said('p1'));
  await bot.queue.drain();
  busy = false;
  expect(await service('named-later', bot.screen).answerTo(key)).toMatchObject({ level: 'tests', mask: '000' });
});
