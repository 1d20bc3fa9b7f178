import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { plainText } from '../../common/reply.js';
import { isStorageFault } from '../../store/store.js';
import { COURSE, ONE_BUG } from '../../testing/course.js';
import { withTutor } from '../../testing/tutor.js';
import { MAX_PER_STUDENT, MAX_STARTS } from './limits.js';
import { openQueue } from './queue.js';

const tutor = withTutor(COURSE, { waitSeconds: 0 });
const PASTE = { kind: 'message', text: `p1\n${ONE_BUG}` };
const HELP = { kind: 'command', name: 'help' };
let sent = 0;

afterEach(() => void vi.restoreAllMocks());

/** A queue of its own on the same database, and a bot whose deliveries wait while `held` does. */
function service(source, options = {}) {
  const faults = [];
  const queue = openQueue(tutor().installation, { ...tutor(), onFault: (error) => faults.push(error) }, options);
  const bot = { answers: [], held: undefined, faults, queue, send, until };
  const deliveryOf = ({ address }) => ({
    async deliver(answer) {
      if (!answer.buttons.some(({ action }) => action === 'retry')) await bot.held;
      bot.answers.push({ ...answer, ...address, text: plainText(answer.reply) });
    },
  });
  const courier = { platform: 'discord', source, deliveryOf };
  queue.connect(courier);

  function send(student, request, key = String(++sent)) {
    const asker = { student: `${source} ${student}`, channel: 'lab' };
    return queue.accept(courier, { store: tutor().store(), asker, request, address: { student, key }, key });
  }
  async function until(count) {
    await vi.waitUntil(() => bot.answers.length === count, 100_000);
    return bot.answers;
  }
  return bot;
}

function hold(bot) {
  let release = () => {};
  bot.held = new Promise((resolve) => {
    release = resolve;
  });
  return release;
}

test('a student has one job at a time, so one who sends much holds up nobody', async () => {
  const bot = service('fair');
  for (let n = 0; n < 3; n++) bot.send('eager', { kind: 'message', text: `${PASTE.text}  # ${n}` })();
  bot.send('patient', HELP)();
  const answers = await bot.until(4);
  expect(answers.map(({ student }) => student)).toEqual(['patient', 'eager', 'eager', 'eager']);
  expect(answers.slice(1).map(({ code }) => code.at(-1))).toEqual(['0', '1', '2']);
});

test('an identical program is answered from the cache, whoever sends it', async () => {
  const bot = service('cache');
  const diagnose = vi.spyOn(tutor().analyst, 'diagnose');
  bot.send('first', PASTE)();
  await bot.until(1);
  bot.send('second', PASTE)();
  expect(await bot.until(2)).toMatchObject([{ mask: '101' }, { mask: '101', level: 'tests' }]);
  expect(diagnose).toHaveBeenCalledOnce();
});

test('past the limit new code is politely refused, commands are not, and Try again needs no second paste', async () => {
  const bot = service('full', { limit: 2 });
  const release = hold(bot);
  for (const student of ['a', 'b', 'late']) bot.send(student, PASTE)();
  bot.send('reader', HELP)();
  const [refusal] = await bot.until(1);
  expect(refusal).toMatchObject({ student: 'late', level: null, text: expect.stringContaining('too many people') });
  release();
  await bot.until(4);
  await vi.waitUntil(() => bot.queue.size() === 0);
  bot.send('late', { kind: 'button', ...refusal.buttons[0] })();
  expect((await bot.until(5)).at(-1)).toMatchObject({ student: 'late', mask: '101' });
});

test('one student cannot fill the queue', async () => {
  const bot = service('flood');
  const release = hold(bot);
  for (let n = 0; n <= MAX_PER_STUDENT; n++) bot.send('eager', HELP)();
  expect((await bot.until(1))[0].text).toContain('still working on your earlier messages');
  expect(bot.queue.size()).toBe(MAX_PER_STUDENT);
  release();
  await bot.queue.drain();
});

test('a request that was stored and never begun is answered once at the next start', async () => {
  service('crash').send('a', PASTE, 'event');
  const restarted = service('crash');
  expect(restarted.send('a', PASTE, 'event')).toBeNull();
  await restarted.queue.drain();
  expect(restarted.answers).toMatchObject([{ key: 'event', mask: '101' }]);
  expect(service('crash').queue.size()).toBe(0);
});

test('a request that keeps bringing the service down gets an apology', async () => {
  service('poison').send('a', PASTE);
  tutor().installation.db.exec(`UPDATE requests SET starts = ${MAX_STARTS} WHERE source = 'poison'`);
  const restarted = service('poison');
  expect((await restarted.until(1))[0].text).toContain('not a mistake in your code');
  expect(restarted.faults).toHaveLength(1);
});

/** SQLite's own way to report a full disk, met by a trigger that needs a new page. Returns what makes room. */
function fillDisk(...tables) {
  const { db } = tutor().installation;
  db.exec('CREATE TABLE IF NOT EXISTS ballast (bytes)');
  for (const table of tables) {
    db.exec(`CREATE TRIGGER weigh_${table} AFTER INSERT ON ${table}
      BEGIN INSERT INTO ballast VALUES (zeroblob(1000000)); END`);
    onTestFinished(() => void db.exec(`DROP TRIGGER weigh_${table}`));
  }
  db.pragma('max_page_count = 1');
  return () => void db.pragma('max_page_count = 1000000');
}

const requestsOf = (source) => tutor().installation.db.prepare('SELECT * FROM requests WHERE source = ?').all(source);

test('on a full disk a request is not accepted, and one in hand is recorded once there is room', async () => {
  const bot = service('disk');
  const release = hold(bot);
  bot.send('a', PASTE)();
  await vi.waitUntil(() => requestsOf('disk')[0].submission_id);
  const makeRoom = fillDisk('hints', 'requests');
  expect(() => bot.send('b', PASTE)).toThrow(expect.toSatisfy(isStorageFault));
  release();
  await bot.until(1);
  expect(bot.queue.size()).toBe(1);

  makeRoom();
  await vi.waitUntil(() => bot.queue.size() === 0, 100_000);
  expect(requestsOf('disk')).toMatchObject([{ state: 'answered' }]);
  expect(bot.answers).toMatchObject([{ mask: '101' }]);
});

test.each(['submissions', 'analyses'])('a request waits for room in %s, and is searched once', async (table) => {
  const bot = service(table);
  const diagnose = vi.spyOn(tutor().analyst, 'diagnose');
  const makeRoom = fillDisk(table);
  bot.send('a', { kind: 'message', text: `${PASTE.text}  # ${table}` })();
  await vi.waitUntil(() => bot.faults.some(isStorageFault), 100_000);
  expect(bot.answers).toEqual([]);

  makeRoom();
  expect(await bot.until(1)).toMatchObject([{ mask: '101', level: 'tests' }]);
  expect(diagnose).toHaveBeenCalledOnce();
});

test('a request that waits for room is left for the next start, and gets an apology if it has waited too long', async () => {
  const bot = service('no room');
  onTestFinished(fillDisk('submissions'));
  bot.send('a', PASTE)();
  await vi.waitUntil(() => bot.faults.some(isStorageFault), 100_000);
  await bot.queue.drain();
  expect(bot.answers).toEqual([]);

  tutor().installation.db.exec("UPDATE requests SET accepted_at = 0 WHERE source = 'no room'");
  expect((await service('no room').until(1))[0].text).toContain('not a mistake in your code');
});
