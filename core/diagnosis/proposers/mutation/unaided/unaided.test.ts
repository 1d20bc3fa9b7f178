import { expect, it } from 'vitest';
import { diagnoseFiles, suiteExercise } from '../../../testing/suites.js';

/** `«wrong¦right»` marks the slip. */
const side = (code: string, which: '$1' | '$2'): string => code.replace(/«([^»]*?)¦([^»]*)»/g, which);

it.each<[string, string, [string, string][]]>([
  [
    'a word of a returned text',
    'def f(n):\n    return f"{n} «appels¦apples» in the basket"\n',
    [
      ['f(2)', "'2 apples in the basket'"],
      ['f(3)', "'3 apples in the basket'"],
    ],
  ],
  [
    'an entry that a table lacks',
    'COINS = {"penny": 1, "nickel": 5, «¦"dime": 10, »"quarter": 25}\ndef f(name):\n    return COINS.get(name, 0)\n',
    [
      ['f("penny")', '1'],
      ['f("dime")', '10'],
      ['f("euro")', '0'],
    ],
  ],
  [
    'a constant outside the functions',
    'PER_DAY = «1404¦1440»\ndef f(days):\n    return days * PER_DAY\n',
    [
      ['f(1)', '1440'],
      ['f(2)', '2880'],
    ],
  ],
  [
    'a term that a sum lacks',
    'def f(letter):\n    return ord(letter) - ord("A")«¦ + 10»\n',
    [
      ['f("A")', '10'],
      ['f("D")', '13'],
    ],
  ],
])('mends %s with no history', async (_, marked, asserts) => {
  const exercise = await suiteExercise(
    side(marked, '$2'),
    asserts.map((each) => ({ asserts: [each] })),
  );
  const { repair } = await diagnoseFiles(exercise, side(marked, '$1'));
  expect(repair?.fix).toBe(side(marked, '$2'));
});
