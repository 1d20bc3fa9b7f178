import { mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { descriptionsFolder, sweep } from '../../../models/lists.js';
import { startModelServer } from '../../llm/testing/server.js';
import { describeClusters } from './describe.js';

const SAMPLES = [['-a < b\n+a <= b'], ['-n = 1\n+n = 0']];

function modelsFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'rung-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

it('asks nothing unless summaries are among the uses', async () => {
  const { config, received } = await startModelServer('');
  expect(await describeClusters(modelsFolder(), SAMPLES, {}, { ...config, uses: ['fixes'] })).toEqual([]);
  expect(received).toEqual([]);
});

it('drops an unusable answer, and asks again only of another model', async () => {
  const [folder, { config, received, say }] = [
    modelsFolder(),
    await startModelServer('See https://example.org for it all.'),
  ];
  expect(await describeClusters(folder, SAMPLES, {}, config)).toEqual([undefined, undefined]);
  say('Students wrote `<` for `<=`.');
  expect(await describeClusters(folder, SAMPLES, {}, config)).toEqual([undefined, undefined]);
  expect(received).toHaveLength(2);
  expect(await describeClusters(folder, SAMPLES, {}, { ...config, model: 'larger' })).toContain(
    'Students wrote < for <=.',
  );
});

it('says when the model runs out of tokens, and asks again once it has more', async () => {
  const text = 'Students are off by one.';
  const [folder, { config }] = [modelsFolder(), await startModelServer({ text, thinks: 2000 })];
  const warnings: string[] = [];
  await describeClusters(folder, SAMPLES, { warn: (each) => warnings.push(each) }, { ...config, thinkingTokens: 0 });
  expect(warnings[0]).toContain('raise RUNG_LLM_THINKING_TOKENS');
  expect(await describeClusters(folder, SAMPLES, {}, config)).toEqual([text, text]);
});

it('keeps the descriptions of the edit models in use, and no others', async () => {
  const [folder, { config }] = [modelsFolder(), await startModelServer('Students are off by one.')];
  await describeClusters(folder, SAMPLES, {}, config);
  sweep(folder);
  expect(readdirSync(descriptionsFolder(folder))).toHaveLength(2);
  renameSync(descriptionsFolder(folder), join(folder, 'descriptions-of-an-earlier-model'));
  sweep(folder);
  expect(readdirSync(folder)).toEqual([]);
});
