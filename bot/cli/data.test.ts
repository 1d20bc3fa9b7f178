import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, it } from 'vitest';
import { COURSE, ONE_BUG, UNVARIED_COURSE, writeFiles } from '../../core/testing/course.js';
import { filesHolding } from '../../core/testing/records.js';
import { commandLine } from './testing/commands.js';

const { cwd, rung } = commandLine();
/** A correct program whose one variable is found nowhere else. */
const ZELDAS = 'def count_above(limit, values):\n    return len([zeldas for zeldas in values if zeldas > limit])';
const paste = (code: string) => ({ input: `count-above\n\`\`\`\n${code}\n\`\`\`` });
const holding = (text: string, data = 'state') => filesHolding(join(cwd, data), text);

beforeAll(async () => {
  const row = JSON.stringify({ problem: 'count-above', code: ZELDAS, student: 'z@example.edu', order: 1 });
  writeFiles({ ...UNVARIED_COURSE, 'history.jsonl': `${COURSE['history.jsonl']}${row}\n` }, join(cwd, 'course'));
  await rung('import course --problem count-above');
  await rung('ask --as zelda --in help', paste(`${ONE_BUG} # zeldas own`));
  await rung('ask --as bob --in dm', paste(ONE_BUG));
});

it('reads and exports the log', async () => {
  expect((await rung('log --student zelda --from yesterday')).stdout).toMatch(
    /`zelda` on `count-above`.*\n.*\n.*2 of 3/,
  );
  const { hints, more } = JSON.parse((await rung('log --limit 1 --json')).stdout);
  expect([hints, more]).toMatchObject([
    [{ student: 'bob', channel: 'dm', mask: '101', passed: 2, code: ONE_BUG }],
    true,
  ]);
  const rows = parse<object>((await rung('export --channel dm')).stdout, { columns: true, bom: true });
  const columns = rows.map((row) => ['id', ...Object.keys(row)].sort());
  expect(columns).toEqual([[...Object.keys(hints[0]), 'files', 'x-source'].sort()]);

  expect((await rung('export --format ProgSnap2 --out set')).stderr).toContain('2 submissions by 2 students');
  expect(readFileSync(join(cwd, 'set/MainTable.csv'), 'utf8')).toContain('Intervention,h1,chat-');
});

it('forgets a student, and again from the receipt after a restore, and goes on hinting', async () => {
  await rung('backup copy');
  const { stdout: receipt } = await rung('forget zelda Z@example.edu');
  expect(receipt).toMatch(/^Receipt.*1 submission, 1 hint.*1 on count-above.*rewritten without/s);
  expect([receipt.includes('zelda'), holding('zelda')]).toEqual([false, []]);

  const data = 'restored';
  expect((await rung('restore copy', { data })).stdout).toContain('Anyone erased since then is back');
  expect(holding('zeldas', data)).toEqual(['rung.db']);
  await rung(`forget ${receipt.match(/ref-\w+/g)?.join(' ')}`, { data });
  const { stdout } = await rung('ask --as bob --in dm --json', { data, input: 'more' });
  expect(JSON.parse(stdout)).toMatchObject({ problem: 'count-above', mask: '101' });
  expect(holding('zelda', data)).toEqual([]);
});
