/** Whether each student got the hint that a machine with nothing else to do gives. */
import { z } from 'zod';
import { print, printTable } from '../../bot/cli/output.js';
import { DEFAULT_SEARCH, seededRandom } from '../../core/common/index.js';
import type { Diagnosis } from '../../core/diagnosis/index.js';
import { createAnalyst, resultRow } from '../../core/jobs/index.js';
import { essence } from '../../core/program/index.js';
import { type Store, selectSubmission } from '../../core/store/index.js';
import { inTurn } from '../measure.js';
import { readRows } from '../rows.js';
import type { Evening } from './student.js';

const text = z.string().nullable();
/** What is compared, of a row that `rung rehearse` writes. */
const Hint = z.object({ id: z.coerce.string(), mask: text, outcome: text, cause: text, step: text });
type Hint = z.infer<typeof Hint>;

export interface Comparison {
  /** Files that `rung rehearse --out` wrote for the same trials. */
  quiet?: string[];
  /** Without them, so many of the programs are run again after the night. */
  sample: number;
}

/** Nothing is known of a student who got no diagnosis. */
function servedTo(store: Store, { person, program }: Evening) {
  const row = store.db
    .prepare<[string], { id: number; content: string }>(
      `SELECT submissions.id, content FROM submissions JOIN analyses ON submission_id = submissions.id
       JOIN students ON students.id = student_id WHERE name = ? ORDER BY submissions.id LIMIT 1`,
    )
    .get(person.id);
  if (!row) return { program };
  const [{ files }, diagnosis] = [selectSubmission(store, row.id), JSON.parse(row.content) as Diagnosis];
  const hint = Hint.parse(resultRow(program.id, program.stored.problem, files, diagnosis));
  return { program, files, hint, effort: diagnosis.effort };
}

type Served = ReturnType<typeof servedTo>;

function draw<T>(items: T[], count: number): T[] {
  const [left, random] = [[...items], seededRandom(4)];
  return items.slice(0, count).flatMap(() => left.splice(random.integer(0, left.length - 1), 1));
}

/** One at a time, and each as the service read it. */
async function runAgain(store: Store, served: Served[]): Promise<Hint[]> {
  const analyst = createAnalyst({ threads: 1, keepSpare: true, warn: print });
  return inTurn(served, async ({ program: { id, stored, files: sent }, files = sent }) =>
    Hint.parse(resultRow(id, stored.problem, files, await analyst.diagnose(store, stored, files, DEFAULT_SEARCH))),
  ).finally(() => analyst.close());
}

/** A paste is tidied before it is run, so the layout of a step does not count. */
function differences({ program, hint }: Served, quiet: Hint): string[] {
  if (!hint) return ['no diagnosis'];
  const bare = (each: Hint) => ({ ...each, step: each.step && essence(each.step, program.stored.problem.language) });
  return (['mask', 'outcome', 'cause', 'step'] as const).filter((key) => bare(hint)[key] !== bare(quiet)[key]);
}

export async function reportHints(store: Store, evenings: Evening[], { quiet, sample }: Comparison): Promise<void> {
  // While the service is down, a student cannot ask.
  const asked = evenings.filter(({ program, exchanges }) => program.kind !== 'hostile' && exchanges[0]?.acknowledged());
  const served = asked.map((each) => servedTo(store, each));
  const rows = quiet ? quiet.flatMap((path) => readRows(path, Hint)) : await runAgain(store, draw(served, sample));
  const known = new Map(rows.map((row) => [row.id, row]));
  const compared = served.flatMap((each) => {
    const row = known.get(each.program.id);
    return row ? { ...each.program, differs: differences(each, row) } : [];
  });
  const others = compared.filter(({ differs }) => differs.length > 0);
  const same = compared.length - others.length;
  printTable([
    ['Real programs that were acknowledged', served.length],
    ['Searches given up', served.filter(({ effort }) => effort === 'skipped').length],
    ['Searches cut off by the clock', served.filter(({ effort }) => effort === 'timed-out').length],
    ["Compared with a quiet machine's", compared.length],
    ['The same hint', compared.length > 0 ? `${same} (${((100 * same) / compared.length).toFixed(1)}%)` : ''],
  ]);
  for (const { id, differs } of others) print(`  ${id}: ${differs.join(', ')}`);
}
