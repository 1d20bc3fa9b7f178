/** Checks on the text of a standard input, which hold even where its structure was misread. */
import { groupBy } from '../../../sandboxes/collections.js';
import type { Input } from '../../../sandboxes/sandbox.js';

/** The words of each line. */
type Lines = string[][];

/** Whichever of these is the same in every test is part of the format. */
const MEASURES: ((lines: Lines) => number)[] = [
  (lines) => lines[0]?.length ?? 0,
  (lines) => lines.at(-1)?.length ?? 0,
  // A count, though perhaps of one more or less than follows, as a tree has one more node than edges.
  (lines) => Number(lines[0]?.[0]) - lines.length,
  (lines) => Number(lines[0]?.[1]) - lines.length,
  (lines) => Number(lines[0]?.[0]) - lines.flat().length,
];
/** Uses of a word, or tests, that must agree before that is taken for a rule. */
const MIN_SEEN = { commands: 2, tests: 3 };

function linesOf({ text }: Input): Lines {
  return text
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
}

/** A word that begins several lines is a command, and takes as many arguments as it does there. */
function commandCheck(tests: Lines[]): (lines: Lines) => boolean {
  const commands = tests.flat().filter(([word = '']) => /^\p{L}/u.test(word));
  const uses = groupBy(commands, ([word]) => word);
  return (lines) =>
    lines.every((line) => {
      const seen = uses.get(line[0]) ?? [];
      return seen.length < MIN_SEEN.commands || seen.some(({ length }) => length === line.length);
    });
}

/** Gives a test of whether an input is laid out as these all are. */
export function shapeCheck(inputs: readonly Input[]): (input: Input) => boolean {
  if (inputs[0]?.kind !== 'stdin') return () => true;
  const tests = inputs.map(linesOf);
  const fixed = MEASURES.flatMap((measure) => {
    const [value, ...others] = tests.map(measure);
    return tests.length >= MIN_SEEN.tests && others.every((other) => other === value) ? { measure, value } : [];
  });
  const hasKnownCommands = commandCheck(tests);
  return (input) => {
    const lines = linesOf(input);
    return hasKnownCommands(lines) && fixed.every(({ measure, value }) => measure(lines) === value);
  };
}
