/** A file that is opened for writing on every pass of a loop, and so is emptied each time. */
import {
  argumentsOf,
  contains,
  deleteStatement,
  descendants,
  type Edit,
  editOf,
  insertStatements,
  lifted,
  type Node,
  type Program,
  piece,
  type Statement,
  spelling,
  statementAt,
  together,
} from '../../../program/index.js';
import { callsIn, nameOfCall } from './effects.js';
import type { Detector, Fact } from './fact.js';

/** The line that opens a Python block, up to its colon. */
function headingOf({ node }: Statement) {
  return { start: node.start, end: node.children.find(({ text }) => text === ':')?.end ?? node.start };
}

/** The loop goes inside the `with` that is all of its body. */
function swapped(program: Program, loop: Statement, opening: Statement): Edit | null {
  const [outer, inner] = [headingOf(loop), headingOf(opening)];
  const { source } = program;
  return editOf(program, [
    piece(outer.start, outer.end, source.slice(inner.start, inner.end)),
    piece(inner.start, inner.end, source.slice(outer.start, outer.end)),
  ]);
}

/** The file is opened before the loop, and closed after it. */
function hoisted(program: Program, loop: Statement, opening: Statement): Edit | null {
  const closings = opening.parent.statements.filter(({ node }) => /^(fclose \(|\w+ \. close \()/.test(spelling(node)));
  const place = loop.parent.statements.indexOf(loop);
  return together([
    insertStatements(program, loop.parent, place, lifted(program, opening)),
    ...[opening, ...closings].map((each) => deleteStatement(program, each)),
    ...closings.map((each) => insertStatements(program, loop.parent, place + 1, lifted(program, each))),
  ]);
}

function reopened(program: Program, call: Node): Fact[] {
  const [path, mode] = argumentsOf(call);
  const opening = statementAt(program, call);
  const loop = opening?.parent.owner;
  if (!path || !mode || !/^["']w[bt]?["']$/.test(spelling(mode)) || !opening || loop?.kind !== 'loop') return [];
  const mayVary = descendants(path).some((node) =>
    program.variableAt.get(node)?.uses.some((use) => contains(loop, use) && !contains(path, use)),
  );
  if (mayVary) return [];
  const isWholeBody = opening.node.type === 'with_statement' && opening.parent.statements.length === 1;
  const move = isWholeBody ? swapped : opening.kind === 'simple' ? hoisted : undefined;
  // A program may mean to save everything afresh on each pass.
  return [{ at: call, cause: 'reopened-file', certain: false, mends: [move?.(program, loop, opening) ?? null] }];
}

export const reopenedFiles: Detector = ({ program }) =>
  callsIn(program, program.root).flatMap((call) => (/^f?open$/.test(nameOfCall(call)) ? reopened(program, call) : []));
