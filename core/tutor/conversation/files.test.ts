import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { plainText } from '../../common/reply.js';
import { logCsv } from '../../reports/export/csv.js';
import { writeProgSnap2 } from '../../reports/export/progsnap2.js';
import { PRICES, TILL, TWO_FILES, temporaryFolder, WRONG_PRICES } from '../../testing/course.js';
import { answerOf, withTutor } from '../../testing/tutor.js';

const tutor = withTutor(TWO_FILES, { waitSeconds: 0 });
const block = (name: string, code: string) => `**${name}**\n\`\`\`python\n${code}\`\`\`\n`;
const BOTH = block('prices.py', WRONG_PRICES) + block('till.py', TILL);

function chatAs(student: string) {
  return async (message: string) => {
    const { reply, file } = await answerOf(tutor(), { student, channel: 'dm' }, { kind: 'message', text: message });
    return file?.text ?? plainText(reply);
  };
}

it('names the file on each rung, takes a mend to that file alone, and keeps every file on record', async () => {
  const send = chatAs('ana');
  expect(await send(BOTH)).toContain('✅❌✅');
  expect(await send('more')).toContain('line 2 of `prices.py`:\n    2 | if count > 3:');
  expect(await send('more')).toContain('In `prices.py`, ');
  expect(await send('more')).toMatch(/next step in `prices.py`.*\+ {5}if count >= 3/s);
  expect(await send(PRICES)).toMatch(/For `till.py` I used the last version.*Test \S+ passes now.*All 3 tests pass/s);

  const { submissions } = JSON.parse(await send('my data'));
  expect(submissions[1].files).toEqual([
    { name: 'till.py', text: TILL.trimEnd() },
    { name: 'prices.py', text: PRICES.trimEnd() },
  ]);
  expect(await text(logCsv(tutor().store(), {}))).toContain('""name"":""prices.py""');
  const folder = temporaryFolder();
  writeProgSnap2(tutor().store(), {}, folder);
  expect(readdirSync(join(folder, 'CodeStates', '1')).sort()).toEqual(['prices.py', 'till.py']);
  await send('erase my data now');
  expect(await send('my data')).not.toContain('price');
});

it('counts an edit to any file as an edit, and a new comment as none', async () => {
  const send = chatAs('ben');
  await send(BOTH);
  expect(await send(`${WRONG_PRICES}# hm`)).not.toContain('Look at');
  expect(await send('def add(self, count):\n    return price(count)')).toMatch(/I put `add` into your last.*Look at/s);
});

it('asks which of two files is meant, and needs only its name', async () => {
  const send = chatAs('cy');
  const rivals = block('till.py', TILL) + block('prices_old.py', WRONG_PRICES) + block('prices_new.py', PRICES);
  expect(await send(rivals)).toContain('could each be `prices.py`');
  expect(await send('prices_new.py')).toContain('All 3 tests pass');
});

it('says the names that files came under, and logs none of them', async () => {
  const send = chatAs('flo');
  const rivals = block('till.py', TILL) + block('jones_prices.py', WRONG_PRICES) + block('prices_jones.py', PRICES);
  expect(await send(rivals)).toContain('`jones_prices.py` and `prices_jones.py` could each be');
  await send('prices_jones.py');
  expect(await send(block('jones_till.py', TILL) + block('jones.py', 'x = 1\n'))).toContain('I took `jones_till.py`');
  const log = await text(logCsv(tutor().store(), {}));
  expect(log).toContain('I took [a file] as `till.py`');
  expect(log).not.toContain('jones');
});

it('keeps unnamed blocks apart until the problem is named', async () => {
  const send = chatAs('di');
  const blocks = [TILL, PRICES].map((code) => `\`\`\`\n${code}\`\`\``).join('\n');
  expect(await send(`chekout\n${blocks}`)).toContain('Did you mean');
  expect(await send('checkout')).toContain('All 3 tests pass');
});

it("shows a problem's starter", async () => {
  expect(await chatAs('eve')('starter checkout')).toContain('`prices.py`:\n    def price(count):\n        pass');
});
