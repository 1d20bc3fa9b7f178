import { expect, it } from 'vitest';
import { GRAMMARS } from '../../program/syntax/languages/index.js';
import { hunksBetween } from './hunks.js';
import { countNewTokens } from './new-tokens.js';
import { exerciseOf, request, strictProblemOf } from './testing/requests.js';

it.each([
  ['an operator', 'if (a > b) f();', 'if (a >= b) f();', 1],
  ['two operators far apart', 'x = a > b && c < d;', 'x = a >= b && c <= d;', 2],
  ['a deleted line', 'f();\ng();\nh();', 'f();\nh();', 0],
  ['a deleted term', 'return a + b + 1;', 'return a + b;', 0],
  ['a moved statement', 'while (a) {\nf();\ng(1, 2);\n}\nh();', 'while (a) {\nf();\n}\nh();\ng(1, 2);', 1],
  ['a new block, with its braces', 'f();\ng();', 'f();\nif (a) {\n  g();\n}', 6],
  ['all that is whittled from dummies', 'return 0 + 1 * 2 - 3 + 4 * 5 / 6 % 7 - 8;', 'return a * 2 + b % 7;', 7],
])('charges for %s', (_, before, after, tokens) => {
  expect(countNewTokens(GRAMMARS.c, hunksBetween(before, after))).toBe(tokens);
});

it('shows no step to a skeleton, however large a function that is never called makes the program', async () => {
  const body = 'return (a * 2 + b) % 7 - (a + 3) * (b - 5) // 4';
  const problem = strictProblemOf('python', 'call', `def mix(a, b):\n    ${body}\n`, [
    ['mix(9, 2)', '15'],
    ['mix(20, 31)', '-148'],
    ['mix(4, 70)', '-112'],
  ]);
  const padding = `def unused(n):\n${'    n = n + 1\n'.repeat(40)}`;
  const skeleton = 'def mix(a, b):\n    return 0 * 2 + 0 + 7 - 0 + 3 * 0 - 5 // 1 * 1 + 1 * 1 + 1 * 1 + 1 * 1\n';
  const diagnosis = await request(await exerciseOf(problem), padding + skeleton, ['peer']);
  expect(diagnosis.repair).toBeNull();
});
