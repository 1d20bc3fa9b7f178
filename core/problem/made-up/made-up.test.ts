import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Input } from '../../../sandboxes/sandbox.js';
import { problemOf } from '../../testing/problems.js';
import type { Candidate } from '../extra-tests/candidates.js';
import type { Problem } from '../problem.js';
import { disclosureCheck } from './disclosure.js';
import { inputSpaceOf } from './input-space.js';
import { sizeOf } from './size.js';

/** Only the first test is public. */
function problemWith(kind: Input['kind'], ...inputs: string[]): Problem {
  const problem = problemOf(
    'python',
    kind,
    inputs.map((input) => [input, '']),
  );
  return { ...problem, tests: problem.tests.map((test, index) => ({ ...test, public: index === 0 })) };
}

/** Every input met on the way down from the first test, going on each time from the smallest that still `fails`. */
function descent(problem: Problem, fails: (text: string) => boolean = () => true) {
  const space = inputSpaceOf(problem, []);
  const met: string[] = [];
  let best = space.read(problem.tests[0]?.input as Input) as Candidate;
  for (;;) {
    const smaller = space.shrink(best, 200);
    met.push(...smaller.map(({ input }) => input.text));
    const [next] = smaller.filter(({ input }) => fails(input.text)).sort((a, b) => sizeOf(a.input) - sizeOf(b.input));
    if (!next) return { smallest: best.input.text, met };
    best = next;
  }
}

describe('shrinking', () => {
  it('keeps what the bug needs, and makes the rest plain', () => {
    const problem = problemWith('call', 'f([830, 417, 52, 417, 96], "kiwi")', 'f([1], "a")', 'f([7, 2], "bc")');
    const hasRepeat = (text: string): boolean => /\b(\d+)\b.*\b\1\b/.test(text);
    expect(descent(problem, hasRepeat).smallest).toBe('f([1, 1], "a")');
  });

  it('keeps a count right, a list in order and numbers within the range of the tests', () => {
    const sorted = fc.uniqueArray(fc.integer({ min: 1, max: 999 }), { minLength: 4, maxLength: 12 });
    fc.assert(
      fc.property(sorted, (numbers) => {
        const first = `${numbers.length}\n${numbers.toSorted((a, b) => a - b).join(' ')}\n`;
        const { met } = descent(problemWith('stdin', first, '2\n4 8\n', '3\n1 5 70\n'));
        expect(met).not.toEqual([]);
        for (const text of met) {
          const [count, ...items] = text.trim().split(/\s+/).map(Number);
          expect(items).toHaveLength(count as number);
          expect(items.every((item, index) => item > (items[index - 1] ?? 0))).toBe(true);
        }
      }),
      { seed: 1, numRuns: 15 },
    );
  });

  it('keeps a count that is one more than the number of rows', () => {
    const { met } = descent(problemWith('stdin', '5\n1 2\n1 3\n3 4\n3 5', '2\n1 2', '3\n1 2\n2 3'));
    expect(met).not.toEqual([]);
    for (const text of met) expect(text.split('\n')).toHaveLength(Number.parseInt(text, 10));
  });

  it('leaves each command its arguments', () => {
    const { met } = descent(
      problemWith('stdin', 'push 15\npush 4\npop\ntop\nend', 'push 3\ntop\nend', 'push 7\npop\nend'),
    );
    expect(met).not.toEqual([]);
    for (const line of met.flatMap((text) => text.split('\n'))) expect(line).toMatch(/^(push \d+|pop|top|end)$/);
  });
});

describe('an input gives a hidden test away', () => {
  const hidden = ['f([], "")', 'f([4, 9, 6], "")', 'f([7741], "marmalade")', 'f(SECRET_LIST, "a")'];
  const long = 'f([1, 2, 1, 3, 1, 4, 1, 5, 1, 6, 1, 7], "")';
  const discloses = disclosureCheck(problemWith('call', 'f([250, 2], "bread")', ...hidden, long));

  it.each([
    ['in other spacing and brackets', "f( (), '' )"],
    ['in another order', 'f([6, 4, 9], "b")'],
    ['by one of its numbers', 'f([7741], "a")'],
    ['by a number that is one away', 'f([7740], "a")'],
    ['by a piece of one of its words', 'f([1], "xMalad")'],
    ['by a name', 'f(SECRET_LIST, "b")'],
    ['by a passage', 'f([3, 1, 4, 1, 5], "b")'],
  ])('%s', (_, text) => expect(discloses({ kind: 'call', text })).toBe(true));

  it.each(['f([4], "a")', 'f([250], "bread")', 'f([1, 2], "")'])('but %s does not', (text) =>
    expect(discloses({ kind: 'call', text })).toBe(false),
  );

  it('however it is spaced', () => {
    const blanks = fc.string({ unit: fc.constantFrom(' ', '\n', '\t'), minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(fc.array(fc.integer({ min: -9, max: 99 }), { minLength: 1 }), blanks, (numbers, blank) => {
        const check = disclosureCheck(problemWith('stdin', '500', numbers.join(' ')));
        return check({ kind: 'stdin', text: numbers.join(blank) + blank });
      }),
      { seed: 1 },
    );
  });
});
