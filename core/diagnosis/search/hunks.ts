import { diffArrays } from 'diff';
import { distance, type Edit, type Grammar, lex, piece, structural } from '../../program/index.js';

/** Lines of one program replaced by lines of another. */
export interface Hunk {
  /** The index of the first old line; for an insertion, of the line before which it goes. */
  at: number;
  removed: string[];
  added: string[];
}

export function tokensOf(grammar: Grammar, lines: readonly string[]): string[] {
  return lex(grammar, lines.join('\n'));
}

/** Myers's diff takes time for each line, for each one that differs. This many steps take a few milliseconds. */
const MAX_DIFF_STEPS = 400_000;

/** The most added and removed lines that a diff of two texts may look for, and still be quick whatever they hold. */
export function maxEditLength(before: string, after: string): number {
  const lines = before.split('\n').length + after.split('\n').length;
  // Each edit also costs some twenty steps for each edit before it.
  return Math.floor(Math.min(MAX_DIFF_STEPS / lines, Math.sqrt(MAX_DIFF_STEPS / 10)));
}

/** Everything from the first line that differs to the last. */
function enclosingHunk(before: string[], after: string[]): Hunk {
  const [head, tail] = commonEnds(before, after);
  return {
    at: head,
    removed: before.slice(head, before.length - tail),
    added: after.slice(head, after.length - tail),
  };
}

/** The lengths of the common prefix, and of the common suffix after it. */
function commonEnds(before: ArrayLike<string>, after: ArrayLike<string>): [number, number] {
  let [head, tail] = [0, 0];
  const most = Math.min(before.length, after.length);
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return [head, tail];
}

const indentOf = (line = ''): number => line.length - line.trimStart().length;

/** Of two blocks with the same head, a diff may take the first's body and the second's head. This takes the first whole. */
function fromItsHead(hunk: Hunk, lines: string[], earlier?: Hunk): Hunk {
  const { at, removed, added } = hunk;
  const head = lines[at - 1];
  const isFree = at > (earlier ? earlier.at + earlier.removed.length : 0);
  const isAskew = added.length === 0 && head === removed.at(-1) && indentOf(removed[0]) > indentOf(head);
  return isFree && isAskew ? { at: at - 1, removed: lines.slice(at - 1, at - 1 + removed.length), added } : hunk;
}

/**
 * The changed lines. A run of lines that are each changed in place gives a hunk for each. Texts that are too far apart
 * to compare quickly give one hunk.
 */
export function hunksBetween(before: string, after: string): Hunk[] {
  const [from, to] = [before.split('\n'), after.split('\n')];
  const changes = diffArrays(from, to, { maxEditLength: maxEditLength(before, after) });
  if (!changes) return [enclosingHunk(from, to)];
  const hunks: Hunk[] = [];
  let at = 0;
  let open: Hunk | null = null;
  for (const { value, added, removed } of changes) {
    if (added || removed) {
      if (!open) hunks.push({ at, removed: [], added: [] });
      open = hunks.at(-1) as Hunk;
      (added ? open.added : open.removed).push(...value);
    } else {
      open = null;
    }
    if (!added) at += value.length;
  }
  return hunks
    .map((hunk, i) => fromItsHead(hunk, from, hunks[i - 1]))
    .flatMap((hunk) => {
      const reindented = hunk.removed.every((line, i) => line.trim() === hunk.added[i]?.trim());
      if (hunk.removed.length !== hunk.added.length || reindented) return [hunk];
      return hunk.removed.map((line, i) => ({ at: hunk.at + i, removed: [line], added: [hunk.added[i] as string] }));
    });
}

/** Two lines are one line, changed, if no more than this share of the longer one's tokens differ. */
const MAX_CHANGED_SHARE = 0.6;

/** Cuts a hunk into each line that is changed, and each run of lines that goes or comes. */
export function splitHunk(grammar: Grammar, hunk: Hunk): Hunk[] {
  const { at, removed, added } = hunk;
  const pair = nearestLines(grammar, hunk);
  if (!pair)
    return [
      { at, removed, added: [] },
      { at: at + removed.length, removed: [], added },
    ].filter((each) => each.removed.length + each.added.length > 0);
  const [i, j] = pair;
  return [
    ...splitHunk(grammar, { at, removed: removed.slice(0, i), added: added.slice(0, j) }),
    { at: at + i, removed: removed.slice(i, i + 1), added: added.slice(j, j + 1) },
    ...splitHunk(grammar, { at: at + i + 1, removed: removed.slice(i + 1), added: added.slice(j + 1) }),
  ];
}

/** The indexes of the old line and the new one that have the most tokens in common, if they are alike at all. */
function nearestLines(grammar: Grammar, { removed, added }: Hunk): [number, number] | undefined {
  const tokens = (lines: string[]): string[][] => lines.map((line) => lex(grammar, line.trim()));
  const fresh = tokens(added);
  const pairs = tokens(removed).flatMap((old, i) =>
    fresh.flatMap((other, j) => {
      const size = Math.max(old.length, other.length);
      const changed = distance(old, other);
      return changed <= MAX_CHANGED_SHARE * size ? { i, j, kept: size - changed } : [];
    }),
  );
  const [best] = pairs.sort((a, b) => b.kept - a.kept);
  return best && [best.i, best.j];
}

export function applyHunks(source: string, hunks: readonly Hunk[]): string {
  const lines = source.split('\n');
  for (const { at, removed, added } of hunks.toSorted((a, b) => b.at - a.at || b.removed.length - a.removed.length))
    lines.splice(at, removed.length, ...added);
  return lines.join('\n');
}

/** One edit from a text to any other, for screening. */
export function editBetween(before: string, after: string): Edit {
  const [head, tail] = commonEnds(before, after);
  return { pieces: [structural(piece(head, before.length - tail, after.slice(head, after.length - tail)))], cost: 1 };
}
