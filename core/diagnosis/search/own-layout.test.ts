import fc from 'fast-check';
import { expect, it } from 'vitest';
import { GRAMMARS } from '../../program/syntax/languages/index.js';
import { lex } from '../../program/syntax/tokens.js';
import { inOwnLayout } from './own-layout.js';

const { java } = GRAMMARS;

it("puts a respaced fix back into the student's layout", () => {
  const original = 'int f(int n){\n\tint s=0; // sum\n\n\tfor(int i=0;i<n;i++){\n\t\ts+=i;\n\t}\n\treturn s;\n}';
  const fix =
    'int f(int n) {\n    int s = 0;\n    for (int i = 0; i<=n; i++) {\n        s += i;\n    }\n    return s;\n}';
  expect(inOwnLayout(java, original, fix)).toBe(original.replace('i<n', 'i<=n'));
});

it('never changes the tokens of a fix', () => {
  const piece = fc.constantFrom('a', 'b', '+', '=', '{', '}', ';', ' ', '\n', '\n\n', '\n  ', ' // note\n');
  const text = fc.array(piece, { maxLength: 25 }).map((pieces) => pieces.join(''));
  const property = fc.property(text, text, (original, fix) => {
    expect(lex(java, inOwnLayout(java, original, fix))).toEqual(lex(java, fix));
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});
