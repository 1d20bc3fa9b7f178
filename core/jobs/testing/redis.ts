import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { execa } from 'execa';
import { Redis } from 'ioredis';
import { onTestFinished, vi } from 'vitest';
import { temporaryFolder } from '../../testing/course.js';

export const PASSWORD = 'not-a-secret';

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function serverProgram(): Promise<string> {
  for (const program of ['redis-server', 'valkey-server']) {
    if (!(await execa(program, ['--version'], { reject: false })).failed) return program;
  }
  throw new Error('This test needs redis-server or valkey-server. Run: sudo apt install redis-server');
}

/** A real server on loopback that keeps nothing on disk, stopped when the test ends. */
export async function startRedis(more: string[] = []) {
  const [program, port] = await Promise.all([serverProgram(), freePort()]);
  const settings = { bind: '127.0.0.1', port: String(port), save: '', requirepass: PASSWORD, dir: temporaryFolder() };
  const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]);
  let stop = async () => {};

  async function start(): Promise<void> {
    const server = execa(program, [...args, ...more], { reject: false });
    stop = async () => {
      server.kill('SIGKILL');
      await server;
    };
    let log = '';
    server.stdout.on('data', (text) => (log += text));
    await vi.waitUntil(() => /ready to accept/i.test(log), { timeout: 60_000 });
  }

  await start();
  const url = `redis://:${PASSWORD}@127.0.0.1:${port}/3`;
  const client = new Redis(url).on('error', () => {});
  onTestFinished(() => {
    client.disconnect();
    return stop();
  });
  return { url, client, start, stop: () => stop() };
}
