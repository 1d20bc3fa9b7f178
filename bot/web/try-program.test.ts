import { expect, test } from 'vitest';
import { CORRECT, ONE_BUG, temporaryFolder } from '../../core/testing/course.js';
import { copyImported } from '../../core/testing/imported.js';
import { openSite } from './testing/site.js';

const F = '```';

test("the problem page's box reads a paste as chat does", async ({ onTestFinished }) => {
  const data = temporaryFolder();
  await copyImported(data);
  const site = await openSite(data);
  onTestFinished(site.close);
  const staff = await site.signIn(site.tutor.store());
  const tryOut = async (code: string) => (await staff.post('/problems/count-above/try', { code })).text();

  const page = await tryOut(
    `p1, is it right now?\r\n${F}py\n${CORRECT}\n${F}\nyesterday I had\n${F}\n${ONE_BUG}\n${F}`,
  );
  expect(page).toContain('All 3 tests pass');
  expect(page).toContain('Your message has 2 code blocks. I ran only block 1.');
  expect(await tryOut('why does it fail?')).toContain('No code was found');
});
