import {
  type Body,
  contains,
  definitionsOf,
  deleteBranch,
  deleteElse,
  deleteStatement,
  type Edit,
  editOf,
  firstGap,
  gapAt,
  insertBranch,
  insertStatements,
  type Node,
  type Program,
  piece,
  replaceElse,
  replaceNode,
  replaceRange,
  replaceStatement,
  type Statement,
  structural,
  typeOf,
  zeroOf,
} from '../../../program/index.js';
import type { Difference } from './align.js';
import type { Sketch } from './sketch.js';
import type { Translation } from './translation.js';

/** An alignment's differences as edits of the student's text. */
export interface Family {
  edits: Edit[];
  /** The edits of each statement, and of each loop or branch with all that is in it. */
  groups: Edit[][];
}

export function familyOf(student: Program, translation: Translation, differences: Difference[]): Family {
  const placed = differences.map((difference) => ({
    statement: 'statement' in difference ? difference.statement : difference.body.owner,
    edits: editsFor(student, translation, difference).filter((edit) => edit !== null),
  }));
  const within = student.statements
    .filter(({ bodies }) => bodies.length > 0)
    .map((outer) => placed.flatMap(({ statement, edits }) => (statement && contains(outer, statement) ? edits : [])));
  const groups = [...placed.map(({ edits }) => edits), ...within].filter(({ length }) => length > 1);
  return { edits: placed.flatMap(({ edits }) => edits), groups };
}

function editsFor(student: Program, translation: Translation, difference: Difference): (Edit | null)[] {
  const written = (sketches: Sketch[], position: number, make: (text: string) => Edit | null): Edit | null => {
    const text = translation.statements(sketches, position);
    return text === null ? null : make(text);
  };
  const inserted = (body: Body, wanted: number, sketch: Sketch): Edit | null => {
    const index = Math.max(wanted, firstGap(student, body));
    return written([sketch], gapAt(body, index), (text) => insertStatements(student, body, index, text));
  };
  if (difference.kind === 'insert') return [inserted(difference.body, difference.index, difference.sketch)];

  const { statement } = difference;
  const { start, parent } = statement;
  switch (difference.kind) {
    case 'nodes':
      return difference.diff.replacements.map(([own, theirs]) => {
        const text = translation.expression(theirs);
        return text === null ? null : replaceNode(student, own, text);
      });
    case 'replace':
      return [written([difference.sketch], start, (text) => replaceStatement(student, statement, text))];
    case 'header': {
      const header = translation.loopHeader(difference.sketch, start);
      const last = (statement.bodies[0] as Body).first - (student.grammar.braces ? 1 : 2);
      return [
        header === null ? null : replaceRange(student, { start, end: (student.tokens[last] as Node).end }, header),
      ];
    }
    case 'add branch':
      return [written([difference.sketch], start, (text) => insertBranch(student, statement, text))];
    case 'else':
      return [written(difference.sketches, start, (text) => replaceElse(student, statement, text))];
    case 'delete':
      return [
        statement.kind === 'declaration' ? deleteDeclaration(student, statement) : deleteStatement(student, statement),
      ];
    case 'drop branch':
      return [parent.form === 'bare' && statement.bodies.length < 2 ? null : deleteBranch(student, statement)];
    case 'drop else':
      return [deleteElse(student, statement)];
  }
}

function deleteDeclaration(student: Program, statement: Statement): Edit | null {
  const [definition, ...others] = definitionsOf(student, statement.node);
  const names = student.variables.filter(({ binding }) => binding && contains(statement, binding.name));
  if (!definition || others.length > 0 || names.length > 1) return null;
  const { name, value } = definition;
  const screened = [piece(value.start, value.end, zeroOf(student, typeOf(student, name)))];
  return { ...editOf(student, [structural(piece(statement.start, statement.end, ''))]), screened };
}
