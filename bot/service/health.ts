import { statfsSync } from 'node:fs';
import { Hono } from 'hono';
import type { Registry } from 'prom-client';
import type { Tutor } from '../../core/tutor/index.js';
import type { ChatBot } from '../chat/context.js';

/** Room for some thousands of requests, so that there is time to act. */
const LOW_DISK_BYTES = 32 * 1024 * 1024;

/** What changes as the service starts and stops. */
export interface Status {
  phase: 'starting' | 'running' | 'stopping';
  bots: ChatBot[];
}

/** Anyone who can reach the port may read it, so it says nothing of any course. */
export function checkHealth({ installation, analyst, queue }: Tutor, { phase, bots }: Status) {
  const { bavail, bsize } = statfsSync(installation.folder);
  const { ok: jobs, redis, workers } = analyst.health();
  const checks = { jobs, disk: bavail * bsize >= LOW_DISK_BYTES, chat: bots.every((bot) => bot.isConnected()) };
  const ok = phase === 'running' && Object.values(checks).every(Boolean);
  return { ok, phase, checks, bots: bots.length, requests: queue.size(), redis, workers };
}

export function operatorRoutes(health: () => { ok: boolean }, registry: Registry): Hono {
  return new Hono()
    .get('/healthz', (c) => {
      const found = health();
      return c.json(found, found.ok ? 200 : 503);
    })
    .get('/metrics', async (c) => c.body(await registry.metrics(), 200, { 'content-type': registry.contentType }));
}
