import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Problem } from '../course/problem.js';
import type { Reveal } from '../store/reveals.js';
import { canAfford } from './budget.js';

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
