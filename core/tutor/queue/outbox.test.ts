import { expect, test } from 'vitest';
import { DEFAULTS } from '../../common/defaults.js';
import { plainText } from '../../common/reply.js';
import { insertRequest } from '../../store/requests.js';
import { selectStaffMessages } from '../../store/staff-messages.js';
import { enrolStudent, mergeStudents, selectStudent, updateSeen } from '../../store/students.js';
import { addProblem, addSubmission } from '../../testing/log.js';
import { DAY, deskOf, dump, NOW, temporaryStore } from '../../testing/records.js';
import { eraseOwnData, studentData } from '../privacy/own-data.js';
import { purgeExpired } from '../privacy/retention.js';
import { record } from '../staff/desk.js';
import { describeDelivery, sendToStudent } from '../staff/messages.js';
import { UnreachableError } from './courier.js';
import { RETRY_SECONDS } from './limits.js';
import { deferredMessages, sendNext } from './outbox.js';

const [ANN, BOB, ANN_ON_SLACK] = ['100000000000000001', '100000000000000002', 'U0000000001'];

/** A course with a bot on each platform, and a clock that each round of sending moves on by an hour. */
function course() {
  const store = temporaryStore();
  const problemId = addProblem(store, 'p1');
  const world = { store, time: NOW, sent: [], faults: [], failing: {} };
  const services = { defaults: DEFAULTS, now: () => world.time, onFault: (error) => world.faults.push(error) };
  const desk = { ...deskOf(store), now: services.now };
  const couriers = ['discord', 'slack'].map((platform) => ({
    platform,
    source: platform,
    async sendDirect(account, { reply }, { resumed }) {
      if (world.failing[account]) throw world.failing[account];
      return String(world.sent.push({ account, text: plainText(reply), resumed }));
    },
  }));
  function student(name, source) {
    const studentId = enrolStudent(store, name);
    const request = { courseId: store.courseId, studentId, channel: 'dm', source, key: name, revision: 0, digest: 'd' };
    insertRequest(store, { ...request, content: null, address: null, acceptedAt: NOW });
    const submissionId = addSubmission(store, { student: name, problemId, at: NOW, mask: '0', levels: [] });
    return {
      studentId,
      submissionId,
      write: (text, kind = 'answer') => sendToStudent(desk, { submissionId, kind, text }),
      states: () => selectStaffMessages(store, studentId, problemId).map(({ state }) => state),
      enclosed: () => deferredMessages({ ...services, store, studentId }),
    };
  }
  async function rounds(count) {
    for (let round = 0; round < count; round++, world.time += 3_600_000) await sendNext(store, couriers, services);
    return world.sent;
  }
  return Object.assign(world, { desk, student, rounds });
}

test('each student gets their own messages once and in order, and answers go ahead of corrections', async () => {
  const { student, rounds } = course();
  const [ann, bob] = [student(ANN, 'discord'), student(BOB, 'discord')];
  ann.write('first', 'correction');
  ann.write('second');
  expect(bob.write('urgent').id).toBe(bob.write('urgent').id);
  expect(ann.enclosed()).toBeUndefined();
  expect((await rounds(5)).map(({ account, text }) => [account, text.split('\n')[1]])).toEqual([
    [BOB, 'urgent'],
    [ANN, 'first'],
    [ANN, 'second'],
  ]);
});

test('a joined account is tried where the student last wrote, and then the other', async () => {
  const { store, student, rounds, failing } = course();
  const ann = student(ANN, 'discord');
  const joined = student(ANN_ON_SLACK, 'slack');
  updateSeen(store, joined.studentId, 'Ann Lee', NOW);
  mergeStudents(store, ann.studentId, joined.studentId);
  expect(selectStudent(store, ann.studentId).displayName).toBe('Ann Lee');
  ann.write('one');
  await rounds(1);
  failing[ANN_ON_SLACK] = new UnreachableError();
  ann.write('two');
  expect((await rounds(1)).map(({ account }) => account)).toEqual([ANN_ON_SLACK, ANN]);
});

test('a failure is tried again, and after the last try the message waits for a reply', async () => {
  const { student, rounds, failing, faults } = course();
  const ann = student(ANN, 'discord');
  failing[ANN] = new Error('Bad gateway');
  ann.write('one');
  await rounds(RETRY_SECONDS.length + 3);
  expect([ann.states(), faults.length]).toEqual([['deferred'], RETRY_SECONDS.length + 1]);
  ann.write('two');
  await rounds(1);
  delete failing[ANN];
  expect(await rounds(1)).toMatchObject([{ text: expect.stringContaining('two'), resumed: true }]);
});

test('an exam lock holds a message on both ways, and staff are told', async () => {
  const { desk, student, rounds } = course();
  const [ann, atTerminal] = [student(ANN, 'discord'), student('cy', 'terminal')];
  const message = ann.write('held');
  expect(atTerminal.write('held').state).toBe('deferred');
  record(desk, 'lock', { from: NOW, until: NOW + 2 * 3_600_000 }, { entry: '1' });
  expect([atTerminal.enclosed(), describeDelivery(desk, message)]).toEqual([undefined, expect.stringMatching(/^Held/)]);
  expect(await rounds(2)).toEqual([]);
  expect(await rounds(1)).toHaveLength(1);
  expect(plainText(atTerminal.enclosed().reply)).toContain('held');
});

test("a message is in its student's copy alone, and goes with erasure and retention", async () => {
  const { store, desk, student, rounds } = course();
  const [ann, bob] = [student(ANN, 'discord'), student(BOB, 'discord')];
  ann.write('for-ann');
  bob.write('for-bob');
  expect(JSON.parse(studentData(store, ann.studentId)).fromStaff).toMatchObject([{ text: 'for-ann' }]);
  const elsewhere = { ...desk, store: temporaryStore('other', store.folder) };
  expect(() => sendToStudent(elsewhere, { ...bob, kind: 'answer', text: 'x' })).toThrow('no longer kept');
  eraseOwnData(store, ann.studentId, NOW);
  expect(() => ann.write('again')).toThrow('no longer kept');
  expect((await rounds(2)).map(({ account }) => account)).toEqual([BOB]);
  await purgeExpired(store, NOW + 181 * DAY);
  expect(dump(store)).not.toMatch(/for-(ann|bob)/);
});

test('an empty or overlong message is refused', () => {
  const { store, student } = course();
  const ann = student(ANN, 'discord');
  expect(() => ann.write(' \n```')).toThrow('Write what');
  expect(() => ann.write('x'.repeat(3001))).toThrow('3000 characters, and this has 3001');
  expect(JSON.parse(studentData(store, ann.studentId)).fromStaff).toEqual([]);
});

test("the same words to two of a student's calls are two answers", () => {
  const { store, desk, student } = course();
  const first = student(ANN, 'discord').write('See me.');
  const submissionId = addSubmission(store, {
    student: ANN,
    problemId: first.problemId,
    at: NOW,
    mask: '0',
    levels: [],
  });
  expect(sendToStudent(desk, { submissionId, kind: 'answer', text: 'See me.' }).id).not.toBe(first.id);
});
