import { distance } from 'fastest-levenshtein';

/** A part of an output: the number of a piece of fixed text, or a value that the program computed. */
export type Printed = number | string;

export interface Case {
  printed: Printed[];
  expected: string;
}

/** A piece of fixed text as it is now. With `tokens` it is not printed at all yet, and that many would have to be added. */
export interface Text {
  now: string;
  tokens?: number;
}

/** Characters. Longer than any label that an exercise asks for. */
const MAX_TEXT = 60;
/** Steps of backtracking at each price, a few milliseconds. Nearly every solvable case needs far fewer. */
const MAX_STEPS = 15_000;
/** Parts of output. The search is recursive, and a few short outputs decide it as well as long ones. */
const MAX_PARTS = 2500;
/** Changing a text has this price, plus one for each character. Cheap solutions are looked for first. */
const PRICE_OF_CHANGE = 10;
const PRICE_LIMITS = [30, 60, 100, 160, 400];

/**
 * New values for as few of the texts as possible, so that every case prints what it expects. A changed text may not
 * gain a digit: that would be a test's answer written into the program.
 */
export function solveWording(
  texts: readonly Text[],
  allCases: readonly Case[],
  normalise: (text: string) => string,
): string[] | null {
  const cases = affordable(allCases);
  const chosen: (string | undefined)[] = [];
  let best: string[] | null = null;
  let [limit, steps] = [0, 0];

  function search(caseIndex: number, partIndex: number, at: number, price: number): void {
    if (price >= limit) return;
    const current = cases[caseIndex];
    if (!current) {
      [best, limit] = [texts.map(({ now }, i) => chosen[i] ?? now), price];
      return;
    }
    const { printed, expected } = current;
    let [index, position] = [partIndex, at];
    for (; index < printed.length; index++) {
      const part = printed[index] as Printed;
      const known = typeof part === 'string' ? part : chosen[part];
      if (known === undefined) break;
      if (!expected.startsWith(known, position)) return;
      position += known.length;
    }
    const open = printed[index] as number | undefined;
    if (open === undefined) {
      if (normalise(expected.slice(0, position)) === normalise(expected)) search(caseIndex + 1, 0, 0, price);
      return;
    }
    if (steps++ > MAX_STEPS) return;
    for (const [text, extra] of optionsFor(texts[open] ?? { now: '' }, expected, position)) {
      chosen[open] = text;
      search(caseIndex, index + 1, position + text.length, price + extra);
    }
    chosen[open] = undefined;
  }

  for (const ceiling of cases.length > 0 ? PRICE_LIMITS : []) {
    [limit, steps] = [ceiling, 0];
    search(0, 0, 0, 0);
    if (best || steps > MAX_STEPS) break;
  }
  return best;
}

function affordable(cases: readonly Case[]): Case[] {
  let parts = 0;
  return cases
    .toSorted((a, b) => a.printed.length - b.printed.length)
    .filter(({ printed }) => {
      parts += printed.length + 1;
      return parts <= MAX_PARTS;
    });
}

function optionsFor({ now, tokens }: Text, expected: string, at: number): [text: string, price: number][] {
  const options: [string, number][] = [];
  for (let length = 0; length <= MAX_TEXT && at + length <= expected.length; length++) {
    const text = expected.slice(at, at + length);
    const added = text.at(-1) ?? '';
    if (/\d/.test(added) && !now.includes(added)) break;
    // What is printed anew can only be a separator.
    if (tokens !== undefined && /[^\s,;]/.test(added)) break;
    if (added === '\n' && text.trim().includes('\n') && !now.trim().includes('\n')) break;
    // Dropping a text is cheap however long it was: it is a stray prompt.
    const characters = text === '' ? 1 : Math.min(distance(now, text), text.length + 3);
    options.push([text, text === now ? 0 : PRICE_OF_CHANGE + characters + 2 * (tokens ?? 0)]);
  }
  return options.sort((a, b) => a[1] - b[1]);
}
