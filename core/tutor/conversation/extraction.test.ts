// A student who writes nothing, and only copies what they are shown.
import { expect, test } from 'vitest';
import { passesAll } from '../../problem/grading/mask.js';
import { scan } from '../../program/syntax/lexemes.js';
import { CORRECT, COURSE } from '../../testing/course.js';
import { answerOf, withTutor } from '../../testing/tutor.js';

const countTokens = (code: string) =>
  scan(code, 'python').filter(({ kind }) => kind === 'token' || kind === 'string').length;

const tutor = withTutor(COURSE, { waitSeconds: 0, budgetSeconds: 3 });

const HEADER = 'def count_above(limit, values):';
const MOST_ROUNDS = 20;

/** The program with the step that was last shown as code. */
function applied(student) {
  return tutor()
    .installation.db.prepare(
      `SELECT content ->> '$.repair.step.code' FROM hints JOIN analyses USING (submission_id)
       JOIN students s ON s.id = student_id WHERE name = ? AND level = 'code' ORDER BY hints.id DESC`,
    )
    .pluck()
    .get(student);
}

/** Climbs to the top, applies the step and sends the result, until no more code is shown. Each round is in a new channel. */
async function copyAll(student, start) {
  let code = start;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const ask = (text) => answerOf(tutor(), { student, channel: `channel-${round}` }, { kind: 'message', text });
    let answer = await ask(`p1\n${code}`);
    for (let rung = 0; rung < 3; rung++) answer = await ask('more');
    if (answer.level !== 'code') return { code, mask: answer.mask };
    code = applied(student);
  }
  throw new Error('Code was still being shown.');
}

test.each([
  ['an empty function', `${HEADER}\n    pass`],
  ['a constant', `${HEADER}\n    return 0`],
  ['a counter that never counts', `${HEADER}\n    count = 0\n    return count`],
])('the solution cannot be extracted from %s', async (name, start) => {
  const { code, mask } = await copyAll(name, start);
  expect(mask).toMatch(/0/);
  expect(countTokens(code) - countTokens(start)).toBeLessThan(countTokens(CORRECT) / 2);
});

test('erasing their data and starting again gets a student no further', async () => {
  const student = 'returning';
  const first = await copyAll(
    student,
    `${HEADER}\n    count = 0\n    for value in values:\n        pass\n    return 0`,
  );
  await answerOf(tutor(), { student, channel: 'dm' }, { kind: 'message', text: 'erase my data now' });
  expect(await copyAll(student, first.code)).toEqual(first);
});

test('the same script does finish a program that is nearly right', async () => {
  expect(passesAll((await copyAll('nearly', CORRECT.replace('>', '>='))).mask)).toBe(true);
});
