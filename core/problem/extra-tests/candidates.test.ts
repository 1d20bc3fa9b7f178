import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Input, Language } from '../../../sandboxes/sandbox.js';
import { problemOf } from '../../testing/problems.js';
import { createGenerator } from './candidates.js';
import { readCalls } from './read-call.js';
import { readStdin } from './read-stdin.js';
import { write } from './value.js';

function variations(kind: Input['kind'], inputs: string[], language: Language = 'python', reference = ''): string[] {
  const problem = problemOf(
    language,
    kind,
    inputs.map((input) => [input, '']),
    { reference },
  );
  const texts = createGenerator(problem, false)(100).map(({ input }) => input.text);
  expect(new Set([...texts, ...inputs]).size).toBeGreaterThan(50);
  return texts;
}

const numbersIn = (text: string): number[] => text.match(/-?\d+/g)?.map(Number) ?? [];

describe('reading inputs', () => {
  it.each([
    'f((1,), [], {"a": [1.0, -2]}, None, lambda x: x, (1 + 2))',
    'f(new int[][]{{1}, {2, 3}}, "a, \\"b)", \'c\', 5L, new ArrayList<>(List.of(1, 2)))',
    'f((int[]){1, 2}, std::vector<int>{3}, LIMIT - 1)',
  ])('writes %s back as it was', (call) => {
    expect(readCalls([call]).flat().map(write)).toEqual([call]);
  });

  it('keeps the words of any standard input', () => {
    const inputs = fc.array(fc.string({ unit: fc.constantFrom(...'012 ab"\n-') }), { minLength: 1, maxLength: 4 });
    const words = (text: string): string[] => text.replaceAll('-0', '0').split(/\s+/).filter(Boolean);
    const property = fc.property(inputs, (texts) => {
      expect(readStdin(texts).map(write).map(words)).toEqual(texts.map(words));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('variations', () => {
  it('keep a list sorted and distinct', () => {
    for (const text of variations('call', ['f([1, 4, 9])', 'f([-3, 0, 2, 20])', 'f([])'])) {
      expect(numbersIn(text)).toEqual([...new Set(numbersIn(text))].sort((a, b) => a - b));
    }
  });

  it('keep one column distinct and another to its words', () => {
    for (const text of variations('call', ['f([("a", 30), ("b", 12), ("a", 18)])', 'f([("b", 25), ("b", 40)])'])) {
      expect(text).toMatch(/^f\(\[(\("[ab]", \d+\)(, )?)+\]\)$/);
      expect(new Set(numbersIn(text)).size).toBe(numbersIn(text).length);
    }
  });

  it('keep an argument within the length of another, and leave names alone', () => {
    const texts = variations('call', ['f([5, 1, 5, 9], 4, KEY)', 'f([7, 2], 0, KEY)', 'f([3, 8, 1], 2, KEY)']);
    for (const text of texts) {
      expect(text).toMatch(/, KEY\)$/);
      expect(numbersIn(text).at(-1)).toBeLessThan(numbersIn(text).length);
    }
  });

  it('keep a leading count, positive numbers and the lack of a final newline', () => {
    for (const text of variations('stdin', ['3 9 2 7', '2 5 5', '4 1 8 3 6'])) {
      expect(text).toMatch(/^\d( [1-9]\d*)+$/);
      expect(numbersIn(text)[0]).toBe(numbersIn(text).length - 1);
    }
  });

  it('keep a count of cases, each with its own count', () => {
    for (const text of variations('stdin', ['1\n2\n7 3\n', '2\n1\n5\n3\n4 9 4\n'])) {
      const [[cases] = [], ...lines] = text.slice(0, -1).split('\n').map(numbersIn);
      expect(lines).toHaveLength(2 * (cases ?? 0));
      for (let at = 0; at < lines.length; at += 2) expect(lines[at]).toEqual([lines[at + 1]?.length]);
    }
  });

  it('keep alternating words, a sentinel, and strings of one length', () => {
    for (const text of variations('stdin', ['8 + 1\n', '9 - 3 + 20\n'])) expect(text).toMatch(/^\d+( [-+] \d+)+\n$/);
    for (const text of variations('stdin', ['4 9 4 0', '7 0'])) expect(text).toMatch(/^([1-9] )+0$/);
    for (const text of variations('stdin', ['007 123', '98765432109 00000000001'])) {
      expect(text.indexOf(' ')).toBe((text.length - 1) / 2);
    }
  });

  it("visit the reference's boundaries", () => {
    const texts = variations('call', ['f(1)', 'f(9000)'], 'python', 'def f(n):\n    return n > 4321');
    expect(texts).toEqual(expect.arrayContaining(['f(4320)', 'f(4321)', 'f(4322)']));
  });
});
