import { expect, test, vi } from 'vitest';
import { settingsFrom } from './settings.js';

test('the llm proposer is off until a model is set, and a search carries its name but not its key', () => {
  expect(() => settingsFrom({ proposers: ['llm'] })).toThrow('Set RUNG_LLM');
  const env = { RUNG_LLM: 'ollama', RUNG_LLM_MODEL: 'tiny', RUNG_LLM_KEY: 'secret', RUNG_LLM_SERVER: 'hosted' };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const { search } = settingsFrom({});
  vi.unstubAllEnvs();
  expect(search).toMatchObject({ proposers: expect.arrayContaining(['peer', 'llm']), hostedModel: 'tiny' });
  expect(JSON.stringify(search)).not.toContain('secret');
});

test('the embedding proposer is off until it is named, or a method for it is', () => {
  vi.stubEnv('RUNG_EMBEDDING', '');
  expect(settingsFrom({}).search.proposers).toEqual(['peer', 'mutation', 'history', 'ccm']);
  expect(settingsFrom({ proposers: ['embedding'] }).search).toMatchObject({
    proposers: ['embedding'],
    embedding: 'carry',
  });
  vi.stubEnv('RUNG_EMBEDDING', 'both');
  expect(settingsFrom({}).search).toMatchObject({
    proposers: expect.arrayContaining(['embedding']),
    embedding: 'both',
  });
  expect(settingsFrom({ embedding: 'decode' }).search.embedding).toBe('decode');
});
