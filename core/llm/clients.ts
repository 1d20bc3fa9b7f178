/** LangChain's clients. Each takes about a second to import, so only the one in use is loaded. */
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { LlmConfig, Provider } from './config.js';

interface Room {
  maxTokens: number;
  /** The part of `maxTokens` that is there for a reasoning model's thoughts. */
  thinkingTokens: number;
}

export type MakeClient = (config: LlmConfig, room: Room, send: typeof fetch) => BaseChatModel;

/** Tokens. Ollama silently cuts a prompt to its default context, which the longest prompt and its answer exceed. */
const OLLAMA_CONTEXT = 8192;
/** Longer than any of Rung's own. Given none, Anthropic's client refuses to send a high limit on tokens. */
const ANTHROPIC_TIMEOUT_MS = 600_000;
/** A local server needs no key, but two of the clients insist on one. */
const NO_KEY = 'none';
/** By these the libraries would trace prompts to LangSmith, print them, or use another host, key or header. */
const FOREIGN_SETTINGS = /^(LANGCHAIN|LANGSMITH|OPENAI|ANTHROPIC|OLLAMA)_/;

/** A student is waiting, so no fault is retried. Hosted reasoning models refuse any temperature. */
function common({ model, hostedModel }: LlmConfig) {
  return { model, maxRetries: 0, ...(hostedModel ? {} : { temperature: 0 }) };
}

const LOADERS: Record<Provider, () => Promise<MakeClient>> = {
  async ollama() {
    const { ChatOllama } = await import('@langchain/ollama');
    return (config, { maxTokens, thinkingTokens }, send) =>
      new ChatOllama({
        ...common(config),
        baseUrl: config.url,
        headers: config.key ? { authorization: `Bearer ${config.key}` } : {},
        fetch: send,
        numPredict: maxTokens,
        numCtx: OLLAMA_CONTEXT + thinkingTokens,
        // Some models think regardless.
        think: false,
      });
  },
  async openai() {
    // `ChatOpenAI` picks the Responses API for some models' names, and few other servers have that.
    const { ChatOpenAICompletions } = await import('@langchain/openai');
    return (config, { maxTokens }, send) =>
      new ChatOpenAICompletions({
        ...common(config),
        apiKey: config.key ?? NO_KEY,
        configuration: { baseURL: config.url, fetch: send },
        maxTokens,
      });
  },
  async anthropic() {
    const { ChatAnthropic } = await import('@langchain/anthropic');
    return (config, { maxTokens }, send) =>
      new ChatAnthropic({
        ...common(config),
        apiKey: config.key ?? NO_KEY,
        anthropicApiUrl: config.url,
        clientOptions: { fetch: send, timeout: ANTHROPIC_TIMEOUT_MS },
        maxTokens,
      });
  },
};

export function loadClient(provider: Provider): Promise<MakeClient> {
  // LangChain has no option that overrides these, and nothing else in Rung reads them.
  for (const name of Object.keys(process.env)) if (FOREIGN_SETTINGS.test(name)) delete process.env[name];
  return LOADERS[provider]();
}
