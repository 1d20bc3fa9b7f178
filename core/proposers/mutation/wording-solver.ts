import { distance } from 'fastest-levenshtein';

/** A part of an output: the number of a piece of fixed text, or a value that the program computed. */
export type Printed = number | string;

export interface Case {
  printed: Printed[];
  expected: string;
}

/** Characters. Longer than any label that an exercise asks for. */
const MAX_TEXT = 60;
/** Steps of backtracking, about 20 ms. Nearly every solvable case needs far fewer. */
const MAX_STEPS = 60_000;
/** Parts of output. The search is recursive, and a few short outputs decide it as well as long ones. */
const MAX_PARTS = 1500;

/**
 * New values for as few of the texts as possible, so that every case prints what it expects. A changed text may not
 * gain a digit: that would be a test's answer written into the program.
 */
export function solveWording(
  texts: readonly string[],
  allCases: readonly Case[],
  normalise: (text: string) => string,
): string[] | null {
  let parts = 0;
  const cases = allCases
    .toSorted((a, b) => a.printed.length - b.printed.length)
    .filter(({ printed }, i) => {
      parts += printed.length + 1;
      return parts <= MAX_PARTS && i < 30;
    });
  const chosen: (string | undefined)[] = [];
  let best: { cost: number; texts: string[] } | null = null;
  let steps = 0;

  function search(caseIndex: number, partIndex: number, at: number, cost: number): void {
    if (steps++ > MAX_STEPS || (best && cost >= best.cost)) return;
    const current = cases[caseIndex];
    if (!current) {
      best = { cost, texts: texts.map((text, i) => chosen[i] ?? text) };
      return;
    }
    const { printed, expected } = current;
    const part = printed[partIndex];
    if (part === undefined) {
      if (normalise(expected.slice(0, at)) === normalise(expected)) search(caseIndex + 1, 0, 0, cost);
      return;
    }
    const known = typeof part === 'string' ? part : chosen[part];
    if (known !== undefined) {
      if (expected.startsWith(known, at)) search(caseIndex, partIndex + 1, at + known.length, cost);
      return;
    }
    for (const [text, price] of optionsFor(texts[part as number] ?? '', expected, at)) {
      chosen[part as number] = text;
      search(caseIndex, partIndex + 1, at + text.length, cost + price);
    }
    chosen[part as number] = undefined;
  }

  if (cases.length > 0) search(0, 0, 0, 0);
  return (best as { texts: string[] } | null)?.texts ?? null;
}

function optionsFor(original: string, expected: string, at: number): [text: string, price: number][] {
  const options: [string, number][] = [];
  for (let length = 0; length <= MAX_TEXT && at + length <= expected.length; length++) {
    const text = expected.slice(at, at + length);
    const added = text.at(-1) ?? '';
    if (/\d/.test(added) && !original.includes(added)) break;
    // Dropping a text is cheap however long it was: it is a stray prompt.
    const price = text === original ? 0 : 10 + (text === '' ? 1 : Math.min(distance(original, text), text.length + 3));
    options.push([text, price]);
  }
  return options.sort((a, b) => a[1] - b[1]);
}
