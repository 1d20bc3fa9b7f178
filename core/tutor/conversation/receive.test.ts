// The verdict is about what was sent, by whichever way it comes.
import { describe, expect, test } from 'vitest';
import { plainText } from '../../common/reply.js';
import type { Request } from '../../hints/exchange.js';
import { CORRECT, COURSE, query } from '../../testing/course.js';
import { withTutor } from '../../testing/tutor.js';
import type { Answer } from '../tutor.js';

const tutor = withTutor(COURSE, { waitSeconds: 0 });

const F = '```';
const TWICE = `${F}\nprint(int(input()) * 2)\n${F}`;
/** Right but for a capital letter, which a paste would be spared. */
const CAPITAL = CORRECT.replace('return', 'Return');
const upload = { name: 'mine.py', url: '', size: 0 };

async function send(student: string, asked: string | Request, deliver = (_: Answer) => {}) {
  const request: Request = typeof asked === 'string' ? { kind: 'message', text: asked } : asked;
  let answer: Answer;
  await tutor().queue.ask(tutor().store(), { student, channel: 'dm' }, request, {
    download: async () => Buffer.from(CAPITAL),
    deliver(delivered) {
      deliver(delivered);
      answer = delivered;
    },
  });
  return { ...answer, text: plainText(answer.reply) };
}

describe('a file is run as it stands', () => {
  const asItStands = { problem: 'count-above', code: CAPITAL, mask: null };

  test('as an attachment or in the form, unlike a paste', async () => {
    expect(await send('ana', { kind: 'message', text: 'p1', upload })).toMatchObject(asItStands);
    expect(await send('ana', { kind: 'form', problem: 'p1', upload })).toMatchObject(asItStands);
    expect(await send('ana', `p1\n${CAPITAL}`)).toMatchObject({ code: CORRECT, mask: '111' });
  });

  test('when its id comes afterwards, with what was left out beside it', async () => {
    await send('ben', { kind: 'message', text: `p99\n${TWICE}`, upload });
    const answer = await send('ben', 'p1');
    expect(answer).toMatchObject(asItStands);
    expect(answer.text).toContain('I ran only `mine.py`, and left out the code that you pasted.');
  });

  test('when it is tried again, or run again for `more`', async () => {
    const lose = () => {
      throw new Error('undelivered');
    };
    await expect(send('cy', { kind: 'form', problem: 'p1', upload }, lose)).rejects.toThrow('undelivered');
    expect(await send('cy', 'more')).toMatchObject(asItStands);
    query(tutor().store().folder, 'DELETE FROM analyses');
    expect(await send('cy', 'more')).toMatchObject(asItStands);
  });
});

test('an ordinary word starts a conversation, but does not take one over', async () => {
  const chatter = 'I had to double check this';
  expect((await send('dee', `${chatter}\n${TWICE}`)).problem).toBe('double');
  await send('dee', `p1\n${CORRECT}`);
  expect((await send('dee', chatter)).text).toContain('All 3 tests pass');
  const stayed = await send(
    'dee',
    `${chatter}\n${F}\n${CORRECT.replace('count_above', 'countAbove')}\ncount_above = countAbove\n${F}`,
  );
  expect(stayed).toMatchObject({ problem: 'count-above', mask: '111' });
  expect(stayed.text).toContain('I went on with `count-above`. If you meant `double`');
  expect(await send('dee', `now on double\n${TWICE}`)).toMatchObject({ problem: 'double', mask: '11' });
});
