/** Indentation that shows braces which are not there. */
import {
  afterComment,
  type Body,
  editOf,
  indentAt,
  type Node,
  type Program,
  piece,
  type Statement,
  startsLine,
  structural,
  styleOf,
} from '../../../program/index.js';
import { lineOf } from '../clue.js';
import type { Detector, Fact } from './fact.js';

const TAB_WIDTH = 4;

/** The column of something that starts its line. Otherwise NaN, which compares with nothing. */
function columnOf(program: Program, { start }: { start: number }): number {
  const advance = (column: number, blank: string): number =>
    column + (blank === '\t' ? TAB_WIDTH - (column % TAB_WIDTH) : 1);
  return startsLine(program, start) ? [...indentAt(program, start)].reduce(advance, 0) : Number.NaN;
}

/** Whether the statements of each block line up, so that the indentation can be taken to mean something. */
function isTidy(program: Program): boolean {
  return program.statements.every(
    (each) => !(Math.abs(columnOf(program, each) - columnOf(program, each.parent.statements[0] ?? each)) > 0),
  );
}

/** Puts braces around a bare body, from its start up to `end`. */
function braced(program: Program, owner: Statement, body: Body, end: number) {
  const [open, close] = [(program.tokens[body.first - 1] as Node).end, afterComment(program, end)];
  const newLine = `\n${indentAt(program, owner.start)}`;
  const [at, gap] = styleOf(program).braceOnOwnLine ? [afterComment(program, open), newLine] : [open, ' '];
  return editOf(program, [piece(at, at, `${gap}{`), piece(close, close, `${newLine}}`)].map(structural));
}

/** Each `else` of a chain of tests. */
function elsesOf(program: Program, { bodies: [then, otherwise] }: Statement): Node[] {
  const word = then && otherwise && program.tokens[then.last];
  const next = otherwise?.form === 'chain' ? otherwise.statements[0] : undefined;
  return word ? [word, ...(next ? elsesOf(program, next) : [])] : [];
}

/** An `else` that stands under the outer `if`, and belongs to the inner one. */
export const danglingElses: Detector = ({ program }) =>
  (program.grammar.braces ? program.statements : []).flatMap((outer): Fact[] => {
    const [body, otherwise] = outer.bodies;
    const inner = body?.form === 'bare' ? body.statements[0] : undefined;
    if (outer.kind !== 'if' || !body || otherwise || inner?.kind !== 'if') return [];
    const column = columnOf(program, outer);
    const at = elsesOf(program, inner).find((word) => columnOf(program, word) === column);
    if (!at || !(columnOf(program, inner) > column)) return [];
    const mends = [braced(program, outer, body, (program.tokens[at.first - 1] as Node).end)];
    const names = { line: String(lineOf(program, outer)) };
    return [{ at, cause: 'dangling-else', names, certain: isTidy(program), mends }];
  });

/** Statements that are indented like the one statement of a bare body. Editors do that to correct programs too. */
export const unbracedBodies: Detector = ({ program }) =>
  (program.grammar.braces ? program.statements : []).flatMap((owner): Fact[] => {
    const body = owner.bodies.at(-1);
    const only = body?.form === 'bare' && body.last === owner.last ? body.statements[0] : undefined;
    const column = only ? columnOf(program, only) : Number.NaN;
    if (!body || !(column > columnOf(program, owner))) return [];
    const following = owner.parent.statements.filter(({ start }) => start >= owner.end);
    const outside = following.findIndex((each) => columnOf(program, each) < column);
    const inside = outside < 0 ? following : following.slice(0, outside);
    const [at, last] = [inside[0], inside.at(-1)];
    if (!at || !last || columnOf(program, at) !== column) return [];
    const mends = [...new Set([last, at])].map(({ end }) => braced(program, owner, body, end));
    return [{ at, cause: 'unbraced-body', names: { line: String(lineOf(program, owner)) }, certain: false, mends }];
  });
