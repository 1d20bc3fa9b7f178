import { expect, test, vi } from 'vitest';
import { COURSE, ONE_BUG, TWO_BUGS } from '../../testing/course.js';
import { answerOf, withTutor } from '../../testing/tutor.js';

const tutor = withTutor(COURSE);

async function send(student: string, code: string) {
  const diagnose = vi.spyOn(tutor().analyst, 'diagnose');
  await answerOf(tutor(), { student, channel: 'lab' }, { kind: 'message', text: `p1\n${code}` });
  const [[call], [result]] = [diagnose.mock.calls, diagnose.mock.settledResults];
  diagnose.mockRestore();
  return { carried: call?.[3].carried, repair: result?.value.repair };
}

test('the rest of a fix is carried to the next attempt, and what comes of it is not given to another student', async () => {
  const { repair } = await send('first', TWO_BUGS);
  expect(repair.stepsLeft).toBe(2);
  const [next, fix] = [repair.step.code, repair.fix].map((code) => `# my second try\n${code}`);
  // A search would name the rule that made its edit.
  expect(await send('first', next)).toMatchObject({ carried: { code: fix }, repair: { fix, rule: null } });
  expect(await send('second', next)).toMatchObject({ carried: undefined, repair: { rule: expect.any(String) } });
});

test('a carried fix that fails the tests gives way to a search', async () => {
  const { repair } = await send('astray', `${TWO_BUGS}\n# astray`);
  const isFirstLine = repair.step.code.includes(ONE_BUG);
  const wrongly = isFirstLine ? TWO_BUGS.replace('count = 1', 'count = 2') : TWO_BUGS.replace('>=', '<');
  const next = await send('astray', `${wrongly}\n# astray`);
  expect(next.carried).toBeDefined();
  expect(next.repair).toMatchObject({ fix: expect.not.stringContaining(next.carried.code), stepsLeft: 2 });
});
