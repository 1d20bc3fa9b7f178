// What staff are told of real requests, on the pages and by a rehearsal.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { plainText } from '../../core/common/reply.js';
import { CORRECT, ONE_BUG, writeFiles } from '../../core/testing/course.js';
import { copyImported } from '../../core/testing/imported.js';
import { answerOf } from '../../core/testing/tutor.js';
import { forget } from '../../core/tutor/privacy/forget.js';
import { commandLine } from '../cli/testing/commands.js';
import { NOW, openSite } from './testing/site.js';
import { percent } from './views/text.js';

const { cwd, rung } = commandLine();
const data = join(cwd, 'state');
const FAR_OFF = "def count_above(limit, values):\n    return 'a`b`c'";
const textOf = (page: string) => page.replace(/<\/?(code|i)\b[^>]*>/g, '').replaceAll('&#39;', "'");

beforeAll(() => copyImported(data));

test('a rehearsal does not count a place alone as a checked hint', async () => {
  const trials = [ONE_BUG, FAR_OFF].map((code, id) => JSON.stringify({ id, problem: 'p1', code }));
  writeFiles({ 'trials.jsonl': trials.join('\n') }, cwd);
  const { stdout } = await rung('rehearse trials.jsonl --out results.jsonl --proposers peer,mutation --budget 4');
  expect(stdout).toMatch(/got a checked hint +1 +50.0%.*no checked hint +1 +50.0%.*a place only +1 /s);
  expect(readFileSync(join(cwd, 'results.jsonl'), 'utf8')).toMatch(/"outcome":"fix".*\n.*"outcome":"place"/);
});

test('the pages give the exact text, and figures that outlast the erasure of an imported student', async () => {
  const site = await openSite(data);
  onTestFinished(site.close);
  const store = site.tutor.store();
  const staff = await site.signIn(store);
  const send = (student: string, text: string) =>
    answerOf(site.tutor, { student, channel: 'lab' }, { kind: 'message', text });
  const figures = async () => [...(await staff.read('')).matchAll(/<dt>(.*?)<\/dt><dd>(.*?)</g)].map((m) => m.slice(1));

  const { reply } = await send('lost', `p1\n${FAR_OFF}`);
  expect(plainText((await send('lost', 'more')).reply)).toContain('line 2');
  for (const code of [ONE_BUG, ONE_BUG, CORRECT]) await send('near', `p1\n${code}`);
  const quoting = plainText(reply)
    .split('\n')
    .find((line) => line.includes('a`b`c'));
  for (const path of ['/log', '/conversations/1']) expect(textOf(await staff.read(path))).toContain(quoting);

  const before = await figures();
  expect(Object.fromEntries(before)).toMatchObject({ 'Hints shown': '3', 'No checked hint': '33%' });
  expect(await forget(store, ['7'], { dryRun: false, block: false, now: NOW, say() {} })).toMatchObject({
    analyses: 4,
  });
  expect(await figures()).toEqual(before);
});

test('a share is not rounded to none or to all', () => {
  expect([0, 1, 150, 299, 300].map((part) => percent(part, 300))).toEqual(['0%', '<1%', '50%', '>99%', '100%']);
});
