// What a student's own words get, once they have sent a program.
import { expect, onTestFinished, test } from 'vitest';
import { plainText } from '../../common/reply.js';
import { openAnswerer } from '../../hints/answers.js';
import type { Answer } from '../../hints/exchange.js';
import { startModelServer } from '../../llm/testing/server.js';
import { rowOf } from '../../reports/export/csv.js';
import { selectLog } from '../../store/log.js';
import { enrolStudent } from '../../store/students.js';
import { CORRECT, COURSE, ONE_BUG } from '../../testing/course.js';
import { DAY, dump } from '../../testing/records.js';
import { deskAt, withTutor } from '../../testing/tutor.js';
import { purgeExpired } from '../privacy/retention.js';
import { openQueue } from '../queue/queue.js';
import { lock, setLevel, setStart } from '../staff/rules.js';

let clock = Date.parse('2030-01-07T12:00Z');
const tutor = withTutor(COURSE, { now: () => clock });

const CRASHING = CORRECT.replace('for value in values:', 'for i in range(len(values) + 1):').replace(
  'if value',
  'if values[i]',
);
const TRIPLE = 'number = int(input())\nprint(number * 3)';

function student(name: string, queue = tutor().queue) {
  const store = tutor().store();
  async function ask(request, channel = 'dm') {
    let answer: Answer;
    const deliver = (delivered) => {
      answer = delivered;
    };
    await queue.ask(store, { student: name, channel }, request, { deliver });
    return { ...answer, text: plainText(answer.reply) };
  }
  const entries = () => selectLog(store, { studentId: enrolStudent(store, name) }, 50).entries.toReversed();
  return {
    ask,
    send: (text: string, channel?: string) => ask({ kind: 'message', text }, channel),
    log: () => entries().map((entry) => rowOf(store, entry, 'UTC')),
  };
}

test('a question about a crash gets the crash and its line, or the news that it does not crash', async () => {
  const [crashing, wrong] = [student('crashing'), student('wrong')];
  await crashing.send(`p1\n${CRASHING}`);
  expect(await crashing.send('why am i geting runtime eror')).toMatchObject({
    level: 'location',
    text: expect.stringMatching(/^I see that too: on test 1 it crashes at line 4\./),
  });
  await wrong.send(`p1\n${ONE_BUG}`);
  expect((await wrong.send('IndexError: list index out of range')).text).toMatch(
    /^That error means.*\nOn test 2 it does not crash.*wrong answer.*line 4/s,
  );
});

test('a question that comes with code is answered first, on the same rung as the code alone', async () => {
  const { level, text } = await student('steering').send(`p1\nwhy does it time out?\n${ONE_BUG}`);
  expect(level).toBe('tests');
  expect(text).toMatch(/^`count-above`.*\nOn test 2 it does not run out of time.*\n✅❌✅/);
});

test('a question climbs only as far as its answer, and only asking for more reaches code', async () => {
  const { send } = student('climbing');
  await send(`p1\n${ONE_BUG}`);
  const replies = [];
  for (const words of ['is it right now', 'where', 'where', 'why', 'why', 'which test fails', 'give me the answer']) {
    clock += 30_000;
    replies.push(await send(words));
  }
  const levels = ['tests', 'location', 'location', 'operation', 'operation', 'tests', 'code'];
  expect(replies.map(({ level }) => level)).toEqual(levels);
  expect(replies.filter(({ text }) => text.includes('Have a try'))).toEqual([]);
  expect(replies[5].text).toContain('Test 2 fails.');
});

test('More help under a lower rung that was asked for again goes on from the highest', async () => {
  const { ask, send } = student('returning');
  await send(`p1\n${ONE_BUG}`);
  await send('more');
  clock += 30_000;
  const { buttons } = await send('which test fails');
  expect((await ask({ kind: 'button', ...buttons[0] })).level).toBe('operation');
});

test('Show what happened is for the submission that it is under, spends nothing, and obeys a cap and a lock', async () => {
  const { ask, send, log } = student('tracing');
  await send(`p1\n${ONE_BUG}`, 'traced');
  const button = (await send('more', 'traced')).buttons.find(({ action }) => action === 'trace');
  const press = () => ask({ kind: 'button', ...button });
  const later = await send(`p1\n${CRASHING}`, 'traced');
  const trace = await press();
  expect(trace).toMatchObject({ code: ONE_BUG, level: 'location' });
  expect(log().at(-1)).toMatchObject({ kind: 'again', code: ONE_BUG, hint: trace.text });
  expect(await send('is it right now')).toMatchObject({ code: CRASHING, mask: later.mask });

  setLevel(deskAt(tutor()), 'tests', { channel: 'traced' });
  expect(await press()).toMatchObject({ level: null, text: expect.stringContaining('capped') });
  lock(deskAt(tutor()), 'now for 1 minute');
  expect((await press()).text).toContain('locked');
  clock += 60_000;
});

test('what a bug was is not said under a cap that keeps its idea back', async () => {
  setLevel(deskAt(tutor()), 'location', { channel: 'modest' });
  const { send } = student('mending');
  await send(`p1\n${ONE_BUG}`, 'modest');
  expect((await send(`p1\n${CORRECT}`, 'modest')).text).not.toContain('What it was');
});

