import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LANGUAGES } from '../../sandboxes/sandbox.js';
import { essence } from './lexemes.js';
import { dedent, straighten } from './straighten.js';

it.each([
  ['c', 'puts(n ? “it’s” : “no”); i—; c = ‘x’;', `puts(n ? "it’s" : "no"); i--; c = 'x';`],
  ['python', 'if x:\n\u00a0\u00a0y\u200b = ‘it’s’ − 1', "if x:\n  y = 'it’s' - 1"],
  ['python', '“””One\ntwo”””\nx = a // “b”', '"""One\ntwo"""\nx = a // "b"'],
] as const)('straightens what a phone did to %s', (language, typed, plain) => {
  expect(straighten(typed, language)).toBe(plain);
});

it('leaves strings and comments as they are', () => {
  const code = 'say = "a “b”\u00a0— c"  # it’s “fine”';
  expect(straighten(code, 'python')).toBe(code);
});

it('leaves plain text as it is', () => {
  const text = fc.string({ unit: 'binary-ascii' });
  fc.assert(
    fc.property(text, fc.constantFrom(...LANGUAGES), (code, language) => straighten(code, language) === code),
    { seed: 1, numRuns: 1000 },
  );
});

it('removes only the indentation that every line shares', () => {
  expect(dedent('  if x:\n\n      y()')).toBe('if x:\n\n    y()');
  expect(dedent('  x()\ny()')).toBe('  x()\ny()');
});

it("counts no comment or spacing as an edit, but does count Python's indentation", () => {
  expect(essence('int x=1; // one\n', 'c')).toBe(essence('/* 1 */ int x =\n 1;', 'c'));
  expect(essence('if a:\n  b()  # c\n\n  d()', 'python')).toBe(essence('if a :\n  b()\n  d()\n', 'python'));
  expect(essence('if a:\n  b()\n  d()', 'python')).not.toBe(essence('if a:\n  b()\nd()', 'python'));
  expect(essence('s = "a b"', 'python')).not.toBe(essence('s = "a  b"', 'python'));
});
