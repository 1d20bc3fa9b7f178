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

/** The model's text, an answer that ends badly or follows some tokens of thought, or a handler that responds itself. */
export type Script = string | Scripted | ((response: ServerResponse) => void);

interface Scripted {
  text: string;
  ending?: Ending;
  thinks?: number;
}

type Ending = 'done' | 'cut' | 'refused';

const BODIES: Record<string, (text: string, ending: Ending, thoughts: string[]) => object[]> = {
  '/api/chat': (text, ending, thoughts) => {
    const line = (content: string, thinking?: string) => ({
      model: 'tiny',
      message: { role: 'assistant', content, thinking },
      done: false,
    });
    // Ollama has no mark for a refusal.
    const parts = ending === 'refused' ? [] : [text.slice(0, 5), text.slice(5)];
    return [
      ...thoughts.map((token) => line('', token)),
      ...parts.map((part) => line(part)),
      { ...line(''), done: true, done_reason: ending === 'cut' ? 'length' : 'stop' },
    ];
  },
  '/v1/chat/completions': (text, ending, thoughts) => {
    const message = ending === 'refused' ? { content: null, refusal: text } : { content: text };
    const choice = {
      index: 0,
      message: { role: 'assistant', reasoning_content: thoughts.join(''), ...message },
      finish_reason: ending === 'cut' ? 'length' : 'stop',
    };
    return [{ id: 'chatcmpl-1', object: 'chat.completion', model: 'tiny', choices: [choice] }];
  },
  '/v1/messages': (text, ending, thoughts) => [
    {
      id: 'msg_1',
      type: 'message',
      role: 'assistant',
      model: 'tiny',
      content: [
        ...(thoughts.length > 0 ? [{ type: 'thinking', thinking: thoughts.join(''), signature: 'x' }] : []),
        ...(text ? [{ type: 'text', text }] : []),
      ],
      stop_reason: { done: 'end_turn', cut: 'max_tokens', refused: 'refusal' }[ending],
      usage: { input_tokens: 1, output_tokens: 1 },
    },
  ],
};

/** As on the real servers, thoughts count against the limit on the answer. */
function bodyFor({ path, body }: Received, { text, ending = 'done', thinks = 0 }: Scripted): object[] | undefined {
  const limit = Number(/"(?:num_predict|max_tokens|max_completion_tokens)":(\d+)/.exec(body)?.[1]);
  const thoughts = Array<string>(Math.min(thinks, limit)).fill(' hmm');
  return thinks >= limit ? BODIES[path]?.('', 'cut', thoughts) : BODIES[path]?.(text, ending, thoughts);
}

/** Lasts until the test ends. */
export async function startModelServer(first: Script, provider: Provider = 'openai') {
  let script = first;
  const received: Received[] = [];
  const server = createServer(async (request, response) => {
    const asked = { path: request.url ?? '', headers: request.headers, body: await readText(request) };
    received.push(asked);
    if (typeof script === 'function') return script(response);
    const values = bodyFor(asked, typeof script === 'string' ? { text: script } : script);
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
