import { beforeAll, expect, test } from 'vitest';
import { LEFT_OUT } from '../../../diagnosis/search/without.js';
import { loadLanguage } from '../../../program/syntax/program.js';
import { CORRECT, ONE_BUG } from '../../../testing/course.js';
import { problemOf } from '../../../testing/problems.js';
import { isHeldOut } from '../trainer.js';
import { pastCases } from './cases.js';
import { plantedCases } from './planted.js';

const problem = problemOf('python', 'call', [['count_above(1, [1])', '0']], { reference: CORRECT });
const AFRESH = 'def count_above(limit, values):\n    return len([each for each in values if each > limit])';

const attempts = (student: string | null, ...codes: string[]) =>
  codes.map((code, order) => ({ student, order, code, mask: code === ONE_BUG ? '0' : '1' }));

beforeAll(() => loadLanguage('python'));

test("a wrong attempt's label is its own author's later, nearby correct program", () => {
  const history = [
    ...attempts('mends', ONE_BUG, ONE_BUG, AFRESH, CORRECT),
    ...attempts('starts afresh', ONE_BUG, AFRESH),
    ...attempts('breaks it', CORRECT, ONE_BUG),
    ...attempts(null, ONE_BUG, CORRECT),
  ];
  expect(pastCases([{ problem, history }], 1)).toMatchObject([{ without: 'mends', code: ONE_BUG, mend: CORRECT }]);
});

test('students whom the networks never read come first', () => {
  const history = [...'abcdefghijklmnopqrst'].flatMap((student) => attempts(student, ONE_BUG, CORRECT));
  const unread = pastCases([{ problem, history }], 1).map(({ author }) => isHeldOut(author, 1));
  expect(unread.join(' ')).toMatch(/^(true )+(false ?)+$/);
});

test('the program that a slip is planted in is never among those that its search may borrow from', () => {
  const leftOut = (history) => new Set(plantedCases([{ problem, history }], 10, 1).map(({ without }) => without));
  expect(leftOut([])).toEqual(new Set([LEFT_OUT.reference]));
  expect(leftOut(attempts(null, CORRECT))).toEqual(new Set([LEFT_OUT.history]));
  expect(leftOut(attempts('ann', CORRECT, AFRESH))).toEqual(new Set(['ann', LEFT_OUT.history]));
});
