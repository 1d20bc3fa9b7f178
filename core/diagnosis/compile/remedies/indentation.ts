import { styleOf } from '../../../program/index.js';
import type { Mend, Remedy } from '../fault.js';
import { type CodeLine, codeLines } from '../lines.js';

/** The widths of a tab that editors show. */
const TAB_WIDTHS = [4, 8, 2];

function shift(lines: CodeLine[], from: string, to: string): Mend {
  return lines.map(({ start }) => ({ start, end: start + from.length, text: to }));
}

function takeWhile(lines: CodeLine[], test: (line: CodeLine) => boolean): CodeLine[] {
  const end = lines.findIndex((line) => !test(line));
  return end < 0 ? lines : lines.slice(0, end);
}

/** Moves a line to each depth that it could have: alone, with its block, and with all that follows at its depth. */
function moves(lines: CodeLine[], index: number, unit: string): Mend[] {
  const [line, previous] = [lines[index], lines[index - 1]];
  if (!line) return [];
  const { indent } = line;
  const rest = lines.slice(index + 1);
  const block = takeWhile(rest, (other) => other.indent.startsWith(indent) && other.indent !== indent);
  const run = takeWhile(
    rest,
    (other) => other.indent.startsWith(indent) && (other.indent !== '' || other.tokens[0]?.text !== 'def'),
  );
  const above = lines.slice(0, index).map((other) => other.indent);
  const enclosing = ['', ...above.filter((depth, at) => above.slice(at).every((later) => later.startsWith(depth)))];
  const opens = previous?.tokens.at(-1)?.text === ':';
  const deeper = [previous?.indent + unit, rest[0]?.indent ?? ''].filter(
    (depth) => depth.length > (previous?.indent.length ?? 0),
  );
  const gap = (depth: string): number => Math.abs(depth.length - indent.length);
  const depths = [...new Set(opens ? deeper : enclosing.toReversed())]
    .filter((depth) => depth !== indent)
    .sort((a, b) => gap(a) - gap(b));
  return [[], block, run].flatMap((others) => depths.map((depth) => shift([line, ...others], indent, depth)));
}

export const reindent: Remedy = ({ program, line }) => {
  const lines = codeLines(program.grammar, program.source);
  const index = lines.findLastIndex(({ start }) => start <= line.end);
  const { unit } = styleOf(program);
  return [...moves(lines, index, unit), ...moves(lines, index - 1, unit)];
};

export const expandTabs: Remedy = ({ program }) => {
  const tabbed = codeLines(program.grammar, program.source).filter(({ indent }) => indent.includes('\t'));
  return TAB_WIDTHS.map((width) =>
    tabbed.flatMap((line) => shift([line], line.indent, line.indent.replaceAll('\t', ' '.repeat(width)))),
  );
};
