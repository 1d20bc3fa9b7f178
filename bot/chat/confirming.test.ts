// A surprising change is made only when staff insist, by each way in.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { selectSettings } from '../../core/store/settings.js';
import { copyImported } from '../../core/testing/imported.js';
import { commandLine } from '../cli/testing/commands.js';
import { emptySite } from '../web/testing/site.js';
import { onStage, PLATFORMS } from './testing/stage.js';

const when = 'now for 10 days';
const QUERY = /I read that as .* That is 10 days. Nothing was changed./;

describe.each(PLATFORMS)('on %s', (_, open) => {
  const stage = onStage(open);

  test('a long lock needs confirm:yes', async () => {
    const instructor = stage.chat.person(stage.chat.channel(), { admin: true });
    const run = (name, values = {}) => stage.read(instructor.staff(name, values));
    expect(await run('lock', { when })).toMatch(new RegExp(`${QUERY.source}.*confirm:yes`));
    expect(await run('rules')).not.toContain('Lock');
    expect(await run('lock', { when, confirm: 'yes' })).toContain('in force now');
    expect(await run('rules')).toContain('Lock');
  });
});

test('on the web, a long lock needs a second button, which may be clicked twice', async () => {
  const site = await emptySite();
  const store = site.course('cs1');
  const staff = await site.signIn(store);
  const page = await (await staff.post('/rules/lock', { value: when })).text();
  expect(page).toMatch(QUERY);
  expect(selectSettings(store)).toEqual([]);
  const hidden = [...page.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)].map(([, ...field]) => field);
  await Promise.all([1, 2].map(() => staff.post('/rules/lock', Object.fromEntries(hidden))));
  expect(selectSettings(store)).toHaveLength(1);
});

describe('on the command line', () => {
  const { cwd, rung } = commandLine();

  test('a long lock needs --yes, and nothing runs with a misspelt setting', async () => {
    await copyImported(join(cwd, 'state'));
    expect(await rung(`lock ${when}`)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('--yes') });
    expect((await rung(`lock ${when} --yes`)).stdout).toContain('Lock `1`');

    writeFileSync(join(cwd, '.env'), '\uFEFFRUNG_REVEAL_SHARE=1/4\r\n');
    expect((await rung('why')).stdout).toContain('25% of the reference');
    writeFileSync(join(cwd, '.env'), 'RUNG_REVAEL_SHARE=1/4\n');
    expect(await rung('why')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('RUNG_REVEAL_SHARE?') });
  });
});
