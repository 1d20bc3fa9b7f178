import { randomUUID } from 'node:crypto';
import { cpSync, mkdirSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { CACHE_SECONDS } from '../../core/common/cache.js';
import { EXAMPLE_COURSE, EXAMPLE_MODELS, wrongPrograms } from '../../core/course/examples.js';
import { importCourse } from '../../core/course/import.js';
import { readCourse } from '../../core/course/read-course.js';
import { sweepModels } from '../../core/jobs/remote/models.js';
import { beatChannel, VERSION } from '../../core/jobs/remote/wire.js';
import { MARK, processNamed } from '../../core/jobs/testing/processes.js';
import { PASSWORD, startRedis } from '../../core/jobs/testing/redis.js';
import { AMPLE, openAnalyst, SLOW_BUG } from '../../core/jobs/testing/students.js';
import { modelsFolder, openStore } from '../../core/store/store.js';
import { ONE_BUG, temporaryFolder } from '../../core/testing/course.js';
import { copyImported } from '../../core/testing/imported.js';
import { commandLine } from './testing/commands.js';

const { cwd, rung } = commandLine();
const data = join(cwd, 'service');
const FIXED = { repair: { fix: expect.stringContaining('value > limit') } };
const until = (holds: () => unknown) => vi.waitUntil(holds, { timeout: 100_000, interval: 10 });

beforeAll(async () => {
  await copyImported(data);
  const store = openStore(data);
  await importCourse(store, readCourse(EXAMPLE_COURSE, { problems: ['receipt'], history: false }));
  cpSync(EXAMPLE_MODELS, modelsFolder(store), { recursive: true });
  store.db.close();
});

function startWorker(url: string) {
  const tmp = temporaryFolder();
  const running = rung('worker --jobs 1', { data: join(tmp, 'data'), env: { RUNG_REDIS_URL: url, TMPDIR: tmp } });
  onTestFinished(async () => {
    running.kill('SIGKILL');
    await running;
  });
  let log = '';
  running.stdout.on('data', (text) => (log += text));
  const count = (word: string) => log.split(word).length - 1;
  return { running, tmp, count, isRunningProgram: () => processNamed(MARK, running.pid) };
}

it('two workers share the work, and no request is lost to a kill, a restart of Redis or a stop', async () => {
  const redis = await startRedis();
  const { analyst, ask, warnings } = openAnalyst(data, { redisUrl: redis.url });
  const doomed = startWorker(redis.url);
  const heard = (workers: number) => until(() => analyst.health().workers === workers);
  await heard(1);
  const lasting = startWorker(redis.url);
  await heard(2);

  const both = [ask(SLOW_BUG), ask(`${SLOW_BUG}\n# another`)];
  await Promise.all([doomed.isRunningProgram(), until(() => analyst.load().grading === 2)]);
  doomed.running.kill('SIGKILL');
  for (const { diagnosis, masks } of both) {
    expect(await diagnosis).toMatchObject(FIXED);
    expect(masks).toEqual(['101']);
  }
  // A worker logs a job after it has answered.
  await until(() => lasting.count('Searched'));
  expect(warnings.join()).toContain(`:${doomed.running.pid} did not finish a job`);

  const interrupted = ask(SLOW_BUG);
  await lasting.isRunningProgram();
  await redis.stop();
  expect(await interrupted.diagnosis).toMatchObject(FIXED);
  expect(analyst.health()).toMatchObject({ ok: true, redis: 'down', workers: 0, warnings: [expect.any(String)] });
  await redis.start();
  await heard(1);
  expect(analyst.health()).toMatchObject({ redis: 'up', warnings: [] });
  const searched = lasting.count('Searched');
  expect(await ask(`${ONE_BUG}\n# after the restart`).diagnosis).toMatchObject(FIXED);
  await until(() => lasting.count('Searched') > searched);

  warnings.length = 0;
  const last = ask(SLOW_BUG);
  await until(() => analyst.load().searching);
  await lasting.isRunningProgram();
  lasting.running.kill('SIGTERM');
  expect(await last.diagnosis).toMatchObject(FIXED);
  expect(await lasting.running).toMatchObject({ exitCode: 0 });
  expect(lasting.count('Searched')).toBe(searched + 2);
  expect(warnings).toEqual([]);

  const keys = await redis.client.keys('*');
  expect(keys.filter((key) => !key.startsWith('rung:content:'))).toEqual([]);
  for (const key of keys) expect(await redis.client.ttl(key)).toSatisfy((ttl) => ttl > 0 && ttl <= CACHE_SECONDS);
  expect(readdirSync(lasting.tmp)).toEqual([]);
});

it('a worker fetches models by their hash, and refuses content that does not match', async () => {
  const redis = await startRedis();
  const { analyst, ask, warnings } = openAnalyst(data, { redisUrl: redis.url }, 'receipt');
  const worker = startWorker(redis.url);
  await until(() => analyst.health().workers);
  const wrong = wrongPrograms().find(({ problem, name }) => problem === 'receipt' && name === 'one-bug');
  const code = readFileSync(wrong?.path as string, 'utf8');
  const { grade, repair } = await ask(code, { ...AMPLE, proposers: ['ccm'] }).diagnosis;
  expect(repair).toMatchObject({ proposer: 'ccm' });
  await until(() => worker.count('Searched'));
  expect(warnings).toEqual([]);

  for (const key of await redis.client.keys('rung:content:*')) await redis.client.set(key, '{}');
  expect(await ask(code).diagnosis).toMatchObject({ grade });
  expect(warnings).toEqual([expect.stringContaining('does not match its hash')]);

  expect(readdirSync(worker.tmp)).toHaveLength(1);
  worker.running.kill('SIGTERM');
  await worker.running;
  expect(readdirSync(worker.tmp)).toEqual([]);
});

it("a killed worker's models are swept once they are old", async () => {
  const tmp = temporaryFolder();
  for (const name of ['rung-worker-models-old', 'rung-worker-models-new', 'other-old']) {
    mkdirSync(join(tmp, name));
    if (name.endsWith('old')) utimesSync(join(tmp, name), 0, Date.now() / 1000 - CACHE_SECONDS);
  }
  await sweepModels(tmp);
  expect(readdirSync(tmp).sort()).toEqual(['other-old', 'rung-worker-models-new']);
});

it.each([
  ['of another version', { version: '9.9.9', threads: 'a new shape' }, 'far:1 runs Rung 9.9.9'],
  ['with a hosted model of its own', { hostedModel: 'big at example.com' }, 'would send code to big at example.com'],
])('a worker %s is named, and given nothing', async (_, difference, warning) => {
  const redis = await startRedis();
  const { analyst, warnings } = openAnalyst(data, { redisUrl: redis.url });
  const sound = { version: VERSION, threads: 1, languages: ['python'], hostedModel: null, draining: false, held: [] };
  const beat = JSON.stringify({ id: randomUUID(), name: 'far:1', ...sound, ...difference });
  await until(async () => (await redis.client.publish(beatChannel(3), beat)) && warnings.length);
  expect(warnings).toEqual([expect.stringContaining(warning)]);
  expect(analyst.health()).toMatchObject({ ok: true, redis: 'up', workers: 0, warnings });
});

it('a Redis from before 6.2, which has no GETDEL, is refused by a worker and not used by the service', async () => {
  const { url } = await startRedis(['--rename-command', 'GETDEL', '']);
  const { analyst, warnings } = openAnalyst(data, { redisUrl: url });
  const needs = expect.stringContaining('Rung needs Redis 6.2 or later');
  expect(await startWorker(url).running).toMatchObject({ exitCode: 1, stdout: '', stderr: needs });
  expect(warnings).toEqual([needs]);
  expect(analyst.health()).toMatchObject({ ok: true, redis: 'down', workers: 0 });
});

it('a wrong password is named and not repeated', async () => {
  const { url } = await startRedis();
  const { warnings } = openAnalyst(data, { redisUrl: url.replace(PASSWORD, 'mistyped') });
  await until(() => warnings.length);
  expect(warnings).toEqual([expect.stringContaining('WRONGPASS')]);
  expect(warnings[0]).not.toContain('mistyped');
});

it.each([
  ['', 'There is no RUNG_REDIS_URL'],
  ['queue-host:6379', 'RUNG_REDIS_URL must be an address such as redis://'],
])('`rung worker` with the address "%s" says what it needs', async (url, message) => {
  const { exitCode, stderr } = await rung('worker', { env: { RUNG_REDIS_URL: url } });
  expect({ exitCode, stderr }).toEqual({ exitCode: 1, stderr: expect.stringContaining(message) });
});
