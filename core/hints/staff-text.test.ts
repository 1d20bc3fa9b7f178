import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codeBlock, inline, plainText, text } from '../common/reply.js';
import { readStaffText } from './staff-text.js';

test.each([
  ['Is `a * b` *really* @here?', [text('Is ', inline('a * b'), ' *really* @here?')]],
  ['Try:\n```c\n  i++;\n```\nThen run it.', [text('Try:'), codeBlock('  i++;', 'c'), text('Then run it.')]],
  ['```\nopen\nfence', [codeBlock('open\nfence')]],
  ['```count\n```', [codeBlock('count')]],
  ['So:\n\nif a:\n    b()\n\n    c()\n\nSee?', [text('So:'), codeBlock('if a:\n    b()\n\n    c()'), text('See?')]],
  ['Read https://example.edu/a_b.', [text('Read ', { code: 'https://example.edu/a_b', link: true }, '.')]],
  ['[notes](javascript:go())', [text('[notes](javascript:go())')]],
])('%j keeps its code, and has no other markup', (typed, blocks) => {
  expect(readStaffText(typed)).toEqual(blocks);
});

test('nothing that is typed is lost, and an address or a language cannot end its markup', () => {
  const piece = fc.constantFrom('```', '`', '\n', '\n\n', '  ', 'c', 'x = 1', '<@1>', '>', 'https://a.edu/', '*');
  const bare = (words) => words.replace(/[\s`]/g, '');
  const property = fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
    const reply = readStaffText(pieces.join(''));
    expect(bare(reply.map((block) => (block.language ?? '') + plainText([block])).join(''))).toBe(
      bare(pieces.join('')),
    );
    const unescaped = reply.flatMap(
      (block) => block.language ?? block.parts.flatMap((part) => (part.link ? part.code : [])),
    );
    expect(unescaped.join('')).not.toMatch(/[\s<>`]/);
  });
  fc.assert(property, { seed: 20, numRuns: 500 });
});
