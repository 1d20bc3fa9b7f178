import { expect, it } from 'vitest';
import { readLlmConfig, readLlmPolicy } from './config.js';

const at = (url: string, more = {}) => ({ RUNG_LLM: 'openai', RUNG_LLM_MODEL: 'tiny', RUNG_LLM_URL: url, ...more });

it('is off until RUNG_LLM names a provider, whatever else is set', () => {
  expect(readLlmConfig({ OPENAI_API_KEY: 'key', RUNG_LLM_MODEL: 'tiny', RUNG_LLM: ' ' })).toBeUndefined();
  expect(readLlmPolicy({ RUNG_LLM: 'Off', RUNG_LLM_URL: '?' })).toEqual({ proposes: false, hostedModel: null });
});

it('needs only a model for a local Ollama, and leaves the sentence on why off', () => {
  expect(readLlmConfig({ RUNG_LLM: 'Ollama', RUNG_LLM_MODEL: 'tiny' })).toMatchObject({
    url: 'http://127.0.0.1:11434',
    hostedModel: null,
    uses: ['fixes', 'summaries'],
  });
});

it.each(['localhost:8080', 'LOCALHOST', '127.0.0.1', '127.8.9.1', '[::1]:8080'])(
  'takes %s for this machine',
  (host) => {
    expect(readLlmPolicy(at(`http://${host}/v1`))).toEqual({ proposes: true, hostedModel: null });
  },
);

it.each(['192.0.2.7', 'gpu.example.edu', 'localhost.example.org', '127.0.0.1.example.org', '[2001:db8::1]'])(
  'must be told whose server %s is',
  (host) => {
    const url = `https://${host}/v1`;
    expect(() => readLlmPolicy(at(url))).toThrow(/RUNG_LLM_SERVER must be hosted.*or own/);
    expect(readLlmPolicy(at(url, { RUNG_LLM_SERVER: 'own' })).hostedModel).toBeNull();
    expect(readLlmPolicy(at(url, { RUNG_LLM_SERVER: 'Hosted' })).hostedModel).toBe(`tiny at ${host}`);
  },
);

it("never takes a vendor's server for the operator's own", () => {
  const anthropic = { RUNG_LLM: 'anthropic', RUNG_LLM_MODEL: 'tiny' };
  expect(() => readLlmConfig({ ...anthropic, RUNG_LLM_SERVER: 'own' })).toThrow('sent to api.anthropic.com');
  expect(() => readLlmConfig({ ...anthropic, RUNG_LLM_SERVER: 'hosted' })).toThrow('RUNG_LLM_KEY must hold your key');
  expect(() => readLlmConfig({ RUNG_LLM: 'ollama', RUNG_LLM_MODEL: 'tiny:1b-cloud' })).toThrow('sent to ollama.com');
});

it('tells students of a hosted model behind a local proxy, but not of one that never sees their code', () => {
  const proxy = at('http://localhost:4000', { RUNG_LLM_SERVER: 'hosted' });
  expect(readLlmPolicy({ ...proxy, RUNG_LLM_USES: 'Why; summaries' })).toEqual({
    proposes: false,
    hostedModel: 'tiny',
  });
  expect(readLlmPolicy({ ...proxy, RUNG_LLM_USES: 'summaries' }).hostedModel).toBe('tiny');
});

it.each([
  ['ollama', 'http://localhost:11434/api/chat', 'http://localhost:11434'],
  ['ollama', 'http://localhost:11434/', 'http://localhost:11434'],
  ['openai', 'http://localhost/v1/chat/completions', 'http://localhost/v1'],
  ['anthropic', 'http://localhost/v1/messages/', 'http://localhost'],
])('reads the address for %s pasted as %s', (provider, pasted, url) => {
  expect(readLlmConfig(at(pasted, { RUNG_LLM: provider }))?.url).toBe(url);
});

it.each([
  [{ RUNG_LLM: 'gpt' }, 'RUNG_LLM must be one of ollama, openai, anthropic, off'],
  [{ RUNG_LLM_MODEL: '' }, 'RUNG_LLM_MODEL must name the model'],
  [{ RUNG_LLM_URL: '' }, 'RUNG_LLM_URL must give the address'],
  [{ RUNG_LLM_URL: 'localhost:8080' }, 'RUNG_LLM_URL must be an address that starts with http'],
  [{ RUNG_LLM_URL: 'http://me:secret@localhost' }, 'RUNG_LLM_URL must have no password'],
  [{ RUNG_LLM_KEY: 'Bearer secret' }, 'RUNG_LLM_KEY must be the key alone'],
  [{ RUNG_LLM_USES: 'fixes, hints' }, 'RUNG_LLM_USES must list some of fixes, why, questions, summaries'],
  [{ RUNG_LLM_TIMEOUT_SECONDS: '20000' }, 'RUNG_LLM_TIMEOUT_SECONDS must be a number of seconds'],
])('names the fault in %o, and no secret', (wrong, message) => {
  expect(() => readLlmConfig(at('http://localhost', wrong))).toThrow(message);
  expect(() => readLlmConfig(at('http://localhost', wrong))).not.toThrow('secret');
});
