import type { Operation, Triple } from '../../../../models/ccm/job.js';

export interface Correction extends Triple {
  operation: Operation;
}

/** `table[i][j]` is the distance from what follows `i` symbols of one to what follows `j` of the other. */
function distancesToEnd(a: readonly number[], b: readonly number[]): Uint32Array[] {
  const table = Array.from({ length: a.length + 1 }, () => new Uint32Array(b.length + 1));
  for (let i = a.length; i >= 0; i--) {
    const [row, below] = [table[i] as Uint32Array, table[i + 1]];
    for (let j = b.length; j >= 0; j--) {
      row[j] =
        below && j < b.length
          ? Math.min(
              (below[j + 1] as number) + Number(a[i] !== b[j]),
              (below[j] as number) + 1,
              (row[j + 1] as number) + 1,
            )
          : a.length - i + b.length - j;
    }
  }
  return table;
}

/**
 * The fewest operations that turn one program into the other, in order. Each is as the model would meet it: after the
 * correct symbols so far, with the correct next one as its prediction. Both programs end with the edge.
 */
export function shortestScript(wrong: readonly number[], correct: readonly number[]): Correction[] {
  // The table is quadratic, and nearly all of the two programs is the same.
  const shorter = Math.min(wrong.length, correct.length);
  let [head, tail] = [0, 1];
  while (head + tail < shorter && wrong[head] === correct[head]) head++;
  while (head + tail < shorter && wrong.at(-1 - tail) === correct.at(-1 - tail)) tail++;
  const table = distancesToEnd(wrong.slice(head, -tail), correct.slice(head, -tail));
  const left = (i: number, j: number): number => table[i - head]?.[j - head] ?? Number.POSITIVE_INFINITY;
  const script: Correction[] = [];
  for (let [i, j] = [head, head]; left(i, j) > 0; ) {
    const place = {
      previous: correct.at(j - 1) as number,
      actual: wrong[i] as number,
      predicted: correct[j] as number,
    };
    const same = place.actual === place.predicted && left(i + 1, j + 1) === left(i, j);
    const shortens = (di: number, dj: number): boolean => left(i + di, j + dj) < left(i, j);
    const operation = same || shortens(1, 1) ? 'replace' : shortens(0, 1) ? 'insert' : 'delete';
    if (!same) script.push({ ...place, operation });
    if (operation !== 'insert') i++;
    if (operation !== 'delete') j++;
  }
  return script;
}
