import { z } from 'zod';
import { loadEnvironment } from './config.js';

const EXAMPLE = 'must be an address such as redis://:password@host:6379, or rediss:// for TLS';

const Environment = z.object({
  RUNG_REDIS_URL: z
    .url({ protocol: /^rediss?$/, hostname: /./, error: EXAMPLE, abort: true })
    .refine((url) => /^\/?\d*$/.test(new URL(url).pathname), 'may end in the number of a database, and nothing else')
    // The client looks for `rediss://` in lower case, and would otherwise connect without TLS.
    .transform((url) => new URL(url).href)
    .optional(),
});

/** For `AnalystOptions.redisUrl`, and for `rung worker`. */
export function loadRedisUrl(): string | undefined {
  return loadEnvironment(Environment).RUNG_REDIS_URL;
}
