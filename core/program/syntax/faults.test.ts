import { beforeAll, expect, test } from 'vitest';
import { countFaults } from './faults.js';
import { loadLanguage, parse } from './program.js';

beforeAll(async () => {
  await loadLanguage('java');
  await loadLanguage('c');
});

const JAVA = `int count(int[] xs, String word, boolean strict) {
    int n = 0;
    for (int i = 0; i < xs.length; i++) {
        if (strict && xs[i] > word.length()) n++;
    }
    word += n;
    return n;
}`;
const faultsIn = (language, code: string) =>
  countFaults(parse(language, code), new Set(['xs', 'word', 'strict', 'n', 'i']));

test('a sound program has none', () => expect(faultsIn('java', JAVA)).toBe(0));

test.for([
  ['return n;', ''],
  ['word += n;', 'return 0;'],
  ['return n', 'return i'],
  ['return n', 'return strict'],
  ['word += n', 'int n = 1'],
  ['word += n', 'n + 1'],
  ['word += n', 'else n'],
  ['strict &&', 'n &&'],
  ['i < xs.length', 'i + xs.length'],
  ['xs.length', 'xs.length()'],
  ['word.length()', 'word.length'],
  ['xs[i]', 'word[i]'],
  ['n = 0', 'n = false'],
])('Java refuses %j written as %j', ([right, wrong]) => {
  expect(faultsIn('java', JAVA.replace(right, wrong))).toBeGreaterThan(0);
});

test('C refuses an undeclared name, but not a missing return', () => {
  expect(faultsIn('c', 'int f(int n) { n++; }')).toBe(0);
  expect(faultsIn('c', 'int f(int n) { return i; }')).toBe(1);
});
