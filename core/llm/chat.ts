/** One question to a language model, and its answer as text. */
import type { BaseMessage } from '@langchain/core/messages';
import { loadClient } from './clients.js';
import type { LlmConfig } from './config.js';
import { boundedFetch, LlmError } from './transport.js';

export interface Question {
  instructions: string;
  /** Partly written by students. */
  material: string;
  /** For the answer alone. */
  maxTokens: number;
  seconds: number;
}

/** Null if there is no answer to use, for whatever reason. */
export type Ask = (question: Question) => Promise<string | null>;

/** Room for an answer's envelope, and for Ollama's line of JSON around each token. */
const ANSWER_BYTES = { envelope: 16_384, perToken: 256 };
/** After this many faults in a row a server is left alone for a while, so that each student need not wait for it. */
const REST = { afterFaults: 3, ms: 60_000 };
const TOO_SLOW = 'raise its RUNG_LLM_TIMEOUT_SECONDS or RUNG_LLM_WHY_SECONDS, or use a faster model';
const CUT_OFF = ['length', 'max_tokens', 'model_context_window_exceeded'];
const REFUSED = ['content_filter', 'refusal'];

/** The server works, and the model gave nothing to use. */
export class NoAnswer extends LlmError {}

/** Null if the model ran out of tokens. */
function textOf({ text, response_metadata }: BaseMessage): string | null {
  const { finish_reason, stop_reason, done_reason } = response_metadata as Record<string, string | undefined>;
  const ending = done_reason ?? stop_reason ?? finish_reason ?? '';
  if (CUT_OFF.includes(ending)) return null;
  // Some servers leave a reasoning model's thoughts in its answer.
  const answer = text.split('</think>').at(-1)?.trim();
  if (!answer || answer.startsWith('<think>') || REFUSED.includes(ending))
    throw new NoAnswer('refused, or said nothing: if that goes on, choose another');
  return answer;
}

function causeOf(error: unknown): LlmError | undefined {
  return error instanceof LlmError ? error : error instanceof Error ? causeOf(error.cause) : undefined;
}

async function send(config: LlmConfig, question: Question, thinkingTokens: number, signal: AbortSignal) {
  const makeClient = await loadClient(config.provider);
  const maxTokens = question.maxTokens + thinkingTokens;
  const maxBytes = ANSWER_BYTES.envelope + ANSWER_BYTES.perToken * maxTokens;
  try {
    const bounded = boundedFetch({ signal, maxBytes, jsonLines: config.provider === 'ollama' });
    const answer = await makeClient(config, { maxTokens, thinkingTokens }, bounded).invoke([
      { role: 'system', content: question.instructions },
      { role: 'user', content: question.material },
    ]);
    return textOf(answer);
  } catch (error) {
    if (signal.aborted) throw new LlmError(`did not answer within ${question.seconds} s: ${TOO_SLOW}`);
    throw causeOf(error) ?? new LlmError(`gave an answer that is not in the form of the ${config.provider} API`);
  }
}

/** The models that have needed room to think, within this thread. */
const thinkers = new Set<string>();

/**
 * Every API counts a reasoning model's thoughts against the limit on its answer, and none says which models reason. A
 * server with a small context refuses a high limit outright, so a model gets one only once it has run out of a low one.
 * Throws `LlmError`.
 */
export async function askOnce(config: LlmConfig, question: Question): Promise<string> {
  const { url, model, thinkingTokens } = config;
  // Before the clock starts, since it takes about a second.
  await loadClient(config.provider);
  const signal = AbortSignal.timeout(Math.ceil(1000 * question.seconds));
  const name = `${model} at ${url}`;
  for (const room of thinkers.has(name) ? [thinkingTokens] : new Set([0, thinkingTokens])) {
    const answer = await send(config, question, room, signal);
    if (answer === null) continue;
    if (room > 0) thinkers.add(name);
    return answer;
  }
  throw new NoAnswer('ran out of tokens before the end of its answer: raise RUNG_LLM_THINKING_TOKENS');
}

/** By server, within this thread. */
const faults = new Map<string, { inARow: number; lastAt: number }>();

/** Asks without ever rejecting. `onFault` is told what the operator should mend. */
export function askQuietly(config: LlmConfig, onFault: (message: string) => void): Ask {
  return async (question) => {
    const past = faults.get(config.url);
    if (past && past.inARow >= REST.afterFaults && Date.now() - past.lastAt < REST.ms) return null;
    try {
      const answer = await askOnce(config, question);
      faults.delete(config.url);
      return answer;
    } catch (error) {
      // One student's program can cause this, so it does not count towards a rest.
      if (error instanceof NoAnswer) {
        faults.delete(config.url);
        onFault(`The language model ${error.message}.`);
        return null;
      }
      faults.set(config.url, { inARow: (faults.get(config.url)?.inARow ?? 0) + 1, lastAt: Date.now() });
      const fault = error instanceof LlmError ? error.message : `cannot be loaded: ${error}`;
      onFault(`The language model ${fault}. Run \`rung doctor\` and mend what it finds.`);
      return null;
    }
  };
}
