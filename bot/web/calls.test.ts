// A course with no chat platform: a student at the terminal, and TAs on the web pages.
import { expect, test } from 'vitest';
import { plainText } from '../../core/common/reply.js';
import { COURSE, ONE_BUG, temporaryFolder } from '../../core/testing/course.js';
import { copyImported } from '../../core/testing/imported.js';
import { answerOf } from '../../core/testing/tutor.js';
import { HOUR, openSite } from './testing/site.js';

test('the web pages take calls for a chosen time, and a TA answers one there', async ({ onTestFinished }) => {
  const data = temporaryFolder();
  await copyImported(data, COURSE);
  const site = await openSite(data);
  onTestFinished(site.close);
  const store = site.tutor.store();
  const [ta, colleague] = [await site.signIn(store, 'ta', 'tia'), await site.signIn(store, 'ta', 'col')];
  const say = async (text) =>
    plainText((await answerOf(site.tutor, { student: 'ann', channel: 'lab' }, { kind: 'message', text })).reply);

  await say(`p1\n${ONE_BUG}`);
  expect(await say('ta')).toContain('ask a TA directly');
  expect((await ta.post('/calls/taking', { hours: '9999' })).status).toBe(422);
  await ta.post('/calls/taking', { hours: '2' });
  expect(await say('ta: is <b>this</b> wrong?')).toContain('does not alert them');
  site.clock.now += HOUR / 4;
  expect(await ta.read('/calls')).toMatch(/Waiting \(1\).*15 minutes.*is &lt;b&gt;this/s);
  expect(await ta.read('/log')).toContain('title="Waiting">1<');
  expect(await (await ta.post('/calls/1', { step: 'answer', text: '' })).text()).toMatch(/name="text" aria-invalid/);
  expect(await ta.read('/calls/1')).toMatch(/What they have been told.*Line 4.*the whole fix.*Step through the run/s);

  const [, ladder] = /name="ladder" value="(\d+)"/.exec(await ta.read('/calls/1'));
  await ta.post('/vetoes', { ladder });
  expect(await ta.read('/calls/1')).toContain('Staff have since vetoed this hint');

  const outsider = await site.signIn(site.course('other'));
  const unseen = [outsider.get('/calls/1'), outsider.post('/calls/1', { step: 'answer', text: 'Hi' })];
  expect((await Promise.all(unseen)).map(({ status }) => status)).toEqual([404, 404]);
  expect((await site.visit(store).post('/calls/1', { step: 'claim' })).status).toBe(401);

  await ta.post('/calls/1', { step: 'claim' });
  const refused = await colleague.post('/calls/1', { step: 'answer', text: 'My draft' });
  expect([refused.status, await refused.text()]).toEqual([422, expect.stringMatching(/Take it over first.*My draft/s)]);
  expect(await (await colleague.post('/calls/1', { step: 'takeover', text: 'My draft' })).text()).toContain('My draft');
  await colleague.post('/calls/1', { step: 'answer-done', text: '<i>Ties</i> count with `>=`.' });
  expect(await ta.read('/calls/1')).toMatch(/done by.*col.*&lt;i&gt;Ties.*<code>&gt;=<\/code>.*Not delivered yet/s);
  expect(await ta.read('/rules')).toContain('Took over call 1 from tia');

  site.clock.now += HOUR;
  expect(await say('budget')).toMatch(/from the course staff.*<i>Ties<\/i> count/s);
  expect(await ta.read('/calls')).toMatch(/Nobody is waiting.*Done \(1\).*>delivered/s);
  expect(await say('ta: and now?')).toContain('list of calls');
  expect(await (await colleague.post('/calls/1', { step: 'done' })).text()).toContain('Claim it first');
  expect(await ta.read('/calls')).toMatch(/Waiting \(1\).*and now\?/s);
  site.clock.now += HOUR;
  expect(await say('ta: anyone?')).toContain('ask a TA directly');
  await say('erase my data now');
  expect((await ta.get('/calls/1')).status).toBe(404);
});
