/** The changes from one program to another, in the form that the script decoder learns to write. */
import { diffArrays } from 'diff';
import type { Hunk } from '../../../../models/embedding/script.js';
import { kindOf, routineAt, type Transcript, textOfSymbol } from '../../../program/index.js';

/** Writing this many symbols again takes no more actions than stopping to keep them. */
const MAX_GAP = 2;
/** A diff takes the square of this. Programs that differ by more are replaced whole. */
const MAX_DIFFERENCE = 300;

function runsBetween(before: number[], after: number[]): Hunk[] {
  const runs = diffArrays(before, after, { maxEditLength: MAX_DIFFERENCE });
  if (!runs) return [{ at: 0, removed: before.length, written: after }];
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of runs) {
    if (added || removed) {
      const last = hunks.at(-1);
      const gap = last ? before.slice(last.at + last.removed, at) : null;
      if (!gap || gap.length > MAX_GAP) hunks.push({ at, removed: 0, written: [] });
      const hunk = hunks.at(-1) as Hunk;
      hunk.written.push(...before.slice(hunk.at + hunk.removed, at), ...(added ? value : []));
      hunk.removed = at + (removed ? value.length : 0) - hunk.at;
    }
    if (!added) at += value.length;
  }
  return hunks;
}

/**
 * A diff may put a new `if (a) {…}` after the `if (` of the next. This moves an insertion or a deletion back to where
 * it is least deep in brackets, and ends with one if it can, so that the same edit looks the same in every program.
 */
function aligned(hunk: Hunk, before: readonly number[], floor: number, nesting: readonly number[]): Hunk {
  const { removed, written } = hunk;
  if (removed > 0 && written.length > 0) return hunk;
  let run = removed > 0 ? before.slice(hunk.at, hunk.at + removed) : written;
  let [best, least, depth] = [hunk, Number.POSITIVE_INFINITY, 0];
  for (let { at } = hunk; at >= floor; at--) {
    const last = run.at(-1) as number;
    const cost = 2 * depth - Number((nesting[last] as number) < 0);
    if (cost < least) [best, least] = [{ at, removed, written: removed > 0 ? [] : run }, cost];
    if (before[at - 1] !== last) break;
    [run, depth] = [[last, ...run.slice(0, -1)], depth - (nesting[last] as number)];
  }
  return best;
}

/** Both programs end with a symbol that no hunk touches. `nesting` is the spelling's. */
export function hunksFrom(before: readonly number[], after: readonly number[], nesting: readonly number[]): Hunk[] {
  const hunks = runsBetween(before.slice(0, -1), after.slice(0, -1));
  return hunks.map((hunk, i) => {
    const last = hunks[i - 1];
    return aligned(hunk, before, last ? last.at + last.removed + 1 : 0, nesting);
  });
}

/** For each symbol that is a local variable, its function and its name. */
function localsOf({ program, symbols, words, wordOf }: Transcript): ({ routine: string; name: string } | null)[] {
  return symbols.map((symbol, i) => {
    const word = words[wordOf[i] as number];
    return word && kindOf(symbol) === 'local'
      ? { routine: routineAt(program, word.start)?.name ?? '', name: word.text }
      : null;
  });
}

/**
 * The later program's symbols, with each variable numbered as in the earlier one. Otherwise a new variable would seem
 * to change all those after it.
 */
export function renumbered(before: Transcript, after: Transcript): string[] {
  const slots = new Map<string, string>();
  const counts = new Map<string, number>();
  for (const [i, local] of localsOf(before).entries()) {
    if (!local) continue;
    const [symbol, key] = [before.symbols[i] as string, `${local.routine} ${local.name}`];
    slots.set(key, slots.get(key) ?? symbol);
    counts.set(local.routine, Math.max(counts.get(local.routine) ?? 0, Number(textOfSymbol(symbol)) + 1));
  }
  return localsOf(after).map((local, i) => {
    if (!local) return after.symbols[i] as string;
    const [key, count] = [`${local.routine} ${local.name}`, counts.get(local.routine) ?? 0];
    if (!slots.has(key)) {
      slots.set(key, `local ${count}`);
      counts.set(local.routine, count + 1);
    }
    return slots.get(key) as string;
  });
}
