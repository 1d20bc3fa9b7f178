import { expect, test } from 'vitest';
import { separation } from './separation.js';

const edit = (to: string, at: number) => ({ before: { mask: '00' }, after: { mask: to }, at });
const apart = (a, b) => Math.abs(a.at - b.at);
const APART = [edit('01', 0), edit('01', 1), edit('11', 10), edit('11', 11), edit('11', 12)];

test('the area is 1 for a perfect distance, 0 for its reverse, and a half for a constant', () => {
  expect(separation([APART], apart)).toBeCloseTo(1);
  expect(separation([APART], (a, b) => -apart(a, b))).toBeCloseTo(0);
  expect(separation([APART], () => 3)).toBeCloseTo(0.5);
});

test('it is the chance that a similar pair is nearer', () => {
  // The similar pair is 2 apart. The lone edit is 3 from one of them and 1 from the other.
  expect(separation([[edit('01', 0), edit('01', 2), edit('11', 3)]], apart)).toBeCloseTo(0.5);
});

test('edits of different problems are never paired', () => {
  expect(separation([APART.slice(0, 2), APART.slice(2)], apart)).toBeNull();
});
