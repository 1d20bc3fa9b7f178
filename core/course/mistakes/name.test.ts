import { beforeAll, expect, test } from 'vitest';
import { LANGUAGES } from '../../../sandboxes/sandbox.js';
import { loadLanguage, parse } from '../../program/syntax/program.js';
import { nameMistakes } from './name.js';

beforeAll(async () => {
  for (const language of LANGUAGES) await loadLanguage(language);
});

const JAVA = `int count(int[] xs, int low) {
    int n = 0;
    for (int i = 0; i < xs.length; i++) {
        if (xs[i] > low && xs[i] != 7) {
            n += xs[i];
        }
    }
    return n;
}`;
const PYTHON = `def count(xs):
    n = 0
    for i in range(len(xs)):
        if not xs[i]:
            n = n + 2
    return n`;

test.for([
  ['java', 'i < xs', 'i <= xs', ['loop bound off by one']],
  ['java', 'xs.length;', 'xs.length - 1;', ['loop bound off by one']],
  ['java', 'i = 0', 'i = 1', ['loop bound off by one']],
  ['java', '> low', '>= low', ['boundary of a condition off by one']],
  ['java', '> low', '< low', ['comparison the wrong way round']],
  ['java', '+= xs[i]', '+= xs[i + 1]', ['index off by one']],
  ['java', 'n = 0', 'n = 1', ['value off by one']],
  ['java', 'n = 0', 'n = 5', ['wrong number']],
  ['java', 'low && xs[i] !=', 'low || xs[i] ==', ['"and" confused with "or"', 'condition the wrong way round']],
  ['java', 'n +=', 'n =', ['overwriting confused with adding']],
  ['java', ' && xs[i] != 7', '', ['missing extra test in the condition']],
  ['python', 'len(xs)', 'len(xs) - 1', ['loop bound off by one']],
  ['python', 'not ', '', ['condition the wrong way round']],
  ['python', '\n    return n', '', ['missing return statement']],
  ['python', '    return n', '        return n', ['wrong indentation']],
  ['python', PYTHON.slice(15), '    pass', ['wrong approach']],
] as const)('%s: where %j was written as %j', ([language, right, wrong, names]) => {
  const correct = language === 'java' ? JAVA : PYTHON;
  expect(nameMistakes(parse(language, correct.replace(right, wrong)), parse(language, correct))).toEqual(names);
});
