import fc from 'fast-check';
import { expect, it } from 'vitest';
import { type Case, type Printed, solveWording } from './wording-solver.js';

const exact = (text: string) => text;
const solve = (texts: string[], cases: Case[]) =>
  solveWording(
    texts.map((now) => ({ now })),
    cases,
    exact,
  );
const output = (texts: readonly string[], printed: Printed[]) =>
  printed.map((part) => (typeof part === 'number' ? texts[part] : part)).join('');

it('finds texts that give the expected outputs whenever some exist', () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom(' ', '\n', ':', 'a'), maxLength: 3 }), {
    minLength: 3,
    maxLength: 3,
  });
  const rows = fc.array(fc.array(fc.nat(99), { maxLength: 3 }), { minLength: 1, maxLength: 3 });
  const property = fc.property(texts, texts, rows, (wrong, right, values) => {
    const cases = values.map((row) => {
      const printed: Printed[] = [0, ...row.flatMap((value) => [String(value), 1]), 2];
      return { printed, expected: output(right, printed) };
    });
    const solution = solve(wrong, cases) ?? [];
    for (const { printed, expected } of cases) expect(output(solution, printed)).toBe(expected);
  });
  fc.assert(property, { seed: 4 });
});

it('leaves alone the texts that are right', () => {
  expect(solve(['n? ', 'x=', '\n'], [{ printed: [0, 1, '4', 2], expected: 'x=4\n' }])).toEqual(['', 'x=', '\n']);
});

it("never writes a test's answer into the text", () => {
  expect(solve(['', '\n'], [{ printed: [0, '4', 1], expected: '42\n' }])).toBeNull();
});

it('prints a separator anew only where no existing text can do the job', () => {
  const texts = [{ now: ' ' }, { now: '', tokens: 12 }, { now: '\n' }];
  const printed = ['1', 0, 1, '2', 0, 2];
  expect(solveWording(texts, [{ printed, expected: '1,2,\n' }], exact)).toEqual([',', '', '\n']);
  expect(solveWording(texts, [{ printed, expected: '1,2\n' }], exact)).toEqual(['', ',', '\n']);
});
