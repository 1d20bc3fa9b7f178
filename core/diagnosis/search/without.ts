/** An index as it would be had one past student never taken the course, for a fair trial on that student's programs. */

import { type Attempt, editsIn, type Problem, passesAll, transitionsIn } from '../../problem/index.js';
import { GRAMMARS, loadLanguage } from '../../program/index.js';
import { referenceFilesOf } from '../files/context.js';
import { minePatterns } from '../proposers/history/mine.js';
import { libraryOf, outlineOf } from '../proposers/peer/library.js';
import type { RepairIndex } from './repair-index.js';

/** In place of a student, for a slip that was planted: leaves out the reference, or else all of the history. */
export const LEFT_OUT = { reference: '\0reference', history: '\0history' };

/** Takes one student off the count of each thing that they did, and drops what no one else did. */
function subtract<T extends { students: number }>(all: readonly T[], own: readonly T[]): T[] {
  const keyOf = (item: T) => JSON.stringify({ ...item, students: 0 });
  const theirs = new Set(own.map(keyOf));
  return all
    .map((item) => ({ ...item, students: item.students - Number(theirs.has(keyOf(item))) }))
    .filter(({ students }) => students > 0)
    .sort((a, b) => b.students - a.students);
}

/**
 * The correct programs are parsed once, here, so that leaving out a student costs only the mining of their own edits.
 * The extra tests stay: they are made from the reference, and can only reject a fix.
 */
export async function leavingOut(
  problem: Problem,
  index: RepairIndex,
  history: readonly Attempt[],
): Promise<(student: string) => RepairIndex> {
  await loadLanguage(problem.language);
  const references = referenceFilesOf(problem).map(({ text }) => ({ code: text, student: LEFT_OUT.reference }));
  const correct = [...references, ...history.filter(({ mask }) => passesAll(mask))].map(({ code, student }) => ({
    student,
    outline: outlineOf(problem, code),
  }));
  return (student) => {
    if (student === LEFT_OUT.history) {
      const library = libraryOf(correct.slice(0, references.length).map(({ outline }) => outline));
      return { ...index, library, patterns: [], transitions: [], vouched: false };
    }
    const attempts = history.filter((attempt) => attempt.student === student);
    const edits = editsIn(GRAMMARS[problem.language], attempts);
    return {
      ...index,
      library: libraryOf(correct.filter((each) => each.student !== student).map(({ outline }) => outline)),
      patterns: subtract(index.patterns, minePatterns(problem, edits)),
      transitions: subtract(index.transitions, transitionsIn(edits)),
    };
  };
}
