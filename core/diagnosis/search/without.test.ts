import { expect, it } from 'vitest';
import { passesAll } from '../../problem/grading/mask.js';
import { editsIn } from '../../problem/history/edits.js';
import { transitionsIn } from '../../problem/history/transitions.js';
import type { Attempt } from '../../problem/problem.js';
import { GRAMMARS } from '../../program/syntax/languages/index.js';
import { loadLanguage } from '../../program/syntax/program.js';
import { CORRECT, ONE_BUG, TWO_BUGS } from '../../testing/course.js';
import { problemOf } from '../../testing/problems.js';
import { minePatterns } from '../proposers/history/mine.js';
import { buildLibrary } from '../proposers/peer/library.js';
import { leavingOut } from './without.js';

const problem = problemOf('python', 'call', [], { reference: CORRECT });
const BY_SUM = 'def count_above(limit, values):\n    return sum(each > limit for each in values)';

const attemptsOf = (student: string, ...attempts: [code: string, mask: string][]): Attempt[] =>
  attempts.map(([code, mask], order) => ({ code, mask, student, order }));

const HISTORY = [
  ...attemptsOf('a', [TWO_BUGS, '000'], [ONE_BUG, '101'], [CORRECT, '111']),
  ...attemptsOf('b', [ONE_BUG, '101'], [CORRECT, '111'], [BY_SUM, '111']),
  ...attemptsOf('c', [BY_SUM.replaceAll('each', 'number'), '111']),
];

function indexOf(history: Attempt[]) {
  const edits = editsIn(GRAMMARS.python, history);
  const correct = history.filter(({ mask }) => passesAll(mask)).map(({ code }) => code);
  const mined = { patterns: minePatterns(problem, edits), transitions: transitionsIn(edits) };
  return { library: buildLibrary(problem, correct), ...mined, extraTests: [], vouched: false, stepLimits: [] };
}

/** Patterns and transitions that are equally common may come in any order. */
const unordered = (index: ReturnType<typeof indexOf>) => ({
  ...index,
  patterns: new Set(index.patterns),
  transitions: new Set(index.transitions),
});

it('gives the index that the rest of the history would', async () => {
  await loadLanguage('python');
  const whole = indexOf(HISTORY);
  const without = await leavingOut(problem, whole, HISTORY);
  for (const student of ['a', 'b', 'c']) {
    const rest = HISTORY.filter((attempt) => attempt.student !== student);
    expect(unordered(without(student))).toEqual(unordered(indexOf(rest)));
    expect(unordered(without(student))).not.toEqual(unordered(whole));
  }
  expect(without('no one')).toEqual(whole);
});
