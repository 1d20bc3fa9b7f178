/** Each thread and remote worker reads these settings for itself, so that a key never travels in a job. */
import { BlockList, isIP } from 'node:net';
import { z } from 'zod';
import { number, parseEnvironment, type Variables } from '../common/index.js';

export const PROVIDERS = ['ollama', 'openai', 'anthropic'] as const;
export type Provider = (typeof PROVIDERS)[number];

const USES = ['fixes', 'why', 'questions', 'summaries'] as const;
type Use = (typeof USES)[number];

export interface LlmConfig {
  provider: Provider;
  model: string;
  url: string;
  key: string | undefined;
  /** The model and its host, as students are told of them. Null on the operator's own server. */
  hostedModel: string | null;
  uses: readonly Use[];
  /** For a fix or a summary. */
  timeoutSeconds: number;
  /** For a sentence on why, or an answer to a question. */
  whySeconds: number;
  /** What a reasoning model may spend before its answer. */
  thinkingTokens: number;
}

/** "Any OpenAI-compatible server" could be anywhere, so it has none. */
const DEFAULT_URLS = { ollama: 'http://127.0.0.1:11434', anthropic: 'https://api.anthropic.com', openai: undefined };
/** What the clients add to the address. People paste it with these on. */
const ENDPOINTS = {
  ollama: /(\/api(\/chat)?|\/v1)?\/*$/,
  openai: /(\/chat\/completions)?\/*$/,
  anthropic: /(\/v1(\/messages)?)?\/*$/,
};
const VENDOR_HOSTS = /(^|\.)(anthropic|openai|ollama)\.com$/;
/** A local Ollama passes requests for these models on to its makers' servers. */
const OLLAMA_CLOUD_MODELS = /[:-]cloud$/i;
/** Well inside the five minutes after which a search is taken to be stuck. */
const MAX_TIMEOUT_SECONDS = 180;

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

function isLoopback(hostname: string): boolean {
  const address = hostname.replace(/^\[|\]$/g, '');
  const version = isIP(address);
  return version === 0 ? hostname === 'localhost' : LOOPBACK.check(address, version === 4 ? 'ipv4' : 'ipv6');
}

const oneOf = <const T extends readonly [string, ...string[]]>(choices: T) =>
  z
    .string()
    .toLowerCase()
    .pipe(z.enum(choices, `must be one of ${choices.join(', ')}`));

const Seconds = number(
  `a number of seconds above 0 and at most ${MAX_TIMEOUT_SECONDS}`,
  (seconds) => seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS,
);

const Tokens = number('a whole number from 0 to 100000', (n) => Number.isInteger(n) && n >= 0 && n <= 100_000);

const Address = z
  .url({ protocol: /^https?$/, error: 'must be an address that starts with http:// or https://', abort: true })
  .refine((url) => !/[@?#]/.test(url), 'must have no password or query. A key goes in RUNG_LLM_KEY');

const Uses = z
  .string()
  .transform((list): string[] => list.toLowerCase().match(/[^\s,;]+/g) ?? [])
  .refine((uses): uses is Use[] => uses.every((use) => USES.includes(use as Use)), {
    error: `must list some of ${USES.join(', ')}`,
  });

const Switch = z.object({ RUNG_LLM: oneOf([...PROVIDERS, 'off']).default('off') });

const settingsFor = (provider: Provider) =>
  z
    .object({
      RUNG_LLM_MODEL: z.string('must name the model, as its server knows it'),
      RUNG_LLM_URL: Address.optional(),
      RUNG_LLM_KEY: z
        .string()
        .regex(/^[!-~]+$/, 'must be the key alone, with no spaces')
        .optional(),
      RUNG_LLM_SERVER: oneOf(['hosted', 'own']).optional(),
      // `why` and `questions` are the only unchecked text that a student would see, so they have to be asked for.
      RUNG_LLM_USES: Uses.default(['fixes', 'summaries']),
      RUNG_LLM_TIMEOUT_SECONDS: Seconds.default(20),
      RUNG_LLM_WHY_SECONDS: Seconds.default(5),
      RUNG_LLM_THINKING_TOKENS: Tokens.default(16_000),
    })
    .transform((env, context): LlmConfig => {
      const refuse = (name: keyof typeof env, message: string): never => {
        context.addIssue({ code: 'custom', path: [name], message });
        return z.NEVER;
      };
      const { RUNG_LLM_MODEL: model, RUNG_LLM_KEY: key, RUNG_LLM_SERVER: server } = env;
      const url = env.RUNG_LLM_URL ?? DEFAULT_URLS[provider];
      if (!url) return refuse('RUNG_LLM_URL', 'must give the address of the server, such as http://127.0.0.1:8080/v1');

      const { hostname } = new URL(url);
      const host = provider === 'ollama' && OLLAMA_CLOUD_MODELS.test(model) ? 'ollama.com' : hostname;
      if (server !== 'hosted' && VENDOR_HOSTS.test(host)) {
        return refuse('RUNG_LLM_SERVER', `must be hosted, to allow students' code to be sent to ${host}`);
      }
      if (!server && !isLoopback(host)) {
        return refuse(
          'RUNG_LLM_SERVER',
          `must be hosted, to allow students' code to be sent to ${host}, or own if your institution runs that server`,
        );
      }
      if (!key && VENDOR_HOSTS.test(hostname)) return refuse('RUNG_LLM_KEY', `must hold your key for ${hostname}`);
      return {
        provider,
        model,
        url: url.replace(ENDPOINTS[provider], ''),
        key,
        hostedModel: server !== 'hosted' ? null : isLoopback(host) ? model : `${model} at ${host}`,
        uses: env.RUNG_LLM_USES,
        timeoutSeconds: env.RUNG_LLM_TIMEOUT_SECONDS,
        whySeconds: env.RUNG_LLM_WHY_SECONDS,
        thinkingTokens: env.RUNG_LLM_THINKING_TOKENS,
      };
    });

/** Undefined unless a model has been switched on. Throws `InputError`. */
export function readLlmConfig(env: Variables = process.env): LlmConfig | undefined {
  const provider = parseEnvironment(Switch, env).RUNG_LLM;
  return provider === 'off' ? undefined : parseEnvironment(settingsFor(provider), env);
}

/** What a service allows. It holds no secret. */
export interface LlmPolicy {
  /** Whether the `llm` proposer is on. */
  proposes: boolean;
  /** The hosted model to which code may be sent, for the students' notice. Imported coursework is their code too. */
  hostedModel: string | null;
}

/** For the start of a service, after `.env` has been loaded. It contacts nothing. Throws `InputError`. */
export function readLlmPolicy(env: Variables = process.env): LlmPolicy {
  const { uses = [], hostedModel = null } = readLlmConfig(env) ?? {};
  return { proposes: uses.includes('fixes'), hostedModel };
}
