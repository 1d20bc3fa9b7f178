/** Brings the first mistake in a long output into view. */

/** Of a block that shows an output, so that a whole failure fits the screen of a phone. */
export const OUTPUT = { lines: 4, chars: 160 };
/** Of a long line, what is shown before its first mistake. */
const LEAD_CHARS = 30;

/** Where each output first departs from the other. Blanks are passed over, unless nothing else differs. */
function firstDifference(expected: string, actual: string, inSpacing: boolean): [number, number] {
  const pass = (output: string, from: number): number => {
    let at = from;
    while (!inSpacing && /\s/.test(output.charAt(at))) at++;
    return at;
  };
  let [want, got] = [pass(expected, 0), pass(actual, 0)];
  while (want < expected.length && expected[want] === actual[got])
    [want, got] = [pass(expected, want + 1), pass(actual, got + 1)];
  return [want, got];
}

const fromLead = (output: string, place: number): string =>
  `…${output.slice(place - LEAD_CHARS).replace(/^\p{Cs}/u, '')}`;

/** The output from the line that holds this place, or from shortly before it on a long line. */
function fromPlace(output: string, place: number): string {
  const start = place === 0 ? 0 : output.lastIndexOf('\n', place - 1) + 1;
  if (place - start < OUTPUT.chars - LEAD_CHARS) return output.slice(start);
  return fromLead(output, place);
}

/** Drops what is right, if that is what it takes to bring the first mistake into view. `line` is where `expected` then starts. */
export function fromFirstDifference(expected: string, actual: string, inSpacing: boolean) {
  const [want, got] = firstDifference(expected, actual, inSpacing);
  const lineOf = (output: string, place: number): number => output.slice(0, place).split('\n').length;
  const isInView = (output: string, place: number): boolean =>
    lineOf(output, place) <= OUTPUT.lines && place < OUTPUT.chars - LEAD_CHARS;
  if (isInView(expected, want) && isInView(actual, got)) return { line: 1, expected, actual };
  return { line: lineOf(expected, want), expected: fromPlace(expected, want), actual: fromPlace(actual, got) };
}

/** Two values, each from shortly before the place where they part, if they are too long to show whole. */
export function nearDifference(expected: string, actual: string): [string, string] {
  const [place] = firstDifference(expected, actual, true);
  const isCut = Math.max(expected.length, actual.length) > OUTPUT.chars;
  if (!isCut || place < 2 * LEAD_CHARS) return [expected, actual];
  return [fromLead(expected, place), fromLead(actual, place)];
}
