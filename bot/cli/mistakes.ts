import { counted } from '../../core/common/index.js';
import { type Cluster, type Count, findMistakes } from '../../core/course/index.js';
import { print, printJson, warn } from './output.js';
import { type CommonFlags, inCourse } from './settings.js';

interface Flags extends CommonFlags {
  problem?: string[];
  clusters?: number;
  json?: boolean;
}

const LISTED = 4;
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

export async function runMistakes(flags: Flags): Promise<void> {
  const clusters = await inCourse(flags, (store) =>
    findMistakes(store, flags.problem ?? [], flags.clusters, { warn, patient: true }),
  );
  if (flags.json) return printJson({ clusters });
  if (clusters.length === 0) print('No edit in the history passed more tests than the attempt before it.');
  for (const cluster of clusters) printCluster(cluster);
}
