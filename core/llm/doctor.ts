import type { Check } from '../../sandboxes/doctor.js';
import { askOnce } from './chat.js';
import type { LlmConfig } from './config.js';
import { LlmError } from './transport.js';

const NAME = 'Language model';
const PROBE = { instructions: 'Answer in one word.', material: 'Say OK.', maxTokens: 16 };

/** Asks the model for one word. No code is sent. */
export async function checkLlm(config: LlmConfig | undefined): Promise<Check> {
  if (!config) return { name: NAME, ok: true, detail: 'off; hints work without one' };
  const { model, url, hostedModel, uses, timeoutSeconds, whySeconds } = config;
  const subject = `${model} at ${url}`;
  try {
    await askOnce(config, { ...PROBE, seconds: timeoutSeconds });
    // Second, since the first question may have had to wait for the model to be loaded.
    if (uses.includes('why') || uses.includes('questions')) await askOnce(config, { ...PROBE, seconds: whySeconds });
  } catch (error) {
    if (!(error instanceof LlmError)) throw error;
    const remedy = 'Mend the language model or its RUNG_LLM settings, or set RUNG_LLM=off. Hints work without one.';
    return { name: NAME, ok: false, detail: `${subject} ${error.message}`, remedy };
  }
  const place = hostedModel ? 'hosted' : 'your own server';
  return { name: NAME, ok: true, detail: `${subject} answers; ${place}; used for ${uses.join(', ')}` };
}
