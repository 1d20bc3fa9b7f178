/** The pages, the bots and their queue, started and stopped in the order that loses nothing. */
import { openTutor, startUpkeep, type TutorOptions } from '../../core/tutor/index.js';
import { createAnnouncer, LOOK_EVERY_MS } from '../chat/announcer.js';
import type { ChatBot } from '../chat/context.js';
import type { WebAddress } from '../web/config.js';
import { startWeb, type Web } from '../web/server.js';
import type { BotStarter } from './bots.js';
import { checkHealth, operatorRoutes, type Status } from './health.js';
import type { Log } from './log.js';
import { createMetrics } from './metrics.js';

export interface ServiceOptions {
  tutor: TutorOptions;
  web: WebAddress;
  bots: BotStarter[];
  log: Log;
}

export interface Service {
  url: string;
  bots: ChatBot[];
  /** Answers the requests in hand first. The bots stay connected meanwhile, and keep what comes for the next start. */
  stop(): Promise<void>;
}

export async function startService({ log, ...options }: ServiceOptions): Promise<Service> {
  const metrics = createMetrics();
  const tutor = openTutor({
    ...options.tutor,
    warn: log.warning,
    onFault(error) {
      metrics.countFault();
      log.fault(error);
    },
    onReport(report) {
      metrics.countRequest(report);
      log.info({ request: report }, 'request');
    },
  });
  const status: Status = { phase: 'starting', bots: [] };
  const health = () => checkHealth(tutor, status);
  metrics.watch(tutor, () => health().ok);
  const stopUpkeep = startUpkeep(tutor, (purged) => log.info(purged, 'purged'));
  let web: Web | undefined;

  async function stop(): Promise<void> {
    status.phase = 'stopping';
    await Promise.all([stopUpkeep(), tutor.queue.drain()]);
    await Promise.all(status.bots.map((bot) => bot.stop().catch(tutor.onFault)));
    await web?.stop();
    await tutor.close();
  }

  try {
    web = await startWeb({ ...tutor, ...options.web, routes: operatorRoutes(health, metrics.registry) });
    // For about 45 MB, the first page does not wait for a thread.
    web.reports.warm();
    const context = { tutor, reports: web.reports, webUrl: web.url };
    for (const start of options.bots) status.bots.push(await start(context));
    // Only once every bot has connected, so that a digest which is overdue reaches each platform.
    if (status.bots.length > 0) tutor.queue.every(LOOK_EVERY_MS, createAnnouncer(context));
    status.phase = 'running';
    return { url: web.url, bots: status.bots, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
