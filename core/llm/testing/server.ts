/** A stand-in on loopback for a model's server. It speaks the three APIs, and says what a test tells it to. */
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { type LlmConfig, type Provider, readLlmConfig } from '../config.js';

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
}

/** The model's text, an answer that ends badly, or a handler that writes the response itself. */
export type Script = string | { text: string; ending: 'cut' | 'refused' } | ((response: ServerResponse) => void);

type Ending = 'done' | 'cut' | 'refused';

const BODIES: Record<string, (text: string, ending: Ending) => object[]> = {
  '/api/chat': (text, ending) => {
    const line = (content: string) => ({ model: 'tiny', message: { role: 'assistant', content }, done: false });
    // Ollama has no mark for a refusal.
    const parts = ending === 'refused' ? [] : [text.slice(0, 5), text.slice(5)];
    return [...parts.map(line), { ...line(''), done: true, done_reason: ending === 'cut' ? 'length' : 'stop' }];
  },
  '/v1/chat/completions': (text, ending) => {
    const message = ending === 'refused' ? { content: null, refusal: text } : { content: text };
    const choice = {
      index: 0,
      message: { role: 'assistant', ...message },
      finish_reason: ending === 'cut' ? 'length' : 'stop',
    };
    return [{ id: 'chatcmpl-1', object: 'chat.completion', model: 'tiny', choices: [choice] }];
  },
  '/v1/messages': (text, ending) => [
    {
      id: 'msg_1',
      type: 'message',
      role: 'assistant',
      model: 'tiny',
      content: [{ type: 'text', text }],
      stop_reason: { done: 'end_turn', cut: 'max_tokens', refused: 'refusal' }[ending],
      usage: { input_tokens: 1, output_tokens: 1 },
    },
  ],
};

/** Lasts until the test ends. */
export async function startModelServer(first: Script, provider: Provider = 'openai') {
  let script = first;
  const received: Received[] = [];
  const server = createServer(async (request, response) => {
    const path = request.url ?? '';
    received.push({ path, headers: request.headers, body: await readText(request) });
    if (typeof script === 'function') return script(response);
    const values =
      typeof script === 'string' ? BODIES[path]?.(script, 'done') : BODIES[path]?.(script.text, script.ending);
    response.writeHead(values ? 200 : 404, { 'content-type': 'application/json' });
    response.end(values?.map((value) => `${JSON.stringify(value)}\n`).join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = (): void => server.close().closeAllConnections();
  onTestFinished(stop);

  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const env = {
    RUNG_LLM: provider,
    RUNG_LLM_MODEL: 'tiny',
    RUNG_LLM_URL: `${origin}/v1`,
    RUNG_LLM_KEY: 'test-key',
    RUNG_LLM_USES: 'fixes,why,summaries',
    RUNG_LLM_TIMEOUT_SECONDS: '100',
    RUNG_LLM_WHY_SECONDS: '100',
  };
  const say = (next: Script): void => {
    script = next;
  };
  return { origin, env, config: readLlmConfig(env) as LlmConfig, received, say, stop };
}
