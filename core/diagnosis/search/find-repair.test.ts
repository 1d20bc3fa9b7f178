import { expect, it } from 'vitest';
import { request, strictProblemOf, unguarded } from './testing/requests.js';

it('adds a missing case after the cases that the student has', async () => {
  const code = (...cases: number[]): string => {
    const branches = cases.map((n) => `if n == ${n}:\n        return "${['none', 'one', 'two'][n]}"\n`);
    return `def name(n):\n    ${branches.join('    el')}    else:\n        return "many"\n`;
  };
  const problem = strictProblemOf('python', 'call', code(0, 1, 2), [
    ['name(0)', "'none'"],
    ['name(1)', "'one'"],
    ['name(2)', "'two'"],
    ['name(5)', "'many'"],
  ]);
  const { repair } = await request(await unguarded(problem), code(1, 2), ['peer']);
  expect(repair?.step.code).toBe(code(1, 2, 0));
});

it("tests a peer's state by the student's own name for it", async () => {
  const code = (outside: string, inside: string, ending = ''): string => `def words(text):
    count = 0
    state = ${outside}
    for letter in text:
        if letter != " ":
            state = ${inside}
        elif state == ${inside}:
            count += 1
            state = ${outside}
${ending}    return count
`;
  const last = (inside: string): string => `    if state == ${inside}:\n        count += 1\n`;
  const problem = strictProblemOf('python', 'call', code('0', '1', last('1')), [
    ['words("to be")', '2'],
    ['words("or ")', '1'],
    ['words("")', '0'],
  ]);
  const { repair } = await request(await unguarded(problem), code('7', '8'), ['peer']);
  expect(repair?.fix).toBe(code('7', '8', last('8')));
});

it('tells the missing line end that fails every test ahead of a fault on one odd input', async () => {
  const code = (start: string, ending: string): string => `#include <stdio.h>
int main(void) {
    int n${start};
    if (scanf("%d", &n) == 1 && n < 0) return 0;
    printf("%s${ending}", n % 2 ? "odd" : "even");
    return 0;
}
`;
  const problem = strictProblemOf('c', 'stdin', code(' = 0', '\\n'), [
    ['3', 'odd\n'],
    ['4', 'even\n'],
    ['', 'even\n'],
  ]);
  const { repair } = await request(await unguarded(problem), code('', ''), ['mutation']);
  expect(repair?.step.code).toBe(code('', '\\n'));
});
