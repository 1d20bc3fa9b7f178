import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { InputError } from '../../core/common/index.js';
import { openDrafts } from '../../core/course/index.js';
import { createReports, createSearches, type Reports } from '../../core/reports/index.js';
import type { Store, Tutor } from '../../core/tutor/index.js';
import { createApp } from './app.js';
import { baseUrlOf, type WebAddress } from './config.js';
import type { Banner } from './site.js';

/** For a whole request to arrive. Node's five minutes are too few for a large upload from a home connection. */
const REQUEST_TIMEOUT_MS = 30 * 60_000;

export interface WebOptions extends WebAddress, Pick<Tutor, 'installation' | 'analyst' | 'defaults' | 'search'> {
  /** Served to anyone under any host name, as health checks need. */
  routes?: Hono;
  /** Takes any free port if `port` is in use. */
  anyPort?: boolean;
  /** Another process is serving this data folder, so the uploads in it are not leftovers. */
  isShared?: boolean;
  /** Called for each page that is shown. */
  banner?: () => Banner;
  onFault: (error: unknown) => void;
  now?: () => number;
}

export interface Web {
  /** What links begin with. */
  url: string;
  /** For the bots to share. */
  reports: Reports;
  /** Waits for the work in hand. Call it before the tutor is closed. */
  stop(): Promise<void>;
}

async function listen(server: Server, options: WebOptions): Promise<number> {
  const { host, port, anyPort } = options;
  try {
    await once(server.listen(port, host), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE' && anyPort) return listen(server, { ...options, port: 0, anyPort: false });
    const remedy =
      code === 'EADDRINUSE'
        ? 'Stop the program that has that port, or set RUNG_WEB_PORT to another.'
        : 'Check RUNG_WEB_HOST and RUNG_WEB_PORT.';
    throw new InputError(`Cannot serve the web pages (${message}). ${remedy}`, { cause: error });
  }
}

export async function startWeb(options: WebOptions): Promise<Web> {
  const { installation, defaults, host, publicUrl, banner, onFault, now = Date.now } = options;
  const [reports, searches] = [createReports(), createSearches(options)];
  const drafts = await openDrafts(installation.folder, now, onFault, options.isShared);
  const warm = (store: Store) => options.analyst.warm(store);
  const site = { installation, defaults, reports, searches, drafts, warm, host, publicUrl, banner, onFault, now };
  const app = createApp({ ...site, confirmations: new Map() }, options.routes);
  // The chat clients in this process go on using Node's own Request and Response.
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  server.requestTimeout = REQUEST_TIMEOUT_MS;
  const port = await listen(server, options);
  server.on('error', onFault);
  return {
    // A proxy leads to the port that was asked for, and to no other.
    url: baseUrlOf({ host, port, publicUrl: [0, port].includes(options.port) ? publicUrl : undefined }),
    reports,
    async stop() {
      server.close().closeAllConnections();
      await Promise.all([reports.close(), searches.close(), drafts.close()]);
    },
  };
}
