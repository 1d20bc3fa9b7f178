import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type ScriptStep, searchScripts } from './beam.js';
import { applyHunks, Scripts } from './script.js';
import { windowsOf } from './windows.js';

const SYMBOLS = ['end', '(', ')', 'a', 'b'];
const NESTING = [0, 1, -1, 0, 0];

/** A decoder to which every action that points ahead is as likely as any other. */
const indifferent =
  (length: number): ScriptStep =>
  async (rows) =>
    rows.map(({ state }) => ({
      memory: new Float32Array(),
      scores: Float32Array.from({ length: NESTING.length + 2 * length }, (_, action) =>
        action < NESTING.length || (action - NESTING.length) >> 1 >= state.cursor ? -1 : -100,
      ),
    }));

test('whatever the decoder prefers, a script changes something, closes its brackets and writes what is allowed', async () => {
  const program = [3, 1, 3, 2, 0];
  const options = { width: 40, floor: -50, allows: (symbol: number) => symbol !== 0 && symbol !== 4 };
  const [written] = await searchScripts(new Scripts(program, NESTING), indifferent(program.length), 1, options);
  const texts = written.map(({ hunks }) =>
    applyHunks(program, hunks, (symbol) => symbol)
      .map((symbol) => SYMBOLS[symbol])
      .join(' '),
  );
  expect(texts).toEqual(expect.arrayContaining(['a a ( a ) end', '( a ) end']));
  expect(written.filter(({ hunks }) => hunks.length === 0)).toEqual([]);
  expect(
    texts.filter((text) => !/^[a() ]*end$/.test(text) || text.split('(').length !== text.split(')').length),
  ).toEqual([]);
  const scores = written.map(({ logProbability }) => logProbability);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
});

test('windows hold the whole program, and none is too long', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(5), { minLength: 1, maxLength: 200, size: 'max' }), (symbols) => {
      const windows = windowsOf(symbols, 16);
      expect(windows.flat()).toEqual(symbols);
      expect(windows.filter(({ length }) => length === 0 || length > 16)).toEqual([]);
    }),
    { seed: 1 },
  );
});

test('an insertion leaves the other windows of a long program as they were', () => {
  const symbols = fc.sample(fc.noBias(fc.nat(150)), { seed: 1, numRuns: 2000 });
  const before = new Set(windowsOf(symbols, 256).map(String));
  expect(
    windowsOf(symbols.toSpliced(30, 0, 1, 2, 3), 256).filter((window) => !before.has(String(window))),
  ).toHaveLength(1);
});
