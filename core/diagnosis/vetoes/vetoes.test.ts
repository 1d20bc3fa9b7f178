import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openSandbox } from '../../../sandboxes/index.js';
import { DEFAULT_SEARCH } from '../../common/search-options.js';
import { GRAMMARS } from '../../program/syntax/languages/index.js';
import { AMPLE_SECONDS, CORRECT, ONE_BUG, TWO_BUGS } from '../../testing/course.js';
import { diagnose } from '../diagnose.js';
import { strictProblemOf, unguarded } from '../search/testing/requests.js';
import { ChangeKeys } from './change-key.js';
import { includesChange, keyOfHint } from './vetoes.js';

const keyOf = (code, from, to, language = 'c') => {
  expect(code).toContain(from);
  return new ChangeKeys(GRAMMARS[language], code).ofChange(code.replace(from, to));
};

const SUM = `#include <stdio.h>
int main() {
    int i, n, sum, v[9];
    scanf("%d", &n);
    for (i = 0; i < n; i++) scanf("%d", &v[i]);
    for (i = 0; i < n; i++) sum += v[i];
    printf("%d", i);
    return 0;
}
`;

const ANOTHER = `#include <stdio.h>
/* By someone else. */
int main(void)
{
  int total;
  int numbers[100], k;
  int count;
  scanf("%d", &count);
  for (int k=0; k<count; k++)
  {
    scanf("%d", &numbers[k]);
  }
  for (int k=0;
       k<count; k++) { total += numbers[k]; }
  printf("Total: %d", k);
  return 0;
}
`;

describe('the key of a change', () => {
  test.each([
    ['a bound', ['i < n; i++) sum', 'i <= n; i++) sum'], ['k<count; k++) { total', 'k<=count; k++) { total']],
    ['a first value', ['sum, v', 'sum = 0, v'], ['int total;', 'int total = 0;']],
    ['another variable', ['", i)', '", sum)'], ['", k)', '", total)']],
    ['a new statement', ['    return', '    sum++;\n    return'], ['  return', '  total++; return']],
    ['a deletion', ['    return 0;\n', ''], ['return 0;', '']],
  ])('is the same under other names, braces and layout: %s', (_, one, other) => {
    expect(keyOf(ANOTHER, ...other)).toEqual(keyOf(SUM, ...one));
  });

  test.each([
    ['in another loop', ['i < n; i++) sum', 'i <= n; i++) sum'], ['i < n; i++) scanf', 'i <= n; i++) scanf']],
    ['for another variable', ['sum, v', 'sum = 0, v'], ['n, sum', 'n = 0, sum']],
    ['with another variable', ['", i)', '", sum)'], ['", i)', '", n)']],
    ['with another value', ['sum, v', 'sum = 0, v'], ['sum, v', 'sum = 1, v']],
    ['further down', ['    printf', '    sum++;\n    printf'], ['    return', '    sum++;\n    return']],
  ])('is another %s', (_, one, other) => {
    expect(includesChange(keyOf(SUM, ...other), keyOf(SUM, ...one))).toBe(false);
  });

  test('is part of the key of a larger change, also one within the same statement', () => {
    const larger = keyOf(SUM, 'i = 0; i < n; i++) sum += v[i];', 'i = 1; i <= n; i++) sum += v[i - 1];\n n++;');
    const smaller = keyOf(SUM, 'i < n; i++) sum', 'i <= n; i++) sum');
    expect([includesChange(larger, smaller), includesChange(smaller, larger)]).toEqual([true, false]);
  });

  test('to a string is the same whatever is printed with it', () => {
    const reworded = (code) => keyOf(code, 'printf("%d"', 'printf("%3d"');
    expect(reworded(SUM.replace('", i)', '", sum / n)'))).toEqual(reworded(SUM));
  });

  test('counts the depth of a Python line, and not the width of its indentation', () => {
    const wide = keyOf(CORRECT, '    return', '        return', 'python');
    expect(keyOf(CORRECT.replaceAll('    ', '\t'), '\treturn', '\t\treturn', 'python')).toEqual(wide);
    expect(keyOf(CORRECT, '    return', '            return', 'python')).not.toEqual(wide);
  });

  test('is a list of hashes, and never an empty one, whatever the texts', () => {
    const words = 'if else for do int x y ( ) { } [ ; , : = # " constructor'.split(' ').concat('\n', '\n  ');
    const text = fc.array(fc.constantFrom(...words), { maxLength: 30 }).map((each) => each.join(' '));
    const isHashes = (language, one, other) =>
      /^([0-9a-f]{16},)+$/.test(`${new ChangeKeys(GRAMMARS[language], one).ofChange(other)},`);
    fc.assert(fc.property(fc.constantFrom('c', 'python'), text, text, isHashes), { seed: 1, numRuns: 500 });
  });
});

describe('a search under a veto', () => {
  const problem = strictProblemOf('python', 'call', CORRECT, [
    ['count_above(2, [1, 3, 5])', '2'],
    ['count_above(3, [3, 3, 4])', '1'],
    ['count_above(0, [])', '0'],
  ]);
  const keyIn = (code, diagnosis) => keyOfHint(GRAMMARS.python, code, diagnosis);

  async function search(code, vetoed = [], proposers = ['peer']) {
    const options = { ...DEFAULT_SEARCH, proposers, vetoed, budgetSeconds: AMPLE_SECONDS };
    const [exercise, sandbox] = [await unguarded(problem), await openSandbox('python')];
    return diagnose({ ...exercise, sandbox, code, options }).finally(() => sandbox.close());
  }
  const vetoed = [new ChangeKeys(GRAMMARS.python, ONE_BUG).ofChange(CORRECT)];

  test('offers no fix that needs the change as a later step', async () => {
    expect((await search(TWO_BUGS)).repair.fix).toBe(CORRECT);
    const { repair } = await search(TWO_BUGS, vetoed);
    expect(repair.step.code).not.toContain('value > limit:');
    expect(repair.fix ?? '').not.toContain('value > limit:');
  });

  test("holds for the compiler's mends", async () => {
    const broken = CORRECT.replace('in values:', 'in values');
    const first = await search(broken);
    expect(first.repair.step.code).toBe(CORRECT);
    expect((await search(broken, [keyIn(broken, first)])).repair?.step.code).not.toBe(CORRECT);
  });

  test('holds for a hint that names only a place', async () => {
    const stub = 'def count_above(limit, values):\n    pass';
    const first = await search(stub, [], []);
    expect(first).toMatchObject({ finding: { cause: 'not-started' }, repair: null });
    expect((await search(stub, [keyIn(stub, first)], [])).finding?.cause).not.toBe('not-started');
  });
});
