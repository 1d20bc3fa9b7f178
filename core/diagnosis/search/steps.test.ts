import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { loadLanguage, parse } from '../../program/syntax/program.js';
import { applyHunks, hunksBetween, splitHunk } from './hunks.js';
import { progress } from './partials.js';
import { partsOf } from './parts.js';

beforeAll(() => loadLanguage('c'));

it.each([
  ['the same operator', ['n = n > 1;', 'm = m > 2;'], ['n = n >= 1;', 'm = m >= 2;'], 1],
  ['a clause about another variable', ['n = n;', 'm = m;'], ['n = n || m > 9;', 'm = m || n > 9;'], 1],
  ['the same ending of a text', ['puts("up");', 'puts("down");'], ['puts("up!");', 'puts("down!");'], 1],
  ['different operators', ['n = n > 1;', 'm = m < 2;'], ['n = n >= 1;', 'm = m <= 2;'], 2],
  ['different texts', ['puts("up");', 'puts("down");'], ['puts("Up");', 'puts("down!");'], 2],
])('cuts two changes of %s into parts', (_, own, fixed, count) => {
  const code = (lines: string[]): string => `void f(int n, int m) {\n${lines.join('\nn++;\n')}\n}\n`;
  expect(partsOf(parse('c', code(own)), hunksBetween(code(own), code(fixed)))).toHaveLength(count);
});

it('parts a change inside a new block from the block', () => {
  const own = 'void f(int n) {\n  g(n);\n  h(n);\n}\n';
  const fixed = 'void f(int n) {\n  while (n--) {\n    g(n);\n    h(n + 1);\n  }\n}\n';
  const program = parse('c', own);
  const lines = hunksBetween(own, fixed).flatMap((hunk) => splitHunk(program.grammar, hunk));
  expect(partsOf(program, lines).map((part) => part.flatMap(({ added }) => added.map((line) => line.trim())))).toEqual([
    ['while (n--) {', 'g(n);', '}'],
    ['h(n + 1);'],
  ]);
});

it('loses nothing of a change by splitting it into lines', () => {
  const { grammar } = parse('c', '');
  const line = fc.constantFrom('n++;', 'n--;', 'if (n) {', 'if (n > m) {', '}', 'g(n, m);', '');
  const text = fc.array(line, { maxLength: 8 }).map((lines) => lines.join('\n'));
  const property = fc.property(text, text, (from, to) => {
    const lines = hunksBetween(from, to).flatMap((hunk) => splitHunk(grammar, hunk));
    expect(applyHunks(from, lines)).toBe(to);
  });
  fc.assert(property, { seed: 1 });
});

// Two of the problem's tests, then the extra ones.
it.each([
  ['mends half', '00 0000', '10 1100', 0.5],
  ['breaks as much as it mends', '00 0011', '10 1000', null],
  ['fits one test', '00 0000000000', '10 0000000000', null],
  ['passes every test and leaves another bug', '00 0001', '11 1101', 0.8],
  ['passes every test and breaks another input', '00 0001', '11 1110', null],
])('weighs a step that %s', (_, before, after, share) => {
  const passes = (marks: string): boolean[] => [...marks.replace(' ', '')].map((mark) => mark === '1');
  expect(progress(passes(before), passes(after), 2)).toBe(share);
});
