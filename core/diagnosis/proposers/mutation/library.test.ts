import { expect, it } from 'vitest';
import type { Language } from '../../../../sandboxes/sandbox.js';
import { request, strictProblemOf, unguarded } from '../../search/testing/requests.js';

const c = (heading: string, value: string): string =>
  `#include <stdio.h>\n${heading}int main(void) {\n  int a, b;\n  scanf("%d %d", &a, &b);\n  printf("%d\\n", ${value});\n  return 0;\n}\n`;
const python = (value: string): string => `a, b = map(int, input().split())\nprint(${value})\n`;

it.each<[string, Language, string, string]>([
  ['a call', 'python', python('a - b'), python('abs(a - b)')],
  ['a call and its header', 'c', c('', 'a - b'), c('#include <stdlib.h>\n', 'abs(a - b)')],
])('adds %s', async (_, language, wrong, right) => {
  const problem = strictProblemOf(language, 'stdin', right, [
    ['3 10', '7\n'],
    ['9 4', '5\n'],
    ['1 3', '2\n'],
  ]);
  const { repair } = await request(await unguarded(problem), wrong, ['mutation']);
  expect(repair?.fix).toBe(right);
});
