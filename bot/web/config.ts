import { isIPv6 } from 'node:net';
import { z } from 'zod';
import { number } from '../../core/common/index.js';
import { loadEnvironment } from '../config.js';

/** Where the pages are served, and where browsers find them if that differs, as behind a proxy. */
export interface WebAddress {
  host: string;
  /** 0 takes any free port. */
  port: number;
  publicUrl?: string | undefined;
}

const DEFAULT_PORT = 7864;
const EVERY_ADDRESS = ['0.0.0.0', '::'];

function isOrigin(typed: string): boolean {
  if (!URL.canParse(typed)) return false;
  const { protocol, href, origin } = new URL(typed);
  return /^https?:$/.test(protocol) && href === `${origin}/`;
}

export const WebEnvironment = z
  .object({
    RUNG_WEB_HOST: z
      .union([z.ipv6(), z.hostname()], 'must be a host name or an IP address, with no port')
      .default('127.0.0.1'),
    RUNG_WEB_PORT: number('a port from 0 to 65535', (n) => Number.isInteger(n) && n >= 0 && n <= 65_535).default(
      DEFAULT_PORT,
    ),
    RUNG_WEB_URL: z
      .string()
      .refine(isOrigin, 'must be an address with no path, such as https://rung.example.edu')
      .optional(),
  })
  .transform((env): WebAddress => ({ host: env.RUNG_WEB_HOST, port: env.RUNG_WEB_PORT, publicUrl: env.RUNG_WEB_URL }));

export const loadWebConfig = (): WebAddress => loadEnvironment(WebEnvironment);

/** What links begin with. It has no slash at the end. */
export function baseUrlOf({ host, port, publicUrl }: WebAddress): string {
  const name = EVERY_ADDRESS.includes(host) ? 'localhost' : isIPv6(host) ? `[${host}]` : host;
  return new URL(publicUrl ?? `http://${name}:${port}`).origin;
}
