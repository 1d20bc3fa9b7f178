/** Where a suite's failing tests go and its passing ones do not. */
import { type Program, type Routine, type Statement, statementsIn } from '../../../program/index.js';
import type { Screener } from '../../search/screener.js';
import { lineOf } from '../clue.js';

/** With fewer passing tests to set against it, a place stands out by chance. */
const MIN_PASSING = 3;
/** The same for a line. A suite's first few tests are mostly too plain to reach code that is right. */
const MIN_NEAR = 5;
/** A longer stretch of statements is no place to look. */
const MAX_STRETCH = 6;
/** The share of a function's tests that must fail, and how many times the share among the other tests. */
const FAILING = { share: 1 / 3, times: 3 };

/** What one test's checks did. */
export interface Coverage {
  passed: boolean;
  lines: ReadonlySet<number>;
}

/** By test. Null for one that screening cannot follow. */
export async function coverageOf(screener: Screener, mask: string): Promise<(Coverage | null)[]> {
  const { task } = screener;
  const covered = await screener.cover(task.checks);
  return task.official.map((test) => {
    const lines = new Set(task.checks.flatMap((check) => (task.owners[check] === test ? (covered[check] ?? []) : [])));
    return lines.size > 0 ? { passed: mask[test] === '1', lines } : null;
  });
}

const runs = (program: Program, { lines }: Coverage, statements: readonly Statement[]): boolean =>
  statements.some((statement) => lines.has(lineOf(program, statement)));

/** The start of the one short stretch that the shown test runs and no passing test does, though they come near it. */
export function stretchOfFailures(program: Program, tests: readonly Coverage[], shown: Coverage): Statement | null {
  const passing = tests.filter(({ passed }) => passed);
  const isOwn = (statement: Statement): boolean =>
    runs(program, shown, [statement]) &&
    !passing.some((test) => runs(program, test, statementsIn({ ...statement.parent, statements: [statement] })));
  const own = program.statements.filter(isOwn);
  const [first] = own;
  if (!first || own.length > MAX_STRETCH) return null;
  const routine = program.routines.find(({ body }) => statementsIn(body).includes(first));
  const near = passing.filter((test) => routine && runs(program, test, statementsIn(routine.body)));
  const isOneStretch = own.every((statement) => statementsIn(first.parent).includes(statement));
  return isOneStretch && first.parent.owner && near.length >= MIN_NEAR ? first : null;
}

/** Of the functions that the shown test calls by name, the one whose tests fail far more often than the others. */
export function functionOfFailures(program: Program, tests: readonly Coverage[], called: Routine[]): Routine | null {
  const shareOf = (some: Coverage[]): number => some.filter(({ passed }) => !passed).length / (some.length || 1);
  const [worst, next] = called
    .map((routine) => {
      const inside = tests.filter((test) => runs(program, test, statementsIn(routine.body)));
      return { routine, share: shareOf(inside), others: tests.filter((test) => !inside.includes(test)) };
    })
    .sort((a, b) => b.share - a.share);
  if (!worst || worst.share === next?.share || worst.others.length < MIN_PASSING) return null;
  return worst.share >= Math.max(FAILING.share, FAILING.times * shareOf(worst.others)) ? worst.routine : null;
}
