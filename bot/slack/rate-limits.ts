/** Waits out Slack's rate limits. Each is on one method, but the SDK would pause every call that its client makes. */
import { setTimeout } from 'node:timers/promises';

/** For one try. Left to itself, the SDK has no timeout. */
export const TIMEOUT_MS = 15_000;

export type Send = (url: string | URL, init?: RequestInit) => Promise<Response>;

/** A `fetch` that returns a 429 only if the limit would outlast `patienceMs`. */
export function patientFetch(patienceMs: number): Send {
  const pauses = new Map<string, Promise<unknown>>();
  return async (url, init) => {
    const [method, deadline] = [String(url), performance.now() + patienceMs];
    for (;;) {
      await pauses.get(method);
      const response = await fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
      const pauseMs = 1000 * (Number(response.headers.get('retry-after')) || 1);
      if (response.status !== 429 || performance.now() + pauseMs > deadline) return response;
      await response.body?.cancel();
      pauses.set(
        method,
        setTimeout(pauseMs).then(() => pauses.delete(method)),
      );
    }
  };
}
