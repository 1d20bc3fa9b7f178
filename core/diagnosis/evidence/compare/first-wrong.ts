/** Finds the statement that printed the first wrong word. A copy of the program prints a marker before each that prints. */
import { normalise, type Test } from '../../../problem/index.js';
import {
  ancestor,
  argumentsOf,
  insertStatements,
  type Node,
  type Program,
  type Statement,
} from '../../../program/index.js';
import { prints } from '../../proposers/mutation/separators.js';
import { rightWords } from '../../search/credit.js';
import type { Screener } from '../../search/screener.js';
import { firstExtraLine } from '../facts/output.js';
import { routinesNamedIn } from './calls.js';

// biome-ignore lint/suspicious/noControlCharactersInRegex: the markers are characters that no program prints.
const MARKER = /\x01(\d+)\x02/;

export interface WrongOutput {
  /** It prints something else, a line among the right ones, something after them all, or the last of too little. */
  kind: 'wrong' | 'stray' | 'extra' | 'short';
  statement: Statement;
  /** The expression whose value was printed there, where a format tells which. */
  value: Node | null;
}

/** What one run of a statement printed, and where in the output that starts. */
interface Stretch {
  statement: Statement;
  start: number;
  text: string;
}

function stretchesIn(marked: string, printers: readonly Statement[]): { output: string; stretches: Stretch[] } {
  const [unmarked = '', ...parts] = marked.split(MARKER);
  const stretches: Stretch[] = [];
  let output = unmarked;
  for (let i = 0; i < parts.length; i += 2) {
    const [statement, text = ''] = [printers[Number(parts[i])], parts[i + 1]];
    if (statement && text !== '') stretches.push({ statement, start: output.length, text });
    output += text;
  }
  return { output, stretches };
}

/** The argument that fills the one hole in a word of the format. Words line up only if no value holds a blank. */
function valueAt(program: Program, { statement, text }: Stretch, offset: number): Node | null {
  const { grammar, tokens } = program;
  const format = tokens.slice(statement.first, statement.last).find(({ type }) => grammar.strings.includes(type));
  const call = format && ancestor(format, ({ type }) => grammar.calls.includes(type));
  const hole = format && grammar.formatHoles(format);
  if (!call || !hole || argumentsOf(call)[0] !== format) return null;
  const words =
    format.text
      .slice(1, -1)
      .replace(/\\[nt]/g, ' ')
      .match(/\S+/g) ?? [];
  if (words.length !== text.match(/\S+/g)?.length) return null;
  const holes = words.map((word) => word.match(hole)?.length ?? 0);
  const word = (text.slice(0, offset + 1).match(/\S+/g)?.length ?? 1) - 1;
  const before = holes.slice(0, word).reduce((sum, count) => sum + count, 0);
  return holes[word] === 1 ? (argumentsOf(call)[1 + before] ?? null) : null;
}

/** The offset of the first character that differs, blanks between words aside. Null if every word is right. */
function firstDifference(output: string, expected: string): { kind: WrongOutput['kind']; offset: number } | null {
  const right = rightWords(output, expected);
  const [got, wanted] = [[...output.matchAll(/\S+/g)][right], expected.match(/\S+/g)?.[right]];
  if (!got) return wanted ? { kind: 'short', offset: output.trimEnd().length - 1 } : null;
  if (!wanted) return { kind: 'extra', offset: got.index };
  const stray = firstExtraLine(output, expected);
  if (stray !== null) return { kind: 'stray', offset: stray };
  let same = 0;
  while (same < got[0].length && got[0][same] === wanted[same]) same++;
  // A word that runs on, or stops short, may lack only a blank. That is the fault of what printed its right part.
  return { kind: 'wrong', offset: got.index + (same === wanted.length || same === got[0].length ? same - 1 : same) };
}

/** Where the output first goes wrong on a test, with the output as it was screened. */
export async function firstWrongOutput(
  screener: Screener,
  test: number,
): Promise<(WrongOutput & { output: string }) | null> {
  const { task, program } = screener;
  const { expected, compare = task.problem.compare } = task.tests[test] as Test;
  const printers = program.statements.filter((statement) => prints(program, statement));
  const marks = printers.flatMap((statement, i) => {
    const { parent } = statement;
    const mark = program.grammar.print(`"\\001${i}\\002"`);
    return insertStatements(program, parent, parent.statements.indexOf(statement), mark) ?? [];
  });
  const run = marks.length > 0 ? (await screener.screen([marks], [test]))[0]?.[0] : undefined;
  // Words are compared as they stand, which is unfair where letter case or rounding is forgiven.
  if (!run || typeof compare === 'object' || normalise('A', compare) !== 'A') return null;
  const { output, stretches } = stretchesIn(run.output, printers);
  const difference = firstDifference(output, expected);
  const stretch = difference && stretches.findLast(({ start }) => start <= difference.offset);
  if (!stretch || (difference.kind === 'short' && run.ending !== 'finished')) return null;
  const { statement } = stretch;
  const value = difference.kind === 'wrong' ? valueAt(program, stretch, difference.offset - stretch.start) : null;
  // What a statement prints after a function that it called has printed would be put down to that function.
  const nested = printers.some((outer) =>
    routinesNamedIn(program, outer).some(({ body }) => body.start <= statement.start && statement.end <= body.end),
  );
  return nested ? null : { kind: difference.kind, statement, value, output };
}
