import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GRAMMARS } from '../../program/syntax/languages/index.js';
import { improves, passesAll } from '../grading/mask.js';
import { editsIn } from './edits.js';
import { precedentFor, transitionsIn, wantedMasks } from './transitions.js';

const edit = (student: string, from: string, to: string) => ({
  student,
  before: { code: '', mask: from },
  after: { code: '', mask: to },
});

test('edits are consecutive attempts that compile; with no order, each goes to the nearest better one', () => {
  const attempts = [
    { code: 'x = 3', mask: '01', order: 4 },
    { code: 'x = 1', mask: '10', order: 1 },
    { code: 'x = (', mask: null, order: 2 },
    { code: 'x = 1 + 1', mask: '11', order: 3 },
    { code: 'y = f(9, 9)', mask: '11', order: 5 },
  ].map((attempt) => ({ ...attempt, student: 'ann' }));
  const pairs = (history) =>
    editsIn(GRAMMARS.python, history).map(({ before, after }) => `${before.code} > ${after.code}`);
  expect(pairs(attempts)).toEqual(['x = 1 > x = 1 + 1', 'x = 1 + 1 > x = 3', 'x = 3 > y = f(9, 9)']);
  expect(pairs(attempts.map((each) => ({ ...each, order: null })))).toEqual(['x = 3 > x = 1 + 1', 'x = 1 > x = 1 + 1']);
  expect(pairs(attempts.map((each) => ({ ...each, student: null })))).toEqual([]);
});

const PAST = transitionsIn([
  ...['a', 'a', 'a', 'a'].map((student) => edit(student, '0000', '0011')),
  ...['b', 'c'].map((student) => edit(student, '0000', '1000')),
  ...['d', 'e', 'f'].map((student) => edit(student, '0000', '1111')),
  edit('g', '1000', '0111'),
]);

test('the wanted mask is the part-way one that most students reached, each counted once', () => {
  expect(wantedMasks(PAST, '0000')).toEqual(['1000', '0011', '1111']);
  expect(precedentFor(PAST, '0000', '1000')).toBeGreaterThan(precedentFor(PAST, '0000', '0011'));
});

test('a mask that nobody had gains the tests that its neighbours gained', () => {
  expect(wantedMasks(PAST, '0100')).toEqual(['1100', '0111', '1111']);
  expect(wantedMasks([], '01')).toEqual(['11']);
});

test('every wanted mask gains a test and breaks none', () => {
  const mask = fc.stringMatching(/^[01]{5}$/);
  fc.assert(
    fc.property(fc.array(fc.tuple(mask, mask)), mask, (past, now) => {
      fc.pre(!passesAll(now));
      const wanted = wantedMasks(transitionsIn(past.map(([from, to]) => edit('a', from, to))), now);
      expect(wanted.filter((next) => !improves(now, next))).toEqual([]);
      expect(new Set(wanted).size).toBe(wanted.length);
    }),
    { seed: 1 },
  );
});
