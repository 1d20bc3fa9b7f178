/** Edits that several kinds of mend need. */
import {
  type Edit,
  editOf,
  insertStatements,
  type Program,
  piece,
  type Statement,
  structural,
  together,
} from '../../../program/index.js';

/** Tokens. A step of more is seldom shown as code. */
const HINT_COST = 16;

export function insertAt(program: Program, position: number, text: string): Edit {
  return editOf(program, [piece(position, position, text)]);
}

export function insertBeside(program: Program, statement: Statement, side: 'before' | 'after', text: string) {
  const { parent } = statement;
  return insertStatements(program, parent, parent.statements.indexOf(statement) + Number(side === 'after'), text);
}

/** For an edit of a declaration, which cannot be switched on apart from its block. */
export function redeclaring(edit: Edit | null): Edit | null {
  return edit && { ...edit, pieces: edit.pieces.map(structural) };
}

/** Adds a header of the C library, unless the program has it, or has no includes and so relies on a prelude. */
export function withHeader(program: Program, name: string, edit: Edit | null): Edit | null {
  const last = program.root.children.findLast(({ type }) => type === 'preproc_include');
  if (!last || new RegExp(`<(${name}\\.h|c${name}|bits/stdc\\+\\+\\.h)>`).test(program.source)) return edit;
  const header = program.language === 'c' ? `${name}.h` : `c${name}`;
  return together([redeclaring(insertAt(program, last.end, `\n#include <${header}>`)), edit]);
}

/** Repeats of one slip are one mend. Where that is too much to show, the first stands for the rest. */
export function repeats(edits: (Edit | null)[], finish = (edit: Edit | null) => edit): (Edit | null)[] {
  const made = edits.filter((edit) => edit !== null);
  const [all, first] = [finish(together(made)), finish(made[0] ?? null)];
  if (made.length < 2) return [all];
  return all && all.cost <= HINT_COST ? [all, first] : [first, all];
}
