import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { LANGUAGES } from '../../../sandboxes/sandbox.js';
import { GRAMMARS } from './languages/index.js';
import { loadLanguage, parse, parseIfSound, textOf } from './program.js';
import { slotsOf } from './slots.js';
import { AWKWARD } from './testing/programs.js';
import { distance, lex } from './tokens.js';
import { contains } from './tree.js';

beforeAll(() => Promise.all(LANGUAGES.map(loadLanguage)));

describe.each(LANGUAGES)('%s', (language) => {
  it('places every token in the text, past non-ASCII comments', () => {
    const program = parse(language, AWKWARD[language]);
    expect(program.hasErrors).toBe(false);
    for (const token of program.tokens) expect(textOf(program, token)).toBe(token.text);
  });

  it('reads any damaged program, with slots that nest or are apart', () => {
    const source = AWKWARD[language];
    const damage = fc.tuple(
      fc.nat(source.length),
      fc.nat(12),
      fc.constantFrom('', '{', '}', '(', ':', '"', '\n', ' else '),
    );
    const property = fc.property(damage, ([at, length, text]) => {
      const slots = slotsOf(parse(language, source.slice(0, at) + text + source.slice(at + length)));
      const crossing = slots.filter((a) => slots.some((b) => a.start < b.start && b.start < a.end && !contains(a, b)));
      expect(crossing).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

it('nests elif as other languages nest else if', () => {
  const chain = (language: 'python' | 'c') =>
    parse(language, AWKWARD[language]).statements.filter(({ parent }) => parent.form === 'chain');
  expect(chain('python').map(({ bodies }) => bodies.length)).toEqual([2, 2]);
  expect(chain('c').map(({ bodies }) => bodies.length)).toEqual([2]);
});

it('tells apart two variables of one name', () => {
  const { variables } = parse('java', 'void f() { for (int i = 0; i < 1; i++) {} for (int i = 0; ; ) {} }');
  expect(variables.map(({ name, uses }) => [name, uses.length])).toEqual([
    ['i', 3],
    ['i', 1],
  ]);
});

it('treats a Python name that is never given a value as a variable', () => {
  const { variables } = parse('python', 'def f(a):\n    return len(a) + totl');
  expect(variables.map(({ name, binding }) => [name, binding !== null])).toEqual([
    ['a', true],
    ['totl', false],
  ]);
});

it('does not learn from a program nested past the limit', () => {
  expect(parseIfSound('python', `x = ${'('.repeat(500)}1${')'.repeat(500)}`)).toBeNull();
});

it('counts indentation as tokens only where it makes blocks', () => {
  const moved = (language: 'python' | 'c', a: string, b: string) =>
    distance(lex(GRAMMARS[language], a), lex(GRAMMARS[language], b));
  expect(moved('python', 'if a:\n  b\n  c  # x', 'if a:\n  b\nc')).toBe(2);
  expect(moved('c', 'if (a)\n  b; /* x */', 'if (a) b;')).toBe(0);
});

it('measures a distance that is symmetric and bounded by the lengths', () => {
  const words = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 12 });
  const property = fc.property(words, words, (a, b) => {
    expect(distance(a, b)).toBe(distance(b, a));
    expect(distance(a, b)).toBeGreaterThanOrEqual(Math.abs(a.length - b.length));
    expect(distance(a, b)).toBeLessThanOrEqual(Math.max(a.length, b.length));
    expect(distance(a, [...a, ...b])).toBe(b.length);
  });
  fc.assert(property, { seed: 2 });
});
