/** Programs that stop reading before their input ends. */
import type { Failure } from '../../../problem/index.js';
import {
  argumentsOf,
  descendants,
  type Edit,
  editOf,
  indentAt,
  loopsAround,
  type Program,
  piece,
  replaceRange,
  routineAt,
  type Statement,
  spelling,
  structural,
  textOf,
} from '../../../program/index.js';
import { conversionsOf } from '../native/formats.js';
import { isCallOf } from '../native/nodes.js';
import { expressionOf, printsOutput, readsInput } from './effects.js';
import type { Detector } from './fact.js';

const READS_LINE = /\b(f?gets|getline|input)\b|%\d*\[/;
/** With any of these, the text does not tell how much is read. */
const UNCOUNTED = /\b(goto|stdin \.|fread|read|getc|fgetc|fscanf|open|for_in_clause|istream_iterator)\b|%\*/;

/** An `if` or a loop counts for its condition alone. */
function readingStatements({ statements }: Program): Statement[] {
  return statements.filter(({ node, bodies, condition }) =>
    bodies.length === 0 ? readsInput(node) : condition && readsInput(condition),
  );
}

const isRepeated = (statement: Statement): boolean =>
  statement.kind === 'loop' || loopsAround(statement.parent).length > 0;

/** At least as many as the values or lines that it can take. */
function readsIn({ node, condition }: Statement): number {
  const parts = descendants(condition ?? node);
  const conversions = parts.flatMap((part) => (isCallOf(part, 'scanf') ? argumentsOf(part).slice(1) : []));
  return conversions.length + parts.filter(({ text }) => /^(>>|getchar|get|f?gets|getline|input)$/.test(text)).length;
}

function leavesInput(program: Program, reads: Statement[], { test }: Failure): boolean {
  const isInMain = ({ start }: Statement): boolean => /^(main)?$/.test(routineAt(program, start)?.name ?? '?');
  const nodes = descendants(program.root);
  const repeats = nodes.some(
    (node) => isCallOf(node, 'main') || node.type === 'for_in_clause' || node.type === 'preproc_function_def',
  );
  if (repeats || reads.some(isRepeated) || !reads.every(isInMain) || UNCOUNTED.test(spelling(program.root)))
    return false;
  const byLine = reads.some(({ node }) => READS_LINE.test(spelling(node)));
  const pieces = test.input.text.trim().split(byLine ? /\s*\n\s*/ : /\s+/);
  return pieces.length > reads.reduce((sum, each) => sum + readsIn(each), 0);
}

/** Makes the first read the condition of a loop around the rest of `main`. */
function untilTheEnd(program: Program, first: Statement): Edit | null {
  const read = expressionOf(first);
  const rest = first.parent.statements.filter((each) => each.start > first.start);
  const last = rest.findLast(({ kind }) => kind !== 'return');
  if (!read || !last || first.parent.owner || !program.grammar.braces) return null;
  const count = isCallOf(read, 'scanf') ? ` == ${conversionsOf(read).length}` : '';
  if (!count && !spelling(read).includes('cin >>')) return null;
  const indent = indentAt(program, first.start);
  const inside = textOf(program, { start: first.end, end: last.end }).replace(/\n(?=.)/g, `\n${indent || '    '}`);
  const text = `while (${textOf(program, read)}${count}) {${inside}\n${indent}}`;
  return editOf(program, [structural(piece(first.start, last.end, text))]);
}

function wholeLine(program: Program, read: Statement): Edit | null {
  const format = descendants(read.node).find(({ text }) => /^"%\d*s"$/.test(text));
  if (format) return replaceRange(program, format, format.text.replace('s', '[^\\n]'));
  const [, name] = /^(?:std :: )?cin >> (\w+) ;$/.exec(spelling(read.node)) ?? [];
  const isString = program.variables.some((each) => each.name === name && each.type.includes('string'));
  return isString ? replaceRange(program, read, `getline(cin, ${name});`) : null;
}

/** The reference reads on, in a loop or by the line, and this program takes a fixed few values. */
export const unreadInput: Detector = ({ program, reference, failure }) => {
  const [reads, models] = [readingStatements(program), readingStatements(reference)];
  const [first] = reads;
  if (!first || failure?.test.input.kind !== 'stdin' || program.language === 'java') return [];
  const isLooped = !isRepeated(first) && models[0]?.kind === 'loop';
  const mends = isLooped ? [untilTheEnd(program, first)] : [];
  const readsOn = models.some((each) => isRepeated(each) || READS_LINE.test(spelling(each.node)));
  const certain = readsOn && printsOutput(program.root) && leavesInput(program, reads, failure);
  const isOneLine = reads.length === 1 && !failure.test.input.text.trim().includes('\n');
  const asLine = certain && isOneLine ? wholeLine(program, first) : null;
  if (asLine) return [{ at: first, cause: 'reads-one-word', certain, mends: [asLine] }];
  return certain || mends[0] ? [{ at: first, cause: 'input-left-unread', certain, mends }] : [];
};
