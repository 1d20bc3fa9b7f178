import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { TESTS } from '../../core/course/imports/testing/samples.js';
import { CORRECT, COURSE, ONE_BUG, query, writeFiles } from '../../core/testing/course.js';
import { commandLine } from './testing/commands.js';

const { cwd, rung } = commandLine();

it('init starts a course that passes its check, and overwrites nothing', async () => {
  expect((await rung('init new')).stdout).toContain('rung import new');
  expect(await rung('check new')).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/receipt: ok/) });
  expect((await rung('init new')).stderr).toContain('holds a course already');
});

it('a dry run lists what is read and skipped, and creates nothing', async () => {
  writeFiles({ ...TESTS, 'double/tests/9.out': '' }, join(cwd, 'tests'));
  const { stdout } = await rung('import tests --dry-run --course new', { data: 'untouched' });
  expect(stdout).toMatch(
    /solution.py: the reference.*Would skip:\s+double\/tests\/9.out: an output.*double +python +3 +1/s,
  );
  expect(existsSync(join(cwd, 'untouched'))).toBe(false);
});

it('check finds an input on which accepted solutions disagree with the reference', async () => {
  const weak = String(COURSE['problems/count-above/problem.yaml']).replace('(3, [3, 3, 4])', '(3, [1, 2, 4])');
  const programs = [
    ONE_BUG,
    ONE_BUG.replaceAll('count ', 'n ').replace(/count$/, 'n'),
    CORRECT,
    CORRECT.replace('+= 1', '-= -1'),
  ];
  const history = programs.map((code) => JSON.stringify({ problem: 'p1', code })).join('\n');
  writeFiles({ ...COURSE, 'problems/count-above/problem.yaml': weak, 'history.jsonl': history }, join(cwd, 'weak'));
  await rung('import weak --problem p1');
  const { stdout, exitCode } = await rung('check');
  expect(stdout).toMatch(
    /2 accepted solutions disagree with your reference on this input, of 4 tried.*input +count_above\(/s,
  );
  expect(exitCode).toBe(0);
});

it('check fails for a reference that fails, and goes on to the other problems', async () => {
  writeFiles({ ...COURSE, 'history.jsonl': null, 'problems/double/tests/02.out': '6' }, join(cwd, 'bad'));
  const { stdout, exitCode } = await rung('check bad --json');
  expect(stdout.split('\n').map((line) => JSON.parse(line).findings)).toMatchObject([
    [],
    [{ kind: 'failing', message: expect.stringContaining('fails test 02') }],
  ]);
  expect(exitCode).toBe(1);
});

it('an import that fails does not leave its new course behind', async () => {
  writeFiles({ ...TESTS, 'double/tests/2.out': '6' }, join(cwd, 'wrong'));
  expect((await rung('import wrong --course cs2', { data: 'failed' })).stderr).toContain('fails test 2');
  expect(query(join(cwd, 'failed'), 'SELECT name FROM courses')).toEqual([{ name: 'default' }]);
});
