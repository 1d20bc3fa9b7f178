// Trains real models with PyTorch, which `npm test` installs first. The tests follow on from one another.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { beforeAll, expect, test, vi } from 'vitest';
import { hunksFrom } from '../../core/course/training/embedding/hunks.js';
import { pretrainedSpelling } from '../../core/diagnosis/proposers/embedding/spelling.js';
import { startModelServer } from '../../core/llm/testing/server.js';
import { sourceWith } from '../../core/program/symbols/items.js';
import { transcribe } from '../../core/program/symbols/transcript.js';
import { loadLanguage, parse } from '../../core/program/syntax/program.js';
import { CORRECT, COURSE, ONE_BUG, TWO_BUGS, writeFiles } from '../../core/testing/course.js';
import { EMBEDDING_MODELS, type EmbeddingRecord } from '../../models/embedding/manifest.js';
import { trainerPython } from '../../models/trainer/environment.js';
import { commandLine } from './testing/commands.js';

const { cwd, rung } = commandLine();
const TRAIN = 'train --models embedding --width 32 --steps 75';

const network = (data = 'state') => EMBEDDING_MODELS.read(join(cwd, data, 'models'))[0] as EmbeddingRecord;
const renamed = (code: string) => code.replace(/\bcount\b/g, 'tally').replace(/\bvalue\b/g, 'v');
const hint = async (line: string) => JSON.parse((await rung(`hint p1 ${line} --proposers embedding --json`)).stdout);

/** Synthetic. Six students mend the first value and then the comparison, and a seventh has only the second bug. */
const HISTORY = [...Array(6).fill([TWO_BUGS, ONE_BUG, CORRECT]), [ONE_BUG, CORRECT]].flatMap((codes, student) =>
  codes.map((code: string, order: number) => {
    const own = student % 2 ? code.replace('count += 1', 'count = count + 1') : code;
    return `${JSON.stringify({ problem: 'p1', student, order, code: `# ${student}\n${own}` })}\n`;
  }),
);

/** Leaves in the other data folder what a run would if it were killed near its end. */
async function keepCheckpoint(): Promise<void> {
  const scratch = join(cwd, 'state/training');
  const paths = () => (existsSync(scratch) ? readdirSync(scratch, { recursive: true, encoding: 'utf8' }) : []);
  await vi.waitUntil(() => paths().some((path) => path.endsWith('vectors.bin')), { timeout: 200_000, interval: 20 });
  const checkpoint = paths().find((path) => path.endsWith('.pt'));
  cpSync(join(scratch, checkpoint), join(cwd, 'other/training', checkpoint));
}

beforeAll(async () => {
  writeFiles({ ...COURSE, 'history.jsonl': HISTORY.join('') }, join(cwd, 'course'));
  writeFiles({ 'one.py': renamed(ONE_BUG), 'two.py': renamed(TWO_BUGS) }, cwd);
  expect((await rung('import course')).exitCode).toBe(0);
  cpSync(join(cwd, 'state'), join(cwd, 'other'), { recursive: true });
});

test.for([
  ['mistakes', /no edit model.*rung train/],
  ['train --models embedding --problem double', /there are 0 edits.*needs 10.*Hints work without/s],
  ['train --weights contrast=1', /Choose from contrastive, reconstruction/],
  ['train --weights contrastive=0,reconstruction=0,regularisation=0,script=0,cause=0', /Every loss has weight 0/],
  ['hint p1 one.py --want 11', /2 marks.*3 tests/],
] as const)('`%s` names the cause and the remedy', async ([line, message]) => {
  const { stderr, exitCode } = await rung(line);
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(message);
});

test('a trained model records its data, and training again changes nothing', async () => {
  const running = rung(TRAIN);
  await keepCheckpoint();
  const { stdout, stderr, exitCode } = await running;
  expect(exitCode, stderr).toBe(0);
  expect(stdout).toMatch(/count-above +13 +75 +new, width 32 .* trained/);
  expect(network()).toMatchObject({ trainedOn: [{ problem: 'count-above', edits: 13 }], seed: 1 });
  expect((await rung(TRAIN)).stdout).toContain('unchanged');
});

test.for(['carry', 'script'])("past edits alone mend a program in its author's names: %s", async (method) => {
  expect(await hint(`two.py --embedding ${method}`)).toMatchObject({
    fix: renamed(CORRECT),
    step: renamed(ONE_BUG),
    proposer: 'embedding',
  });
});

test('the published decoder meets a wanted mask exactly, and leaves the rest unsolved', async () => {
  expect(await hint('two.py --want 101 --embedding decode')).toMatchObject({
    mask: '000',
    step: renamed(ONE_BUG),
    stepMask: '101',
    fix: null,
  });
});

test('the two common mistakes are found, counted and named', async () => {
  const { clusters } = JSON.parse((await rung('mistakes --clusters 2 --json')).stdout);
  expect(clusters).toMatchObject([
    { id: 1, summary: 'boundary of a condition off by one', size: 7, students: 7 },
    { id: 2, summary: 'value off by one', size: 6, students: 6 },
  ]);
  expect(clusters[1].examples[0].diff).toContain('-    count = 1\n+    count = 0');
  expect(clusters[1].points).toEqual(
    Array(6).fill({ problem: 'count-above', x: expect.any(Number), y: expect.any(Number) }),
  );
});

