import { type Program, parsesCleanly } from '../../program/index.js';
import { applyHunks, editBetween, type Hunk, hunksBetween, tokensOf } from './hunks.js';
import { joinRepeats } from './repeats.js';
import type { Screener } from './screener.js';

/** Hunks that make sense only together, such as the two ends of a move or of a new block. */
export type Part = Hunk[];

/** Some of a fix's parts, applied and screened. */
export interface PartialFix {
  parts: Part[];
  code: string;
  /** By test, in the order asked for. */
  credits: number[];
}

export function partsOf(program: Program, fix: string): Part[] {
  const { grammar, source } = program;
  const spell = (lines: string[]): string =>
    tokensOf(
      grammar,
      lines.map((line) => line.trim()),
    ).join(' ');
  const parts: Part[] = [];
  for (const hunk of hunksBetween(source, fix)) {
    const previous = parts.at(-1);
    const isOtherEnd = (other: Hunk): boolean =>
      (spell(other.removed) !== '' &&
        spell(other.removed).includes(spell(hunk.added)) &&
        hunk.removed.length === 0 &&
        other.added.length === 0) ||
      (spell(hunk.removed) !== '' &&
        spell(hunk.removed).includes(spell(other.added)) &&
        hunk.added.length === 0 &&
        other.removed.length === 0);
    const isLayout = (each: Hunk): boolean => grammar.braces && spell(each.removed) === spell(each.added);
    const unfinished = previous && (previous.every(isLayout) || !parsesCleanly(grammar, applyHunks(source, previous)));

    const home = unfinished || isLayout(hunk) ? previous : parts.find((part) => part.some(isOtherEnd));
    if (home) home.push(hunk);
    else parts.push([hunk]);
  }
  return joinRepeats(program, parts);
}

/** Screens each selection of parts. Those that do not compile are left out. */
export async function tryParts(
  screener: Screener,
  selections: Part[][],
  tests: readonly number[],
): Promise<PartialFix[]> {
  const { program, task } = screener;
  const built = selections
    .map((parts) => ({ parts, code: applyHunks(program.source, parts.flat()) }))
    .filter(({ code }) => parsesCleanly(program.grammar, code));
  const results = await screener.screen(
    built.map(({ code }) => [editBetween(program.source, code)]),
    tests,
  );
  return built.flatMap((each, i) => {
    const runs = results[i];
    return runs ? [{ ...each, credits: runs.map((run, j) => task.credit(tests[j] as number, run)) }] : [];
  });
}
