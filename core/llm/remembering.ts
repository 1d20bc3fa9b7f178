/** Asks for a few sentences while a student waits. */
import { LRUCache } from 'lru-cache';
import { CACHE_SECONDS, hashOf } from '../common/index.js';
import { askQuietly, type Question } from './chat.js';
import { loadClient } from './clients.js';
import type { LlmConfig } from './config.js';

/** Ample for three sentences. */
const MAX_TOKENS = 300;

/** Null if there is no answer. Never rejects. `warn` is told once of each fault. */
export function openRemembering(config: LlmConfig, warn: (message: string) => void) {
  // Loading holds up the thread, so it is done before students arrive. The first question reports a failure.
  loadClient(config.provider).catch(() => {});
  const warned = new Set<string>();
  const ask = askQuietly(config, (message) => {
    if (!warned.has(message)) warn(message);
    warned.add(message);
  });
  // So that asking the same again costs nothing and draws no second answer.
  const answers = new LRUCache<string, Promise<string | null>, Question>({
    // An answer may quote a student who has since been erased.
    ttl: CACHE_SECONDS * 1000,
    ttlAutopurge: true,
    memoMethod: (_key, _stale, { context }) => ask(context),
  });
  return (instructions: string, material: string): Promise<string | null> => {
    const question = { instructions, material, maxTokens: MAX_TOKENS, seconds: config.whySeconds };
    return answers.memo(hashOf(question), { context: question });
  };
}
