import { expect, test } from 'vitest';
import { plainText } from '../../common/reply.js';
import type { Request } from '../../hints/exchange.js';
import { COURSE, ONE_BUG, TWO_BUGS } from '../../testing/course.js';
import { answerOf, deskAt, withTutor } from '../../testing/tutor.js';
import { setClosed } from '../staff/closing.js';

const tutor = withTutor(COURSE, { waitSeconds: 0 });
const DOUBLE = 'number = int(input())\nprint(number + number)';
const CLOSED = { mask: null, level: null, text: expect.stringContaining('is closed') };

const paste = (id: string, code: string) => `${id}\n\`\`\`\n${code}\n\`\`\``;
const close = (id: string, closed = true) => setClosed(deskAt(tutor()), id, closed);

async function ask(request: string | Request, student = 'ann') {
  const sent = typeof request === 'string' ? { kind: 'message' as const, text: request } : request;
  const answer = await answerOf(tutor(), { student, channel: 'dm' }, sent);
  return { ...answer, text: plainText(answer.reply) };
}

test('a closed problem says so by every way in, and goes on where it was when it is reopened', async () => {
  const [more] = (await ask(paste('p1', ONE_BUG))).buttons;
  const queued = ask(paste('p1', TWO_BUGS), 'bob');
  close('p1');
  expect(await queued).toMatchObject(CLOSED);
  const requests: (string | Request)[] = [
    { kind: 'button', action: 'more', id: more?.id as number },
    'more',
    'statement p1',
    'p1',
    { kind: 'form', problem: 'p1', code: TWO_BUGS },
  ];
  for (const request of requests) expect(await ask(request)).toMatchObject(CLOSED);
  expect((await ask('problems')).text).not.toContain('count-above');

  close('p1', false);
  expect(await ask('more')).toMatchObject({ problem: 'count-above', level: 'location' });
});

test("code for a closed problem is not run as the last conversation's, even with no problem left open", async () => {
  await ask(paste('p1', ONE_BUG), 'cy');
  close('double');
  expect(await ask(paste('double', DOUBLE), 'cy')).toMatchObject(CLOSED);
  expect(await ask(paste('', DOUBLE), 'cy')).toMatchObject(CLOSED);
  close('p1');
  expect(await ask(paste('p1', ONE_BUG), 'cy')).toMatchObject(CLOSED);
});
