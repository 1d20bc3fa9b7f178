/** Plants beginners' slips in a correct program, to make wrong programs whose true mend and cause are known. */
import type { Random } from '../../../common/index.js';
import { compose, essence, type Program, render } from '../../../program/index.js';
import { mayCompile } from './compiles.js';
import { CONDITION_SLIPS } from './conditions.js';
import { OUTPUT_SLIPS } from './output.js';
import type { Place, Slip } from './slip.js';
import { STATEMENT_SLIPS } from './statements.js';
import { STRUCTURE_SLIPS } from './structure.js';
import { VALUE_SLIPS } from './values.js';

export interface Planted {
  code: string;
  /** An id of the catalogue. */
  cause: string;
}

/** The rates are estimates from reading students' consecutive attempts, and were not fitted. */
export const SLIPS: readonly Slip[] = [
  ...CONDITION_SLIPS,
  ...VALUE_SLIPS,
  ...STATEMENT_SLIPS,
  ...STRUCTURE_SLIPS,
  ...OUTPUT_SLIPS,
];

function drawByRate(slips: readonly Slip[], random: Random): Slip {
  let ticket = random.integer(
    1,
    slips.reduce((sum, [, rate]) => sum + rate, 0),
  );
  return slips.find(([, rate]) => {
    ticket -= rate;
    return ticket <= 0;
  }) as Slip;
}

/** Uses up places, in a random order, until one gives a new program. */
function plantOne(program: Program, places: Place[], random: Random, seen: Set<string>): string | null {
  while (places.length > 0) {
    const [place] = places.splice(random.integer(0, places.length - 1), 1);
    const edit = place?.(random);
    const pieces = edit && compose([edit]);
    const code = pieces && render(program.source, pieces);
    if (!edit || !code) continue;
    const key = essence(code, program.language);
    if (seen.has(key)) continue;
    seen.add(key);
    if (mayCompile(program, edit, code)) return code;
  }
  return null;
}

/**
 * Up to `count` distinct programs with one slip each. Nothing is run, so a few may still pass every test.
 * The kind is drawn first and then its place, so that kinds with many places do not swamp the rest.
 */
export function plantSlips(program: Program, random: Random, count: number): Planted[] {
  const planted: Planted[] = [];
  const seen = new Set([essence(program.source, program.language)]);
  const unused = new Map<Slip, Place[]>();
  let open = SLIPS;
  while (planted.length < count && open.length > 0) {
    const slip = drawByRate(open, random);
    const [cause, , ...finders] = slip;
    const places = unused.get(slip) ?? finders.flatMap((find) => find(program));
    unused.set(slip, places);
    const code = plantOne(program, places, random, seen);
    if (code) planted.push({ code, cause });
    if (places.length === 0) open = open.filter((each) => each !== slip);
  }
  return planted;
}