test('a language model describes each cluster once, and one that fails is done without', async () => {
  const sentence = 'Students are off by one.';
  const { env, received, say } = await startModelServer((response) => response.writeHead(500).end());
  const failed = await rung('mistakes --clusters 2 --json', { env });
  expect(JSON.parse(failed.stdout).clusters).toHaveLength(2);
  expect(failed.stderr).toContain('HTTP status 500');

  say(sentence);
  const { stdout } = await rung('mistakes --problem P1 --clusters 2', { env });
  expect(stdout).toMatch(/^1\. boundary .*: 7 edits by 7 students/);
  expect(stdout).toContain(`Model-written: ${sentence}`);
  const { clusters } = JSON.parse((await rung('mistakes --clusters 2 --json', { env })).stdout);
  expect(clusters).toMatchObject([{ description: sentence }, { description: sentence }]);
  expect(received).toHaveLength(3);
  expect(received[2]?.body).toContain('+    count = 0');
});

test('an interrupted run goes on from its checkpoint, and ends with the same model', async () => {
  const { stderr, exitCode } = await rung(TRAIN, { data: 'other' });
  expect(exitCode, stderr).toBe(0);
  expect(stderr).not.toContain(' 0/75');
  expect(network('other')).toMatchObject({ parts: network().parts, scriptParts: network().scriptParts });
});

test('a pretrained backbone is read from a folder, and its tokenizer learns the signs that it lacks', async () => {
  const python = await trainerPython(process.env.RUNG_PYTHON, () => {});
  await execa(python, ['-B', fileURLToPath(new URL('testing/tiny_t5.py', import.meta.url)), join(cwd, 't5')]);
  const { stderr, exitCode } = await rung('train --models embedding --backbone t5 --steps 2', { data: 'other' });
  expect(exitCode, stderr).toBe(0);
  expect(network('other').shape).toMatchObject({ width: 16, heads: 2, headSize: 6, start: 0, end: 1 });

  await loadLanguage('python');
  const spelling = await pretrainedSpelling(
    readFileSync(join(cwd, 'other/models', network('other').vocabulary as string)),
  );
  const [wrong, right] = [renamed(ONE_BUG), CORRECT].map((code) => transcribe(parse('python', code)));
  expect(sourceWith(wrong, spelling.decode(spelling.encode(right), wrong))).toBe(renamed(CORRECT));
  const hunks = hunksFrom(spelling.encode(wrong), spelling.encode(right), spelling.nesting);
  expect(sourceWith(wrong, spelling.rewrite(wrong, hunks))).toBe(renamed(CORRECT));
  const { stdout } = await rung('hint p1 one.py --proposers embedding --embedding both --json', { data: 'other' });
  expect(JSON.parse(stdout).fix).toBe(renamed(CORRECT));
});

test('a backbone that cannot be loaded is named, and the model in use stays', async () => {
  const before = network();
  const { stderr, exitCode } = await rung('train --models embedding --backbone course');
  expect([exitCode, network()]).toEqual([1, before]);
  expect(stderr).toMatch(/The backbone course could not be loaded.*Give --backbone/s);
});

test('a damaged bank of edits is reported, and the other proposers carry on', async () => {
  const path = join(cwd, 'state/models', network().trainedOn[0].bank);
  const whole = readFileSync(path);
  writeFileSync(path, whole.subarray(1));
  const [{ stdout, stderr }, listed] = await Promise.all([rung('hint p1 one.py --json'), rung('mistakes')]);
  writeFileSync(path, whole);
  expect(JSON.parse(stdout).fix).toBe(renamed(CORRECT));
  expect(stderr).toMatch(/^warning: .*is damaged.*rung train/);
  expect([listed.exitCode, listed.stderr]).toEqual([1, expect.stringContaining('is damaged')]);
});

test('a model of history that has gone is retired, even when there is too little left for a new one', async () => {
  writeFiles({ ...COURSE, 'history.jsonl': HISTORY[0] }, join(cwd, 'smaller'));
  await rung('import smaller --replace-history', { data: 'other' });
  expect((await rung(TRAIN, { data: 'other' })).exitCode).toBe(1);
  expect(readdirSync(join(cwd, 'other/models'))).toEqual(['embedding.json']);
});

test('new tests make the past masks stale, and dropping the history deletes the past programs', async () => {
  const path = 'problems/count-above/problem.yaml';
  writeFiles({ [path]: `${COURSE[path]}  - {call: 'count_above(1, [1])', expect: '0'}\n` }, join(cwd, 'course'));
  await rung('import course');
  expect((await rung('mistakes')).stderr).toMatch(/tests of count-above have changed.*rung train/);

  writeFileSync(join(cwd, 'state/models', `${'0'.repeat(32)}.bank`), 'left by a run that was killed');
  await rung('import course --no-history --drop-history');
  expect(readdirSync(join(cwd, 'state/models'))).toEqual(['embedding.json']);
});
