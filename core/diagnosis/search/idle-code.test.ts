import { expect, it } from 'vitest';
import { request, strictProblemOf, unguarded } from './testing/requests.js';

const total = (trial: string): string => `n = int(input())
total = 0
${trial}for i in range(n):
    total += i * i
    if total > 1000 and n > 100:
        total = total - 1000
print(total)
`;
const TOTALS: [string, string][] = [
  ['3', '5\n'],
  ['4', '14\n'],
];

it('removes a loop that does harm, and does not turn its test round', async () => {
  const problem = strictProblemOf('python', 'stdin', total(''), TOTALS);
  const loop = 'while n > 2:\n    n -= 1\n';
  const { repair } = await request(await unguarded(problem), total(loop), ['mutation']);
  expect(repair?.step.code).toBe(total(''));
});

it('removes trial prints that stand together as one step', async () => {
  const problem = strictProblemOf('python', 'stdin', total(''), TOTALS);
  const { repair } = await request(await unguarded(problem), total('print(n)\nprint(total)\n'), ['mutation']);
  expect(repair?.step.code).toBe(total(''));
});

it('shows no change that makes up for earlier code and leaves it needless', async () => {
  const code = (result: string): string => `def gap(a, b):
    if a > b and b > 0:
        kept = a
        a = b
        b = kept
    return ${result}
`;
  const problem = strictProblemOf('python', 'call', code('abs(b - a)'), [
    ['gap(5, 0)', '5'],
    ['gap(7, 3)', '4'],
    ['gap(2, 9)', '7'],
  ]);
  const { repair } = await request(await unguarded(problem), code('b - a'), ['peer']);
  expect(repair?.step.doubtful).toBe(true);
  expect(repair?.lines).toContain(2);
});
