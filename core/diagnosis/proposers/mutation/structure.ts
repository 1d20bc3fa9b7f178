import {
  type Body,
  beforeElse,
  bodiesIn,
  contains,
  contentOf,
  deleteBranch,
  deleteElse,
  deleteStatement,
  type Edit,
  editOf,
  firstGap,
  gapAt,
  guarded,
  indentAt,
  indented,
  insertStatements,
  lifted,
  type Node,
  type Program,
  piece,
  replaceElse,
  replaceRange,
  replaceStatement,
  type Statement,
  statementsIn,
  structural,
  together,
  withBlock,
} from '../../../program/index.js';
import { conditionsAt } from './conditions.js';
import type { Scope } from './scope.js';
import { prints } from './separators.js';

/** Further than a few statements reach, however they are commented. */
const MAX_MOVE_CHARS = 1000;

/** A statement that should not be there, is in the wrong place, or runs when it should not. */
export function mutateStructure(scope: Scope): void {
  const { program, routine, suggest } = scope;
  for (const statement of suggest.eachOf(statementsIn(routine.body))) {
    if (statement.kind === 'declaration') continue;
    suggest
      .under('extra-statement')
      .edit(statement.bodies.length === 0 ? 0.5 : 0.25, () => deleteStatement(program, statement));
    const run = printsFrom(program, statement);
    if (run.length > 1)
      suggest.under('extra-statement').edit(2, () => together(run.map((each) => deleteStatement(program, each))));
    if (statement.parent.form !== 'chain') {
      move(scope.under('misplaced-statement'), statement);
      guard(scope.under('missing-test'), statement);
    }
    if (statement.kind === 'if') rebranch(scope.under('wrong-branching'), statement);
    const [body] = statement.bodies;
    if (!body || statement.kind === 'other') continue;
    suggest.edit(0.15, () => replaceStatement(program, statement, contentOf(program, body)));
    const keyword = program.tokens[statement.first] as Node;
    const other = { if: 'while', while: 'if' }[keyword.text];
    if (other && statement.bodies.length === 1) suggest.edit(0.1, () => replaceRange(program, keyword, other));
  }
}

/** The prints that stand in a row from this one on, if it is their first. Trial prints often come several at a time. */
function printsFrom(program: Program, statement: Statement): Statement[] {
  const { statements } = statement.parent;
  const index = statements.indexOf(statement);
  const above = statements[index - 1];
  if (!prints(program, statement) || (above && prints(program, above))) return [];
  const end = statements.findIndex((each, i) => i > index && !prints(program, each));
  // A body that they fill is deleted with its owner.
  return index === 0 && end < 0 ? [] : statements.slice(index, end < 0 ? undefined : end);
}

function move({ program, routine, suggest }: Scope, statement: Statement): void {
  for (const body of bodiesIn(routine.body)) {
    if (contains(statement, body) && body !== statement.parent) continue;
    for (let index = firstGap(program, body); index <= body.statements.length; index++) {
      if (body.statements[index] === statement || body.statements[index - 1] === statement) continue;
      const position = gapAt(body, index);
      const [from, to] = position < statement.start ? [position, statement.start] : [statement.end, position];
      if (to - from > MAX_MOVE_CHARS) continue;
      const passed = program.statements.filter(({ start }) => from <= start && start < to).length;
      if (passed > 4 || (statement.bodies.length > 0 && passed > 1)) continue;
      suggest.edit(passed === 0 ? 0.4 : 0.1 / passed, () => moved(program, statement, body, index, passed === 0));
    }
  }
}

function moved(program: Program, statement: Statement, body: Body, index: number, adjacent: boolean): Edit | null {
  const edit = together([
    deleteStatement(program, statement),
    insertStatements(program, body, index, lifted(program, statement)),
  ]);
  // Across the end of a block, all that really moves is a brace or the indentation.
  return edit && adjacent ? { ...edit, cost: Math.min(edit.cost, 3) } : edit;
}

function guard(scope: Scope, statement: Statement): void {
  const { program, suggest } = scope;
  const share = statement.bodies.length === 0 ? 0.04 : 0.015;
  for (const { text, weight, proposer } of conditionsAt(scope, statement.start)) {
    const wrapped = (): string => guarded(program, text, lifted(program, statement));
    suggest.edit(share * weight, () => replaceStatement(program, statement, wrapped()), proposer);
  }
}

function rebranch({ program, suggest }: Scope, statement: Statement): void {
  const [then, otherwise] = statement.bodies;
  const { parent } = statement;
  if (!then) return;
  if (otherwise) {
    suggest.edit(0.2, () => deleteElse(program, statement));
    suggest.edit(0.2, () => deleteBranch(program, statement));
    suggest.edit(0.15, () => withoutElseKeyword(program, statement, otherwise));
  } else if (parent.form === 'chain') {
    suggest.edit(0.3, () => replaceElse(program, parent.owner as Statement, contentOf(program, then)));
  }
  const next = parent.statements[parent.statements.indexOf(statement) + 1];
  let last = statement;
  while (last.bodies[1]?.form === 'chain') last = last.bodies[1].statements[0] as Statement;
  if (!next || last.bodies.length > 1 || next.kind === 'declaration') return;
  if (next.kind === 'if') {
    const link = program.grammar.braces ? 'else ' : 'el';
    suggest.edit(0.3, () => editOf(program, [structural(piece(next.start, next.start, link, 2))]));
  }
  const asElse =
    next.kind === 'if' && next.bodies.length === 1 ? contentOf(program, next.bodies[0] as Body) : lifted(program, next);
  suggest.edit(0.1, () => {
    const text = beforeElse(program) + withBlock(program, 'else', asElse);
    return editOf(program, [
      structural(piece(statement.end, next.end, indented(text, indentAt(program, statement.start)))),
    ]);
  });
}

/** Makes the `else` part run whatever the test says. */
function withoutElseKeyword(program: Program, statement: Statement, otherwise: Body): Edit | null {
  if (statement.parent.form === 'bare' || (statement.parent.form === 'chain' && otherwise.form !== 'chain'))
    return null;
  const text = indented(`\n${contentOf(program, otherwise)}`, indentAt(program, statement.start));
  return editOf(program, [structural(piece((statement.bodies[0] as Body).end, statement.end, text))]);
}
