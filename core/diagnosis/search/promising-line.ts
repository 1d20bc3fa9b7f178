/** Changes that are no fix still tell where the bug is, if on one line alone they put tests right and break none. */
import { lineAt, type Statement, statementAt } from '../../program/index.js';
import { type Candidate, tradesInputs } from './candidate.js';
import type { Exploration } from './exploration.js';

/** Of the failing tests, how many a change must mend. */
const CONVINCING = { count: 2, share: 0.4 };
/** No change elsewhere may mend more than this share of as many. */
const MAX_RIVAL = 0.5;

export function promisingLine({ screener, program, original, found }: Exploration): number | undefined {
  const { task } = screener;
  const failedBy = ({ credits }: Candidate): Set<number> =>
    new Set(task.owners.filter((_, check) => (credits[check] ?? original.credits[check]) !== 1));
  const own = failedBy(original);
  const gains = new Map<Statement | undefined, number>();
  for (const candidate of found) {
    const [place, ...more] = new Set(
      candidate.edits.flatMap(({ pieces }) => pieces.map(({ start }) => statementAt(program, { start, end: start }))),
    );
    const failed = failedBy(candidate);
    if (more.length > 0 || [...failed].some((test) => !own.has(test)) || tradesInputs(task, candidate.credits))
      continue;
    // A new statement between two others has no line of its own, and counts only against the rest.
    const isWithin = candidate.edits.every(({ pieces }) => pieces.every(({ text }) => !text.includes('\n')));
    const key = isWithin ? place : undefined;
    gains.set(key, Math.max(gains.get(key) ?? 0, own.size - failed.size));
  }
  const [[statement, gain] = [undefined, 0], [, rival] = [undefined, 0]] = [...gains].sort((a, b) => b[1] - a[1]);
  const convinces = gain >= Math.max(CONVINCING.count, CONVINCING.share * own.size) && rival <= MAX_RIVAL * gain;
  // Almost any fault can be made up for in what is returned.
  return statement && statement.kind !== 'return' && convinces ? lineAt(program.source, statement.start) : undefined;
}
