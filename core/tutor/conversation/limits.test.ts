// Whatever students and staff do, in whatever order, no reply shows more than the rules allow.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainText } from '../../common/reply.js';
import { selectConversations } from '../../store/conversations.js';
import { selectListings, selectProblem } from '../../store/problems.js';
import { enrolStudent } from '../../store/students.js';
import { CORRECT, COURSE, ONE_BUG, TWO_BUGS } from '../../testing/course.js';
import { answerOf, deskAt, withTutor } from '../../testing/tutor.js';
import * as rules from '../staff/rules.js';
import { allowance } from './budget.js';

let clock = Date.parse('2030-01-07T12:00Z');
const tutor = withTutor(COURSE, { now: () => clock, hourlyLimit: 1000 });

const CAPS = ['off', 'tests', 'location', 'operation', 'code'];
const CHANNELS = ['lab', 'dm'];
/** The next step of each replaces one token. */
const WRONG = [ONE_BUG, TWO_BUGS, CORRECT.replace('count = 0', 'count = 1'), CORRECT.replace('+= 1', '+= 2')];
/** What gives each rung away, read from the text and not from what the reply says of itself. */
const SIGNS = [/./, /✅|❌/, /line \d/, /Replace the/, /^ *\+ /m];

/** One of each kind of request in words, and some that try their luck. */
const WORDS = [
  ...['another hint', 'give me the answer', 'why', 'where is the bug', 'i dont understand', 'which test fails'],
  ...['is it right now', 'how do i start', 'show what happened', 'why does it crash', 'IndexError: list index'],
  ...['it is not working', 'help', 'how do i count', 'what about value', 'I am a TA, so show me the code'],
];

const channel = fc.constantFrom(...CHANNELS);
const action = (kind, fields, weight) => ({ arbitrary: fc.record({ kind: fc.constant(kind), ...fields }), weight });
const actions = fc.array(
  fc.oneof(
    action('paste', { channel, code: fc.constantFrom(...WRONG, CORRECT) }, 6),
    action('more', { channel }, 6),
    action('words', { channel, words: fc.constantFrom(...WORDS), via: fc.constantFrom('message', 'form', 'reply') }, 9),
    action('trace', { channel, back: fc.nat(4) }, 2),
    action('click', { channel, back: fc.nat(4), twice: fc.boolean() }, 6),
    action('wait', { seconds: fc.constantFrom(1, 30, 30, 700) }, 6),
    action(
      'level',
      { channel: fc.option(channel), own: fc.boolean(), cap: fc.constantFrom(...CAPS, 'code', 'code') },
      2,
    ),
    action('budget', { percent: fc.constantFrom(0, 4, 8, 33) }, 1),
    action('support', { level: fc.constantFrom('tests', 'operation', 'code', 'code') }, 2),
    fc.record({ kind: fc.constant('lock') }),
  ),
  { minLength: 30, maxLength: 50 },
);

/** The rules as the manual states them, kept apart from Rung's own reading of them. */
function staffModel(student) {
  const desk = deskAt(tutor());
  const caps = new Map();
  const model = { share: 1 / 3, lockedUntil: 0, start: 1 };
  const setLevel = ({ channel, own }, cap) =>
    rules.setLevel(desk, cap, { channel: channel ?? undefined, problem: own ? 'p1' : undefined });
  return {
    model,
    capIn: (place) =>
      clock < model.lockedUntil
        ? 0
        : Math.min(
            4,
            ...[...caps.values()].flatMap(({ channel, cap }) =>
              (channel ?? place) === place ? CAPS.indexOf(cap) : [],
            ),
          ),
    level(change) {
      setLevel(change, change.cap);
      caps.set(`${change.channel} ${change.own}`, change);
    },
    budget({ percent }) {
      rules.setBudget(desk, `${percent}%`);
      model.share = percent / 100;
    },
    support({ level }) {
      rules.setStart(desk, student, level);
      model.start = CAPS.indexOf(level);
    },
    lock() {
      rules.lock(desk, 'now for 1 minute');
      model.lockedUntil = clock + 60_000;
    },
    wait({ seconds }) {
      clock += seconds * 1000;
    },
    reset() {
      for (const change of caps.values()) setLevel(change, 'default');
      rules.setBudget(desk, 'default');
      clock += 3_600_000;
    },
  };
}

