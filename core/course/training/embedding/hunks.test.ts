import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { applyHunks, Scripts } from '../../../../models/embedding/script.js';
import { transcribe } from '../../../program/symbols/transcript.js';
import { loadLanguage, parse } from '../../../program/syntax/program.js';
import { hunksFrom, renumbered } from './hunks.js';

beforeAll(() => loadLanguage('python'));

const SYMBOLS = '$(){}?abc';
const NESTING = [0, 1, -1, 1, -1, 0, 0, 0, 0];
const numbersOf = (text: string) => [...`${text}$`].map((sign) => SYMBOLS.indexOf(sign));

test('the script between any two programs turns one into the other', () => {
  const program = fc.array(fc.integer({ min: 1, max: 5 }), { maxLength: 30 }).map((symbols) => [...symbols, 0]);
  fc.assert(
    fc.property(program, program, (before, after) => {
      const scripts = new Scripts(before, NESTING);
      const actions = scripts.actionsOf(hunksFrom(before, after, NESTING));
      expect(applyHunks(before, scripts.hunksOf(actions), (symbol) => symbol)).toEqual(after);
      expect(scripts.statesOf(actions).at(-1)?.unclosed).toBe(
        new Scripts(after, NESTING).depths.at(-1) - scripts.depths.at(-1),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a new statement that starts as the next one does is written whole', () => {
  expect(hunksFrom(numbersOf('c?(a){a}'), numbersOf('c?(b){b}?(a){a}'), NESTING)).toEqual([
    { at: 1, removed: 0, written: numbersOf('?(b){b}').slice(0, -1) },
  ]);
});

test('a new variable leaves the numbers of the others alone', () => {
  const [before, after] = ['def f(a):\n  b = a\n  return b', 'def f(a):\n  c = 2\n  b = a\n  return b'].map((code) =>
    transcribe(parse('python', code)),
  );
  expect(renumbered(before, after).filter((symbol) => symbol.startsWith('local'))).toEqual(
    [0, 2, 1, 0, 1].map((number) => `local ${number}`),
  );
});
