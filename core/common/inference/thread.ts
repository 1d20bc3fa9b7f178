/** The inference thread. It holds one session for each model, however many threads use it, and outlives them. */
import type { MessagePort } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import { type Device, type Input, openHere, type Session } from '../../../models/onnx.js';
import { CACHE_SECONDS } from '../cache.js';
import { connect } from '../rpc.js';

/** As many as one search thread may keep open: eight networks of a few parts each. */
const MAX_SESSIONS = 32;

/** By the hash of the model. The time is counted from the last use. */
const sessions = new LRUCache<string, Promise<Session>>({
  max: MAX_SESSIONS,
  ttl: CACHE_SECONDS * 1000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
  dispose: (opening) => void opening.then((session) => session.close()).catch(() => {}),
});

const service = {
  /** Whether the session is open. Without `model` it only looks, which saves sending one that is here already. */
  async open(key: string, device: Device, model?: Uint8Array): Promise<boolean> {
    if (model && !sessions.has(key)) sessions.set(key, openHere(model, device));
    try {
      return (await sessions.get(key)) !== undefined;
    } catch (error) {
      sessions.delete(key);
      throw error;
    }
  },
  /** Undefined if the session is not open. */
  run: async (key: string, inputs: Record<string, Input>) => (await sessions.get(key))?.run(inputs),
};
export type InferenceService = typeof service;

export function serve(port: MessagePort): void {
  connect(port, service);
}
