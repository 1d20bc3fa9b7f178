import { expect, test, vi } from 'vitest';
import { settingsFrom } from './settings.js';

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
