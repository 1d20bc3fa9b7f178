/** The one way out to a model's server. Its faults never quote a request or an answer, which may hold a student's code. */
import { ModelError } from '../../models/errors.js';

export class LlmError extends ModelError {}

const MEANINGS: Record<number, string> = {
  401: 'check RUNG_LLM_KEY',
  403: 'check RUNG_LLM_KEY',
  404: 'check RUNG_LLM_MODEL and RUNG_LLM_URL',
  429: 'it is over its rate limit or quota',
};

function faultOf(status: number): LlmError {
  const meaning = status < 400 ? 'put the address that it redirects to in RUNG_LLM_URL' : MEANINGS[status];
  return new LlmError(`answered with HTTP status ${status}${meaning ? `: ${meaning}` : ''}`);
}

async function readUpTo(response: Response, maxBytes: number): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw new LlmError('sent far more than was asked for');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

export interface Bounds {
  signal: AbortSignal;
  maxBytes: number;
  /** Whether the body is one JSON value a line, and not one in all. */
  jsonLines: boolean;
}

/**
 * A `fetch` that gives a client only whole, well-formed successes. Left to themselves, the clients follow redirects to
 * any host and read any length, and Ollama's prints what it cannot parse and does not hang up on a silent server.
 */
export function boundedFetch({ signal, maxBytes, jsonLines }: Bounds): typeof fetch {
  return async (input, init) => {
    const response = await fetch(input, { ...init, signal, redirect: 'manual' }).catch(() => {
      throw new LlmError('cannot be reached: check that its server is running, and RUNG_LLM_URL');
    });
    if (!response.ok) {
      await response.body?.cancel();
      throw faultOf(response.status);
    }
    const body = await readUpTo(response, maxBytes);
    for (const value of jsonLines ? body.trim().split('\n') : [body]) JSON.parse(value);
    return new Response(body, { headers: { 'content-type': 'application/json' } });
  };
}
