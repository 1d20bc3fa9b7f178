/** Of several real faults, the one behind the failure that the student is shown comes first. */
import type { Run } from '../../../sandboxes/sandbox.js';
import type { Failure } from '../../problem/index.js';
import type { Program } from '../../program/index.js';
import { Screener } from '../search/screener.js';
import type { RepairTask } from '../search/task.js';
import type { Clue } from './clue.js';

/** Each may cost a compilation, which the search then has no time for. */
const MAX_TRIED = 4;
/** Of the time that is left for the search. */
const TIME_SHARE = 0.2;

function isSameRun(a: Run | undefined, b: Run | undefined): boolean {
  return a !== undefined && a.ending === b?.ending && a.output === b.output && a.error?.line === b.error?.line;
}

/** The clues whose mend leaves the failing run just as it was. */
async function latentClues(task: RepairTask, program: Program, { number }: Failure, clues: Clue[]): Promise<Clue[]> {
  const tried = clues.filter(({ mends }) => mends.length > 0).slice(0, MAX_TRIED);
  const screener = new Screener(task.within(TIME_SHARE * (task.deadline - task.work.spent)), program);
  const candidates = [[], ...tried.map(({ mends }) => mends.slice(0, 1))];
  const [own, ...mended] = tried.length > 0 ? await screener.screen(candidates, [number - 1]) : [];
  return tried.filter((_, i) => isSameRun(own?.[0], mended[i]?.[0]));
}

function explainsCrash({ place }: Clue, { number, run }: Failure, clues: readonly Clue[]): boolean {
  const isThere = ({ evidence }: Clue): boolean =>
    evidence?.kind === 'crash' && evidence.test === number && evidence.line === place.line;
  return run.ending === 'crashed' && clues.some(isThere);
}

/**
 * Puts latent faults last. Beside a crash that has a cause and no mend they are no longer certain, or their mends would
 * be told in its place.
 */
export async function byBearing<T extends Clue>(
  task: RepairTask,
  program: Program,
  failure: Failure | null,
  clues: T[],
): Promise<T[]> {
  const certain = clues.filter((clue) => clue.certain);
  // An endless run uses up its whole time limit, once for each mend.
  const ends = failure?.run.ending === 'finished' || failure?.run.ending === 'crashed';
  if (!failure || !ends || new Set(certain.map(({ cause }) => cause)).size < 2) return clues;
  const crashes = certain.filter((clue) => explainsCrash(clue, failure, clues));
  const others = certain.filter((clue) => !crashes.includes(clue));
  const latent = await latentClues(task, program, failure, others);
  const isUnmended = crashes.length > 0 && crashes.every(({ mends }) => mends.length === 0);
  return [
    ...clues.filter((clue) => !latent.includes(clue)),
    ...clues.filter((clue) => latent.includes(clue)).map((clue) => ({ ...clue, certain: !isUnmended })),
  ];
}
