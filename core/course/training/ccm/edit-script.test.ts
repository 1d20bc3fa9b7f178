import fc from 'fast-check';
import { expect, test } from 'vitest';
import { distance } from '../../../program/syntax/tokens.js';
import { shortestScript } from './edit-script.js';

test('each operation is labelled as the model would meet it', () => {
  expect(shortestScript([1, 9, 2, 3, 8, 5, 6, 0], [1, 2, 3, 4, 5, 6, 7, 0])).toEqual([
    { operation: 'delete', previous: 1, actual: 9, predicted: 2 },
    { operation: 'replace', previous: 3, actual: 8, predicted: 4 },
    { operation: 'insert', previous: 6, actual: 0, predicted: 7 },
  ]);
});

test('a script is as short as can be, and its operations account for the difference', () => {
  const program = fc.array(fc.integer({ min: 1, max: 4 }), { maxLength: 12 });
  const holds = fc.property(program, program, (wrong, correct) => {
    const script = shortestScript([...wrong, 0], [...correct, 0]);
    expect(script.length).toBe(distance(wrong.map(String), correct.map(String)));
    const added = script.flatMap(({ operation, predicted }) => (operation === 'delete' ? [] : [predicted]));
    const removed = script.flatMap(({ operation, actual }) => (operation === 'insert' ? [] : [actual]));
    expect([...wrong, ...added].sort()).toEqual([...correct, ...removed].sort());
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});
