/** A branch that is taken on the inputs that fail, and on none that pass. */
import { lineAt, type Statement } from '../../../program/index.js';
import type { Screener } from '../../search/screener.js';

const MIN_INPUTS = 3;
/** How likely it may be that the inputs which take some branch all fail by chance. */
const MAX_CHANCE = 0.02;
/** Of the inputs that stay out of the branch, the share that must pass. */
const MIN_PASSING = 0.5;
/** Of the failures, the share that must take the branch. Where several branches fail, the fault is in what they share. */
const MIN_EXPLAINED = 0.8;

/** The first statement of the branch that accounts for the most failures. */
export async function failingBranch(screener: Screener): Promise<Statement | null> {
  const { task, program } = screener;
  const [runs] = await screener.screen([[]], task.everyTest);
  const passed = runs?.map((run, test) => task.credit(test, run) === 1) ?? [];
  const passes = passed.filter(Boolean).length;
  if (passes < MIN_INPUTS || passes === passed.length) return null;
  const covered = await screener.cover(task.everyTest);

  const failuresIn = (statement: Statement): number => {
    const line = lineAt(program.source, statement.start);
    const inside = passed.filter((_, i) => covered[i]?.includes(line));
    const isTelling = passes > MIN_PASSING * (passed.length - inside.length);
    return isTelling && !inside.includes(true) ? inside.length : 0;
  };
  const branches = program.statements
    .filter(({ kind }) => kind === 'if')
    .flatMap(({ bodies }) => bodies.flatMap(({ form, statements }) => (form === 'chain' ? [] : statements.slice(0, 1))))
    .map((statement) => ({ statement, failures: failuresIn(statement) }))
    .sort((a, b) => b.failures - a.failures);
  const [worst] = branches;
  if (!worst || worst.failures < Math.max(MIN_INPUTS, MIN_EXPLAINED * (passed.length - passes))) return null;
  return branches.length * (1 - passes / passed.length) ** worst.failures <= MAX_CHANCE ? worst.statement : null;
}
