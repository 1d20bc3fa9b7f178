/** A branch that is taken on the inputs that fail, and on none that pass. */
import { lineAt, type Statement } from '../../../program/index.js';
import type { Screener } from '../../search/screener.js';

/** Fewer inputs than this, on either side, could fall that way by chance. */
const MIN_INPUTS = 6;
/** Of the inputs that stay out of the branch, the share that must pass. */
const MIN_PASSING = 0.5;

/** The first statement of the branch that accounts for the most failures. Only the extra tests are run. */
export async function failingBranch(screener: Screener): Promise<Statement | null> {
  const { task, program } = screener;
  const extras = task.everyTest.slice(task.official.length);
  const [runs] = extras.length >= 2 * MIN_INPUTS ? await screener.screen([[]], extras) : [];
  const passed = runs?.map((run, i) => task.credit(extras[i] as number, run) === 1) ?? [];
  if (passed.filter(Boolean).length < MIN_INPUTS || passed.every(Boolean)) return null;
  const covered = await screener.cover(extras);

  const failuresIn = (statement: Statement): number => {
    const line = lineAt(program.source, statement.start);
    const inside = passed.filter((_, i) => covered[i]?.includes(line));
    const isTelling = passed.filter(Boolean).length >= MIN_PASSING * (passed.length - inside.length);
    return isTelling && !inside.includes(true) ? inside.length : 0;
  };
  const [worst] = program.statements
    .filter(({ kind }) => kind === 'if')
    .flatMap(({ bodies }) => bodies.flatMap(({ form, statements }) => (form === 'chain' ? [] : statements.slice(0, 1))))
    .map((statement) => ({ statement, failures: failuresIn(statement) }))
    .sort((a, b) => b.failures - a.failures);
  return worst && worst.failures >= MIN_INPUTS ? worst.statement : null;
}
