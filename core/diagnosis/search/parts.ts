import { type Program, parsesCleanly } from '../../program/index.js';
import { applyHunks, editBetween, type Hunk, tokensOf } from './hunks.js';
import { inOwnLayout } from './own-layout.js';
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

function spell({ grammar }: Program, lines: string[]): string {
  return tokensOf(
    grammar,
    lines.map((line) => line.trim()),
  ).join(' ');
}

/** Whether what the first hunk takes out is what the second puts in. */
function isMove(program: Program, from: Hunk, to: Hunk): boolean {
  const [gone, come] = [spell(program, from.removed), spell(program, to.added)];
  return from.added.length === 0 && to.removed.length === 0 && gone !== '' && gone.includes(come);
}

export function partsOf(program: Program, hunks: readonly Hunk[]): Part[] {
  const { grammar, source } = program;
  const parses = (part: Part): boolean => parsesCleanly(grammar, applyHunks(source, part));
  const isLayout = ({ removed, added }: Hunk): boolean =>
    grammar.braces && spell(program, removed) === spell(program, added);
  const parts: Part[] = [];
  /** A part that needs more, as a new block needs its closing brace. */
  let open: Part | undefined;
  for (const hunk of hunks) {
    const isOtherEnd = (other: Hunk): boolean => isMove(program, other, hunk) || isMove(program, hunk, other);
    // A line may be changed inside a new block for a reason of its own.
    const standsAlone = !open || (grammar.braces && !open.every(isLayout) && parses([hunk]));
    const home = isLayout(hunk) || !standsAlone ? (open ?? parts.at(-1)) : parts.find((part) => part.some(isOtherEnd));
    if (home) home.push(hunk);
    else parts.push([hunk]);
    open ??= home ?? (parts.at(-1) as Part);
    if (!open.every(isLayout) && parses(open)) open = undefined;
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
  const { grammar, source } = program;
  const built = selections
    .map((parts) => ({ parts, code: inOwnLayout(grammar, source, applyHunks(source, parts.flat())) }))
    .filter(({ code }) => parsesCleanly(grammar, code));
  const results = await screener.screen(
    built.map(({ code }) => [editBetween(source, code)]),
    tests,
  );
  return built.flatMap((each, i) => {
    const runs = results[i];
    return runs ? [{ ...each, credits: runs.map((run, j) => task.credit(tests[j] as number, run)) }] : [];
  });
}
