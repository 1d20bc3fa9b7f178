import { expect, it } from 'vitest';
import type { Problem } from '../problem/problem.js';
import { looksEdited } from './edited.js';

const tests = (inputs: number[], answer: (input: number) => unknown): Problem['tests'] =>
  inputs.map((input) => ({
    name: String(input),
    public: false,
    input: { kind: 'stdin', text: `${input}\n` },
    expected: `${answer(input)}\n`,
  }));
const printing = (expression: string) => `number = int(input())\nprint(${expression})\n`;

const INPUTS = [0, 2, 5, -3];
const DOUBLE: Omit<Problem, 'settings'> = {
  id: 'p1',
  title: 'Twice a number',
  aliases: [],
  language: 'python',
  statement: 'Read a number. Print twice that.',
  reference: printing('number * 2'),
  compare: 'lines',
  forbid: [],
  tests: tests(INPUTS, (n) => 2 * n),
};
const REWORDED = { title: 'Doubling', statement: 'Given n, what is n + n?' };
const SQUARE = { statement: 'Read a number. Print its square.', reference: printing('number * number') };

it.each<[string, Partial<Problem>]>([
  ['new words, reference and test', { ...REWORDED, reference: 'x', tests: tests([...INPUTS, 9], (n) => 2 * n) }],
  ['new words and wholly new tests', { ...REWORDED, tests: tests([7, 8], (n) => 2 * n) }],
  [
    'a mended reference and answer',
    { reference: printing('abs(number) * 2'), tests: tests(INPUTS, (n) => 2 * Math.abs(n)) },
  ],
  [
    'a new form of output',
    { reference: printing('"Twice:", number * 2'), tests: tests(INPUTS, (n) => `Twice: ${2 * n}`) },
  ],
])('%s is an edit', (_, change) => {
  expect(looksEdited(DOUBLE, { ...DOUBLE, ...change })).toBe(true);
});

it.each<[string, Partial<Problem>]>([
  ['another task on the same inputs', { ...SQUARE, title: 'Square', tests: tests(INPUTS, (n) => n * n) }],
  ['another task under the same title', { ...SQUARE, tests: tests([3, 4, 6], (n) => n * n) }],
  ['another language', { language: 'c' }],
])('%s is another problem', (_, change) => {
  expect(looksEdited(DOUBLE, { ...DOUBLE, ...change })).toBe(false);
});
