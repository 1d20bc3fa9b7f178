/** Problems, indexes and model files in Redis, each under the hash of its content. */
import { subtle } from 'node:crypto';
import type { Redis } from 'ioredis';
import { CACHE_SECONDS } from '../../common/index.js';

const contentKey = (name: string) => `rung:content:${name}`;

/** Off the main thread, since a model can be large. */
async function sha256(content: Buffer<ArrayBuffer>): Promise<string> {
  return Buffer.from(await subtle.digest('SHA-256', content)).toString('hex');
}

/** A model file is named for only the start of its hash. */
export async function matches(name: string, content: Buffer<ArrayBuffer>): Promise<boolean> {
  return (await sha256(content)).startsWith(name);
}

/** Has Redis hold the content for a while longer. It is loaded and sent only if Redis lacks it. */
export async function offer(redis: Redis, name: string, load: () => Promise<Buffer>): Promise<void> {
  if (await redis.expire(contentKey(name), CACHE_SECONDS)) return;
  await redis.set(contentKey(name), await load(), 'EX', CACHE_SECONDS);
}

/** Returns its name. */
export async function offerText(redis: Redis, text: string): Promise<string> {
  const content = Buffer.from(text);
  const name = await sha256(content);
  await offer(redis, name, async () => content);
  return name;
}

export async function fetchContent(redis: Redis, name: string): Promise<Buffer> {
  const content = (await redis.getBuffer(contentKey(name))) as Buffer<ArrayBuffer> | null;
  if (content === null) throw new Error(`Redis no longer holds the content ${name}.`);
  if (await matches(name, content)) return content;
  // The service then sends it again.
  await redis.del(contentKey(name));
  throw new Error(`The content ${name} in Redis does not match its hash.`);
}
