import { expect, test } from 'vitest';
import type { Runner } from '../runner.js';
import { createJailPool, JAILS } from './jail-pool.js';

function poolOf() {
  const started: { alive: boolean }[] = [];
  const pool = createJailPool(() => {
    const runner = { alive: true, close: async () => void Object.assign(runner, { alive: false }) };
    started.push(runner);
    return runner as unknown as Runner;
  });
  return { pool, started };
}

test('work in turn shares one jail, and work that overlaps never does', async () => {
  const { pool, started } = poolOf();
  const busy = new Set<Runner>();
  const work = async (runner: Runner) => {
    expect(busy.has(runner)).toBe(false);
    busy.add(runner);
    await new Promise(setImmediate);
    busy.delete(runner);
  };
  await pool.use(work);
  await pool.use(work);
  expect(started).toHaveLength(1);
  await Promise.all(Array.from({ length: 7 }, () => pool.use(work)));
  expect(started).toHaveLength(JAILS);
});

test('a jail is renewed only after its work, and none starts once the pool is closed', async () => {
  const { pool, started } = poolOf();
  await pool.use(async (runner) => {
    pool.renew();
    expect(runner.alive).toBe(true);
  });
  await pool.use(async () => {});
  expect(started.map(({ alive }) => alive)).toEqual([false, true]);
  await pool.close();
  await expect(pool.use(async () => {})).rejects.toThrow('closed');
  expect(started.map(({ alive }) => alive)).toEqual([false, false]);
});
