import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Problem } from '../../problem/problem.js';
import type { Reveal } from '../../store/reveals.js';
import { allowance, canAfford } from './budget.js';

// Twelve tokens, and a comment that adds none.
const problem = { language: 'python', reference: 'def add(a, b):\n    return a + b  # the sum of the two' } as Problem;

it('bounds the code shown by any run of steps, and shows a seen one again for nothing', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(6)), (costs) => {
      const shown: Reveal[] = [];
      for (const [index, tokens] of costs.entries()) {
        const reveal = { stepHash: String(index), tokens };
        if (canAfford(problem, 1 / 3, shown, reveal)) shown.push(reveal);
      }
      expect(shown.reduce((sum, { tokens }) => sum + tokens, 0)).toBeLessThanOrEqual(4);
      expect(shown.every((reveal) => canAfford(problem, 0, shown, reveal))).toBe(true);
    }),
    { seed: 1 },
  );
  expect(canAfford(problem, 1 / 3, [], { stepHash: '', tokens: 4 })).toBe(true);
});

it.each([
  ['one line of a two-line program', 'number = int(input())\nprint(number * 2)', 1 / 3, 9],
  ['less than the whole of a one-line body', 'def twice(n):\n    return n + n', 1 / 3, 3],
  ['no more than a line by the floor', 'x = 1\n'.repeat(10), 1 / 3, 14],
  ['the share of a longer reference', 'x = 1\n'.repeat(30), 1 / 3, 30],
  ['exactly a share below a third, with no floor', 'x = 1\n'.repeat(10), 0.1, 3],
  ['for an operator of two characters as for one token', 'x += 1\n'.repeat(30), 0.1, 9],
  ['nothing when the share is 0', 'x = 1\n'.repeat(10), 0, 0],
])('allows %s', (_, reference, share, tokens) => {
  expect(allowance({ ...problem, reference }, share)).toBe(tokens);
});
