import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { expireSubmissions } from '../../core/store/expiry.js';
import { enrolStudent } from '../../core/store/students.js';
import { ONE_BUG, temporaryFolder } from '../../core/testing/course.js';
import { copyImported } from '../../core/testing/imported.js';
import { answerOf } from '../../core/testing/tutor.js';
import { eraseOwnData } from '../../core/tutor/privacy/own-data.js';
import { coursePath } from './links.js';
import { NOW, openSite } from './testing/site.js';

const MARKUP = '<img src=x onerror=alert(1)>';
const CODE = ONE_BUG.replace('    count = 0', `    note = "${MARKUP}"\n    count = 0`);

/** A site on which one student has had a hint. */
async function afterAHint() {
  const data = temporaryFolder();
  await copyImported(data);
  const site = await openSite(data);
  onTestFinished(site.close);
  const ask = (student: string) =>
    answerOf(site.tutor, { student, channel: 'dm' }, { kind: 'form', problem: 'p1', code: CODE });
  await ask('ada');
  const store = site.tutor.store();
  return { site, store, ask, staff: await site.signIn(store) };
}

test('a trace is on the pages as text, and goes with erasure and with age', async () => {
  const { store, staff, ask } = await afterAHint();
  const tried = await (await staff.post('/problems/count-above/try', { code: CODE })).text();
  for (const page of [tried, await staff.read('/conversations/1')]) {
    expect(page).toContain('Step through the run');
    expect(page).not.toContain(MARKUP);
  }

  const traces = () =>
    store.db.prepare("SELECT count(*) FROM analyses WHERE content ->> 'trace' NOT NULL").pluck().get();
  expect(traces()).toBe(1);
  eraseOwnData(store, enrolStudent(store, 'ada'), NOW);
  expect(traces()).toBe(0);
  await ask('grace');
  expect(traces()).toBe(1);
  expireSubmissions(store, NOW + 1, 10);
  expect(traces()).toBe(0);
});

test.runIf(process.env.RUNG_CHROMIUM)('a trace is stepped through by touch and by keyboard, on a phone', async () => {
  const { site, store, staff } = await afterAHint();
  const browser = await chromium.launch({ executablePath: process.env.RUNG_CHROMIUM as string });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    extraHTTPHeaders: { cookie: staff.cookie },
  });
  const complaints: string[] = [];
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', ({ message }) => complaints.push(message));
  await page.goto(`${site.url}${coursePath(store)}/conversations/1`);
  const shown = () => page.locator('.events li:visible').innerText();
  const marked = () => page.locator('.replay [aria-current]').getAttribute('data-line');

  await page.getByText('Step through the run').tap();
  expect(await marked()).toBe('5');
  await page.getByRole('slider').press('Home');
  expect(await shown()).toContain('count_above starts');
  await page.getByRole('button', { name: 'Forward' }).tap();
  expect(await shown()).toContain(`note = '${MARKUP}'`);
  await page.getByRole('button', { name: 'Forward' }).press('ArrowRight');
  expect(await marked()).toBe('3');
  await page.getByRole('button', { name: 'Back' }).tap();
  expect(await marked()).toBe('2');
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  expect(complaints).toEqual([]);
});