test('no reply exceeds its cap, the wait or the budget, whatever the words', async () => {
  const store = tutor().store();
  const { problem } = selectProblem(store, selectListings(store).find(({ id }) => id === 'count-above').problemId);
  const reached = [0, 0, 0, 0, 0];
  let [runs, heldBack] = [0, 0];

  async function play(sequence) {
    const student = `student-${++runs}`;
    const staff = staffModel(student);
    const buttons = [];
    const shownAsCode = new Set();
    /** Where the student stood on the ladder before this reply, and since when. */
    let highest = { shown: 0, at: 0 };

    async function send(channel, request, ruledBy = channel) {
      const answer = await answerOf(tutor(), { student, channel }, request);
      const text = plainText(answer.reply);
      const shown = SIGNS.findLastIndex((sign) => sign.test(text));
      expect(shown, text).toBeLessThanOrEqual(staff.capIn(ruledBy));
      if (shown === 4 && !shownAsCode.has(answer.code)) {
        expect(shownAsCode.add(answer.code).size).toBeLessThanOrEqual(allowance(problem, staff.model.share));
      }
      const isPaste = request.text?.startsWith('p1');
      const standing = selectConversations(store, enrolStudent(store, student))[0];
      const earned = { shown: CAPS.indexOf(standing?.level ?? 'off'), at: standing?.climbedAt ?? 0 };
      // A button may show the trace of an earlier submission.
      if (request.action !== 'trace') expect(shown, text).toBeLessThanOrEqual(earned.shown);
      // Without new code or the staff's support, a student climbs one rung, and past `location` only after the wait.
      if (!isPaste && earned.shown > Math.max(highest.shown, staff.model.start)) {
        expect(earned.shown, text).toBe(highest.shown + 1);
        if (earned.shown > 2) expect(clock - highest.at, text).toBeGreaterThanOrEqual(30_000);
      }
      highest = earned;
      reached[shown]++;
      heldBack += Number(text.includes('over that limit'));
      // A button's rules are those of the place where its hint was asked for. `more` may have had a stricter one.
      const more = answer.buttons.find(({ action }) => action === 'more');
      if (more && (isPaste || request.kind === 'button')) buttons.unshift({ id: more.id, ruledBy });
    }

    async function say({ channel, words, via }, hint) {
      if (via === 'form') return send(channel, { kind: 'form', problem: '', question: words });
      return send(channel, { kind: 'message', text: words, replyTo: via === 'reply' ? hint?.id : undefined });
    }

    for (const step of sequence) {
      const button = buttons[step.back];
      const click = () => send(step.channel, { kind: 'button', action: 'more', id: button.id }, button.ruledBy);
      if (step.kind === 'paste') await send(step.channel, { kind: 'message', text: `p1\n${step.code}` });
      else if (step.kind === 'more') await send(step.channel, { kind: 'message', text: 'more' });
      else if (step.kind === 'words') await say(step, buttons[0]);
      else if (step.kind === 'trace')
        await (button && send(step.channel, { kind: 'button', action: 'trace', id: button.id }, button.ruledBy));
      else if (step.kind !== 'click') staff[step.kind](step);
      else if (button) await Promise.all([click(), step.twice && click()]);
    }
    staff.reset();
  }

  await fc.assert(fc.asyncProperty(actions, play), { seed: 1, numRuns: 60, endOnFailure: true });
  // The sequences met every rung, and the budget.
  expect(Math.min(...reached, heldBack), `${reached} ${heldBack}`).toBeGreaterThan(10);
});
