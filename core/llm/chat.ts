/** One question to a language model, and its answer as text. */
import type { BaseMessage } from '@langchain/core/messages';
import { loadClient } from './clients.js';
import type { LlmConfig } from './config.js';
import { boundedFetch, LlmError } from './transport.js';

export interface Question {
  instructions: string;
  /** Partly written by students. */
  material: string;
  maxTokens: number;
  seconds: number;
}

/** Null if there is no answer to use, for whatever reason. */
export type Ask = (question: Question) => Promise<string | null>;

/** Room for an answer's envelope, and for Ollama's line of JSON around each token. */
const ANSWER_BYTES = { envelope: 16_384, perToken: 256 };
/** After this many faults in a row a server is left alone for a while, so that each student need not wait for it. */
const REST = { afterFaults: 3, ms: 60_000 };
const UNFINISHED = ['length', 'max_tokens', 'content_filter', 'refusal'];

function textOf({ text, response_metadata }: BaseMessage): string | null {
  const { finish_reason, stop_reason, done_reason } = response_metadata as Record<string, string | undefined>;
  if (UNFINISHED.includes(done_reason ?? stop_reason ?? finish_reason ?? '')) return null;
  // Some servers leave a reasoning model's thoughts in its answer.
  return text.split('</think>').at(-1)?.trim() || null;
}

function causeOf(error: unknown): LlmError | undefined {
  return error instanceof LlmError ? error : error instanceof Error ? causeOf(error.cause) : undefined;
}

/** Null if the model refuses, says nothing or is cut off. Throws `LlmError` if its server is at fault. */
export async function askOnce(config: LlmConfig, question: Question): Promise<string | null> {
  const { instructions, material, maxTokens, seconds } = question;
  const makeClient = await loadClient(config.provider);
  const signal = AbortSignal.timeout(Math.ceil(1000 * seconds));
  const maxBytes = ANSWER_BYTES.envelope + ANSWER_BYTES.perToken * maxTokens;
  try {
    const send = boundedFetch({ signal, maxBytes, jsonLines: config.provider === 'ollama' });
    const answer = await makeClient(config, maxTokens, send).invoke([
      { role: 'system', content: instructions },
      { role: 'user', content: material },
    ]);
    return textOf(answer);
  } catch (error) {
    if (signal.aborted) throw new LlmError(`did not answer within ${seconds} s`);
    throw causeOf(error) ?? new LlmError(`gave an answer that is not in the form of the ${config.provider} API`);
  }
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
      faults.set(config.url, { inARow: (faults.get(config.url)?.inARow ?? 0) + 1, lastAt: Date.now() });
      const fault = error instanceof LlmError ? error.message : `cannot be loaded: ${error}`;
      onFault(`The language model ${fault}. Run \`rung doctor\` and mend what it finds.`);
      return null;
    }
  };
}
