import { once } from 'node:events';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { askOnce, askQuietly } from './chat.js';
import { PROVIDERS } from './config.js';
import { checkLlm } from './doctor.js';
import { type Script, startModelServer } from './testing/server.js';

const question = { instructions: 'Be brief.', material: 'a private program', maxTokens: 50, seconds: 100 };
const raw =
  (status: number, body: string, headers = {}): Script =>
  (response) =>
    response.writeHead(status, headers).end(body);

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe.each(PROVIDERS)('the %s client', (provider) => {
  it('sends the question, key and limit, and reads the answer', async () => {
    const { config, received } = await startModelServer('<think>Hmm.</think>\nCafé au lait.', provider);
    expect(await askOnce(config, question)).toBe('Café au lait.');
    expect(received).toHaveLength(1);
    expect(received[0]?.body).toMatch(/"(num_predict|max_tokens)":50\b/);
    for (const part of ['"tiny"', 'Be brief.', 'a private program']) expect(received[0]?.body).toContain(part);
    expect(received[0]?.headers.authorization ?? received[0]?.headers['x-api-key']).toMatch(/test-key$/);
  });

  it("takes no tracing, host or key from the libraries' own variables", async () => {
    const [{ config, received }, other] = [await startModelServer('Yes.', provider), await startModelServer('No.')];
    const printed = vi.spyOn(console, 'log');
    for (const name of ['LANGSMITH_TRACING', 'LANGCHAIN_TRACING_V2', 'LANGCHAIN_VERBOSE']) vi.stubEnv(name, 'true');
    for (const library of ['OPENAI', 'ANTHROPIC', 'OLLAMA', 'LANGSMITH', 'LANGCHAIN']) {
      for (const name of ['BASE_URL', 'ENDPOINT']) vi.stubEnv(`${library}_${name}`, other.origin);
      vi.stubEnv(`${library}_API_KEY`, 'foreign');
      vi.stubEnv(`${library}_CUSTOM_HEADERS`, 'x-more: foreign');
    }
    expect(await askOnce({ ...config, key: undefined }, question)).toBe('Yes.');
    const { CallbackManager } = await import('@langchain/core/callbacks/manager');
    expect(CallbackManager.configure()?.handlers ?? []).toEqual([]);
    expect(JSON.stringify(received)).not.toContain('foreign');
    expect([other.received, printed.mock.calls]).toEqual([[], []]);
  });

  it('logs a refusal, an answer that is cut off and an empty one, which the doctor does not take for answers', async () => {
    const { config, say } = await startModelServer('', provider);
    const onFault = vi.fn();
    for (const [script, cause] of [
      [{ text: 'No.', ending: 'refused' }, 'refused, or said nothing'],
      [{ text: 'def f(', ending: 'cut' }, 'raise RUNG_LLM_THINKING_TOKENS'],
      [' \n', 'refused, or said nothing'],
      ['<think>Let me see', 'refused, or said nothing'],
      [{ text: 'OK', thinks: 20_000 }, 'raise RUNG_LLM_THINKING_TOKENS'],
    ] as const) {
      say(script);
      expect(await askQuietly(config, onFault)(question)).toBeNull();
      expect(onFault.mock.calls.splice(0)).toEqual([[expect.stringContaining(cause)]]);
      expect(await checkLlm(config)).toMatchObject({ ok: false, detail: expect.stringContaining(cause) });
    }
  });

  it('gives a reasoning model room to think, and from then on asks it only once', async () => {
    const { config, received } = await startModelServer({ text: 'Yes.', thinks: 3000 }, provider);
    const roomy = { ...config, thinkingTokens: 30_000 };
    for (let i = 0; i < 2; i++) expect(await askOnce(roomy, question)).toBe('Yes.');
    const limits = received.map(({ body }) => /"(?:num_predict|max_tokens)":(\d+)/.exec(body)?.[1]);
    expect(limits).toEqual(['50', '30050', '30050']);
    expect(await checkLlm(config)).toMatchObject({ ok: true });
  });

  it('names each fault of the server, without retrying, printing or quoting it', async () => {
    const [{ config, say, received }, other] = [await startModelServer('', provider), await startModelServer('')];
    const printed = [vi.spyOn(console, 'log'), vi.spyOn(console, 'warn')];
    const malformed = `gave an answer that is not in the form of the ${provider} API`;
    const faults: [Script, string][] = [
      [raw(401, 'private'), 'answered with HTTP status 401: check RUNG_LLM_KEY'],
      [raw(429, '{"error":"private"}'), 'answered with HTTP status 429: it is over its rate limit or quota'],
      [raw(500, 'private'), 'answered with HTTP status 500'],
      [
        raw(307, '', { location: other.origin }),
        'answered with HTTP status 307: put the address that it redirects to in RUNG_LLM_URL',
      ],
      [raw(200, '<html>private</html>'), malformed],
      [raw(200, '{"private": 1}'), malformed],
      [raw(200, ''), malformed],
      ['long '.repeat(20_000), 'sent far more than was asked for'],
    ];
    for (const [script, message] of faults) {
      say(script);
      await expect(askOnce(config, question)).rejects.toMatchObject({ message });
    }
    expect([received.length, other.received.length]).toEqual([faults.length, 0]);
    for (const spy of printed) expect(spy).not.toHaveBeenCalled();
  });

  it.each(['before', 'after'])('hangs up on a server that stalls %s its first bytes', async (when) => {
    const hangUps: Promise<unknown>[] = [];
    const { config } = await startModelServer((response) => {
      hangUps.push(once(response, 'close'));
      if (when === 'after') response.write('{');
    }, provider);
    await expect(askOnce(config, { ...question, seconds: 0.3 })).rejects.toThrow('did not answer within 0.3 s');
    await Promise.all(hangUps);
  });

  it('is checked by the doctor', async () => {
    const { config, say } = await startModelServer('OK', provider);
    expect(await checkLlm(config)).toMatchObject({ ok: true, detail: expect.stringContaining('your own server') });
    say((response) => response.destroy());
    expect(await checkLlm(config)).toMatchObject({ ok: false, detail: expect.stringContaining('cannot be reached') });
  });
});

it('leaves a failing server alone for a minute, then tries it again', async () => {
  const { config, received, say } = await startModelServer(raw(503, ''));
  const onFault = vi.fn();
  const ask = askQuietly(config, onFault);
  for (let i = 0; i < 5; i++) expect(await ask(question)).toBeNull();
  expect([received.length, onFault.mock.calls.length]).toEqual([3, 3]);

  say('Back.');
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 61_000);
  expect(await ask(question)).toBe('Back.');
});

it('fails the doctor if a word takes longer than the wait for a sentence on why', async () => {
  const { config, say } = await startModelServer((response) => {
    say(() => {});
    response.end(JSON.stringify({ choices: [{ message: { role: 'assistant', content: 'OK' } }] }));
  });
  const check = await checkLlm({ ...config, whySeconds: 0.05 });
  expect(check).toMatchObject({ ok: false, detail: expect.stringContaining('within 0.05 s') });
});