test('a line quoted from the program is not run as a new one', async () => {
  const { send } = student('quoting');
  await send(`p1\n${ONE_BUG}`);
  expect(await send('what is wrong with this?\n```\nif value >= limit:\n```')).toMatchObject({ code: ONE_BUG });
});

test("a reply is about its hint's problem, under the rules of where that was asked, for its owner alone", async () => {
  setLevel(deskAt(tutor()), 'tests', { channel: 'strict' });
  const [me, other] = [student('replying'), student('bystander')];
  const replyTo = (await me.send(`p1\n${ONE_BUG}`, 'strict')).buttons[0].id;
  await me.ask({ kind: 'form', problem: 'double', code: TRIPLE });
  for (const text of ['why', 'more'])
    expect(await me.ask({ kind: 'message', text, replyTo })).toMatchObject({ problem: 'count-above', level: 'tests' });
  expect(await other.ask({ kind: 'message', text: 'why', replyTo })).toMatchObject({ problem: null, level: null });
});

test('someone with no code yet gets a way to begin, and an error explained', async () => {
  const { send } = student('beginning');
  expect((await send('segmentation fault')).text).toMatch(/memory that is not its own.*Send a problem ID/s);
  await send('p1');
  expect((await send('how do i start')).text).toContain('count_above(2, [1, 3, 5])');
});

test('`help` lists the commands and moves nobody, and a plea for help is about a program that has just failed', async () => {
  const { send } = student('crying');
  await send(`p1\n${ONE_BUG}`);
  expect(await send('help')).toMatchObject({
    level: null,
    text: expect.stringMatching(/^Stuck on `count-above`.*List the problems/s),
  });
  expect((await send('help pls')).level).toBe('location');
  clock += 3_600_000;
  expect((await send('help pls')).text).toMatch(/^I run your code.*List the problems/s);
});

test('a sentence that is not understood gets the place, and never more', async () => {
  const { send } = student('puzzling');
  await send(`p1\n${ONE_BUG}`);
  for (const words of ['partial score only', '为什么不对', 'bhai kya galat hai']) {
    clock += 30_000;
    expect(await send(words)).toMatchObject({ level: 'location', text: expect.stringMatching(/^I am not sure/) });
  }
});

test('a reply of several rungs fits a message, and keeps the highest', async () => {
  setStart(deskAt(tutor()), 'supported', 'code');
  const long = TRIPLE.replaceAll('number', 'n'.repeat(130)).replace('* 3', "* 2, 'x' * 400");
  const { level, text } = await student('supported').ask({ kind: 'form', problem: 'double', code: long });
  expect(text.length).toBeLessThan(1750);
  expect([level, text]).toEqual(['code', expect.stringMatching(/❌❌.*@@ line 2 @@/s)]);
});

test('with a language model, other words are answered from the rung that the student has, marked as unchecked', async () => {
  const model = await startModelServer('La prueba 2 espera otro resultado.');
  const answerer = openAnswerer(undefined, { ...model.config, uses: ['questions'] });
  const queue = openQueue(tutor().installation, { ...tutor(), answerer }, {});
  onTestFinished(queue.drain);
  const { send } = student('hablante', queue);
  await send(`p1\n${ONE_BUG}`);
  expect(await send('¿por qué falla?')).toMatchObject({
    level: 'tests',
    text: expect.stringMatching(/which I could not check: La prueba 2/),
  });
  expect(model.received[0].body).not.toMatch(/line 4|>=/);
  model.say('NONE');
  expect((await send('tell me a joke')).text).toContain('did not understand');
});

test('words that are not understood get an offer, reach the log, and go on erasure or with their time', async () => {
  const [erasing, staying] = [student('erasing'), student('staying')];
  await erasing.send(`p1\n${ONE_BUG}`);
  const { text } = await erasing.send('when is the deadline, alpha-mark');
  expect(text).toMatch(/did not understand.*`which test fails`/);
  await erasing.send('no thanks');
  expect(erasing.log().slice(1)).toMatchObject([
    { kind: 'refusal', problem: 'count-above', question: 'when is the deadline, alpha-mark', hint: text },
  ]);
  await staying.send('where is the exam, beta-mark');

  const kept = () => dump(tutor().store()).match(/\w+-mark/g);
  expect((await erasing.send('my data')).file.text).toContain('alpha-mark');
  await erasing.send('erase my data now');
  expect(kept()).toEqual(['beta-mark']);
  await purgeExpired(tutor().installation, clock + 181 * DAY);
  expect(kept()).toBeNull();
});

test('a question after a search that ran out of time does not repeat the test results', async () => {
  const { installation, search, analyst } = tutor();
  const diagnose = async (...job) => ({ ...(await analyst.diagnose(...job)), effort: 'timed-out' });
  const hurried = { analyst: { ...analyst, diagnose }, search: { ...search, budgetSeconds: 1e-6 } };
  const queue = openQueue(installation, { ...tutor(), ...hurried }, {});
  onTestFinished(() => queue.drain());
  const me = student('hurried', queue);
  expect((await me.send(`p1\n${ONE_BUG}# once more`)).text).toMatch(/passes 2 of 3.*ran out of time/s);
  const { level, text } = await me.send('where is my mistake');
  expect(level).toBe('location');
  expect(text).not.toMatch(/passes 2 of 3|ran out of time/);
});
