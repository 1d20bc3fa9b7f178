import { counted, InputError, plainText } from '../../core/common/index.js';
import { type Cluster, type Count, findMistakes } from '../../core/course/index.js';
import { classReport, describeClass, readClassQuery, type TypedClassQuery } from '../../core/reports/index.js';
import { print, printJson, warn } from './output.js';
import { type CommonFlags, inCourse } from './settings.js';

interface Flags extends CommonFlags, Omit<TypedClassQuery, 'problems'> {
  class?: boolean;
  limit?: number;
  problem?: string[];
  clusters?: number;
  json?: boolean;
}

const LISTED = 4;
const LISTED_GROUPS = 20;
/** Lines of a diff. `--json` has it whole. */
const MAX_DIFF_LINES = 12;

function listed(counts: readonly Count[]): string {
  const first = counts.slice(0, LISTED).map(({ name, edits }) => `${name} (${edits})`);
  return [...first, ...(counts.length > LISTED ? [`${counts.length - LISTED} more`] : [])].join(', ');
}

function printCluster({ id, summary, description, size, students, mistakes, problems, examples }: Cluster): void {
  print(`${id}. ${summary}: ${counted(size, 'edit')} by ${counted(students, 'student')}`);
  if (description) print(`   Model-written: ${description}`);
  print(`   Mistakes: ${listed(mistakes)}\n   Problems: ${listed(problems)}\n`);
  for (const { problem, maskBefore, maskAfter, diff } of examples) {
    const lines = diff.split('\n');
    const shown = lines.length > MAX_DIFF_LINES ? [...lines.slice(0, MAX_DIFF_LINES), ' ...'] : lines;
    print(`   ${problem}, ${maskBefore} to ${maskAfter}\n${shown.map((line) => `     ${line}`).join('\n')}\n`);
  }
}

async function runClass(flags: Flags): Promise<void> {
  const report = await inCourse(flags, (store) =>
    classReport(store, readClassQuery(store, { ...flags, problems: flags.problem }, Date.now())),
  );
  if (flags.json) return printJson({ ...report, groups: report.groups.slice(0, flags.limit) });
  print(plainText(describeClass(report, flags.limit ?? LISTED_GROUPS)));
}

export async function runMistakes(flags: Flags): Promise<void> {
  if (flags.class) return runClass(flags);
  const misplaced = (['period', 'from', 'to', 'limit'] as const).find((name) => flags[name] !== undefined);
  if (misplaced) throw new InputError(`--${misplaced} is for the present class. Add --class.`);
  const clusters = await inCourse(flags, (store) =>
    findMistakes(store, flags.problem ?? [], flags.clusters, { warn, patient: true }),
  );
  if (flags.json) return printJson({ clusters });
  if (clusters.length === 0) print('No edit in the history passed more tests than the attempt before it.');
  for (const cluster of clusters) printCluster(cluster);
}
