import { type Cluster, type Count, findMistakes } from '../../core/course/index.js';
import { selectNamedProblems } from '../../core/store/problems.js';
import { modelsFolder } from '../../core/store/store.js';
import { print, printJson, warn } from './output.js';
import { type CommonFlags, storeFrom } from './settings.js';

interface Flags extends CommonFlags {
  problem?: string[];
  clusters?: number;
  json?: boolean;
}

const LISTED = 4;
/** Lines of a diff. `--json` has it whole. */
const MAX_DIFF_LINES = 12;

const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

function listed(counts: readonly Count[]): string {
  const first = counts.slice(0, LISTED).map(({ name, edits }) => `${name} (${edits})`);
  return [...first, ...(counts.length > LISTED ? [`${counts.length - LISTED} more`] : [])].join(', ');
}

function printCluster({ id, summary, description, size, students, mistakes, problems, examples }: Cluster): void {
  print(`${id}. ${summary}: ${plural(size, 'edit')} by ${plural(students, 'student')}`);
  if (description) print(`   Model-written: ${description}`);
  print(`   Mistakes: ${listed(mistakes)}\n   Problems: ${listed(problems)}\n`);
  for (const { problem, maskBefore, maskAfter, diff } of examples) {
    const lines = diff.split('\n');
    const shown = lines.length > MAX_DIFF_LINES ? [...lines.slice(0, MAX_DIFF_LINES), ' ...'] : lines;
    print(`   ${problem}, ${maskBefore} to ${maskAfter}\n${shown.map((line) => `     ${line}`).join('\n')}\n`);
  }
}

export async function runMistakes(flags: Flags): Promise<void> {
  const store = storeFrom(flags);
  try {
    const problems = selectNamedProblems(store, flags.problem ?? []).map(({ problem }) => problem);
    const clusters = await findMistakes(modelsFolder(store), problems, flags.clusters, { warn, patient: true });
    if (flags.json) return printJson({ clusters });
    if (clusters.length === 0) print('No edit in the history passed more tests than the attempt before it.');
    for (const cluster of clusters) printCluster(cluster);
  } finally {
    store.db.close();
  }
}
