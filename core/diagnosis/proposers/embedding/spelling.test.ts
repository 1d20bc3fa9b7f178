import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { LANGUAGES } from '../../../../sandboxes/sandbox.js';
import { sourceWith } from '../../../program/symbols/items.js';
import { transcribe } from '../../../program/symbols/transcript.js';
import { Vocabulary } from '../../../program/symbols/vocabulary.js';
import { loadLanguage, parse } from '../../../program/syntax/program.js';
import { AWKWARD } from '../../../program/syntax/testing/programs.js';
import { ownSpelling } from './spelling.js';
import { suggestDecoded } from './suggest.js';

beforeAll(async () => {
  for (const language of LANGUAGES) await loadLanguage(language);
});

const spellingOf = (...programs) =>
  ownSpelling(Vocabulary.of([...programs, ...programs].map(({ symbols }) => symbols)).symbols);

test.for(LANGUAGES)("%s: a program that is decoded as itself keeps all its author's text", (language) => {
  const own = transcribe(parse(language, AWKWARD[language]));
  const spelling = spellingOf(own);
  expect(sourceWith(own, spelling.decode(spelling.encode(own), own))).toBe(AWKWARD[language]);
});

test("another's program is decoded in the student's names and layout", () => {
  const own = transcribe(parse('python', 'def f(cost):  # mine\n  total=cost\n  return total'));
  const other = transcribe(parse('python', 'def f(a):\n    b = a * 2\n    return b + a'));
  const spelling = spellingOf(own, other);
  expect(sourceWith(own, spelling.decode(spelling.encode(other), own))).toBe(
    'def f(cost):  # mine\n  total=cost * 2\n  return total + cost',
  );
});

test.for(LANGUAGES)('%s: whatever a decoder writes gives edits inside the program, and no fault', (language) => {
  const own = transcribe(parse(language, AWKWARD[language]));
  const spelling = spellingOf(own);
  const numbers = spelling.encode(own);
  const garble = fc.tuple(fc.nat(numbers.length), fc.nat(40), fc.array(fc.nat(spelling.size - 1), { maxLength: 12 }));
  fc.assert(
    fc.property(garble, ([at, removed, added]) => {
      const pieces = [];
      const family = (edits) => pieces.push(...edits.flatMap((edit) => edit.pieces));
      suggestDecoded(own, spelling.decode(numbers.toSpliced(at, removed, ...added), own), 1, { family, edit() {} });
      expect(
        pieces.filter(({ start, end }) => !(0 <= start && start <= end && end <= own.program.source.length)),
      ).toEqual([]);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a script keeps symbols that the model does not know, and writes only the student's own variables", () => {
  const own = transcribe(parse('python', 'def f(cost):  # mine\n  return rare(cost)'));
  const other = transcribe(parse('python', 'def f(a, b):\n  return a + b'));
  const spelling = spellingOf(other);
  const [first, plus, second] = spelling.encode({ symbols: ['local 0', '+', 'local 1'] });
  const at = own.symbols.indexOf('rare');
  expect(sourceWith(own, spelling.rewrite(own, [{ at, removed: 0, written: [first, plus] }]))).toBe(
    'def f(cost):  # mine\n  return cost + rare(cost)',
  );
  const unknown = spelling.encode(own)[at];
  expect([first, second, unknown].map((number) => spelling.allows(own, number, at))).toEqual([true, false, false]);
});
