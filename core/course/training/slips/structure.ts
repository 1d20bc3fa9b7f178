/** Statements that are all there, but in the wrong block or order. */

import type { Span } from '../../../../sandboxes/sandbox.js';
import { nextAfter } from '../../../diagnosis/index.js';
import {
  afterComment,
  type Body,
  beforeElse,
  contains,
  deleteStatement,
  type Edit,
  editOf,
  firstGap,
  gapAt,
  indentAt,
  insertStatements,
  leaves,
  lifted,
  type Node,
  type Program,
  piece,
  replaceElse,
  routineAt,
  type Statement,
  spelling,
  startsLine,
  textOf,
  together,
} from '../../../program/index.js';
import { type Change, changed, type Fits, type Places, type Slip } from './slip.js';
import { RESET } from './statements.js';
import { variablesIn, writtenIn } from './variables.js';

const indexOf = (statement: Statement): number => statement.parent.statements.indexOf(statement);
const previous = (statement: Statement): Statement | undefined => statement.parent.statements[indexOf(statement) - 1];
const isAction = ({ kind }: Statement): boolean => kind === 'simple' || kind === 'if';
const headOf = (branch: Statement): Statement =>
  branch.parent.form === 'chain' ? headOf(branch.parent.owner as Statement) : branch;
const lastBodyOf = ({ bodies }: Statement): Body | undefined => {
  const last = bodies.at(-1);
  return last?.form === 'chain' ? lastBodyOf(last.statements[0] as Statement) : last;
};

/** Null if the statement names a variable that does not reach there. */
function moved(
  program: Program,
  statement: Statement,
  body: Body | undefined,
  index = body?.statements.length ?? 0,
): Edit | null {
  if (!body) return null;
  const isInReach = variablesIn(program, statement).every(
    ({ scope, binding }) =>
      (binding && contains(statement, binding.name)) || (scope.start <= gapAt(body, index) && body.end <= scope.end),
  );
  return isInReach
    ? together([
        deleteStatement(program, statement),
        insertStatements(program, body, index, lifted(program, statement)),
      ])
    : null;
}

/** The statement after a loop or a branch becomes its last. */
function pulledInto(kind: Statement['kind']): Places {
  return changed(
    (_, each) => isAction(each) && previous(each)?.kind === kind,
    (program, each) => {
      const body = lastBodyOf(previous(each) as Statement);
      return body && !leaves(body) ? moved(program, each, body) : null;
    },
  );
}

/** The last statement of a loop or a branch comes after it. */
function pushedOutOf(kind: Statement['kind']): Places {
  return changed(
    (program, each) =>
      isAction(each) &&
      each.parent.owner?.kind === kind &&
      indexOf(each) > 0 &&
      !nextAfter(each) &&
      !/\b(break|continue)\b/.test(textOf(program, each)),
    (program, each) => {
      const head = headOf(each.parent.owner as Statement);
      return head.parent.form === 'bare' ? null : moved(program, each, head.parent, indexOf(head) + 1);
    },
  );
}

/** A search gives up at the first item that does not fit, or a sum is returned after one pass. */
const returnsInLoop: Change = (program, statement) => {
  const body = previous(statement)?.bodies[0];
  const last = body?.statements.at(-1);
  if (!body || !last || leaves(body)) return null;
  const text = lifted(program, statement);
  const isSearch = last.kind === 'if' && last.bodies.length === 1 && leaves(last.bodies[0] as Body);
  const added = isSearch
    ? replaceElse(program, last, text)
    : insertStatements(program, body, body.statements.length, text);
  // A compiler asks for a return after the loop too.
  return program.grammar.typed ? added : together([added, deleteStatement(program, statement)]);
};

const resetsInLoop: Change = (program, statement) => {
  const [variable] = variablesIn(program, statement);
  const later = statement.parent.statements.slice(indexOf(statement));
  const loop = later.find(({ kind }) => kind === 'loop');
  const body = loop?.bodies[0];
  if (!variable || !body || !writtenIn(program, body).includes(variable)) return null;
  if (loop.condition && variablesIn(program, loop.condition).includes(variable)) return null;
  if (statement.kind !== 'declaration') return moved(program, statement, body, firstGap(program, body));
  const reset = textOf(program, { start: (variable.uses[0] as Node).start, end: statement.end });
  return insertStatements(program, body, firstGap(program, body), reset);
};

const resetsOnce: Change = (program, statement) => {
  const loop = statement.parent.owner as Statement;
  const namesakes = program.variables.filter(({ name }) => name === variablesIn(program, statement)[0]?.name);
  const canMove = statement.kind !== 'declaration' || (program.grammar.declaresAnywhere && namesakes.length === 1);
  return canMove && loop.parent.form !== 'bare' ? moved(program, statement, loop.parent, indexOf(loop)) : null;
};

function exchanged(program: Program, a: Span, b: Span): Edit {
  return editOf(program, [piece(a.start, a.end, textOf(program, b)), piece(b.start, b.end, textOf(program, a))]);
}

/** One changes what the other uses, or both are tests that return. */
const dependsOnNext: Fits = (program, statement) => {
  const next = nextAfter(statement);
  if (!next || !isAction(statement) || !isAction(next)) return false;
  const feeds = (a: Statement, b: Statement) =>
    writtenIn(program, a).some((each) => variablesIn(program, b).includes(each));
  const isExit = ({ bodies }: Statement): boolean => bodies.length === 1 && leaves(bodies[0] as Body);
  return (isExit(statement) && isExit(next)) || feeds(statement, next) || feeds(next, statement);
};

const isChained: Fits = (_, { parent }) => parent.form === 'chain';

const aheadOfEarlierBranch: Change = (program, statement) => {
  const [a, b] = [statement.parent.owner as Statement, statement].map(({ condition, bodies: [then] }) =>
    // The order of tests for single values does not matter.
    condition && then && !/^\w+ == \S+$/.test(spelling(condition)) ? { start: condition.start, end: then.end } : null,
  );
  return a && b ? exchanged(program, a, b) : null;
};

const withoutElse: Change = (program, { parent, start, first }) => {
  const owner = parent.owner as Statement;
  const then = owner.bodies[0] as Body;
  if (leaves(then) || headOf(owner).parent.form === 'bare') return null;
  if (!program.grammar.braces) return editOf(program, [piece(start, start + 'elif'.length, 'if')]);
  const word = program.tokens[first - 1] as Node;
  if (startsLine(program, word.start)) return editOf(program, [piece(word.start, start, '')]);
  return editOf(program, [piece(then.end, start, `\n${indentAt(program, owner.start)}`)]);
};

const withElse: Change = (program, statement) => {
  const { kind, bodies, end } = previous(statement) ?? statement;
  if (end === statement.end || kind !== 'if' || bodies.length > 1 || leaves(bodies[0] as Body)) return null;
  const { start } = statement;
  if (!program.grammar.braces) return editOf(program, [piece(start, start, 'el')]);
  const followsBrace = beforeElse(program) === ' ' && /^\}\s*$/.test(program.source.slice(end - 1, start));
  return editOf(program, [followsBrace ? piece(end, start, ' else ') : piece(start, start, 'else ')]);
};

/** The indentation stays, and hides that only the first statement is controlled. */
const withoutBraces: Change = (program, { node, bodies: [body, otherwise], parent }) => {
  if (!body || otherwise || body.form !== 'block' || body.statements.length < 2 || parent.form !== 'block') return null;
  const opening = afterComment(program, (program.tokens[body.first - 1] as Node).end);
  const isPlain = node.type !== 'do_statement' && body.statements.every(({ kind }) => kind === 'simple');
  const staysInReach = variablesIn(program, body).every(({ scope }) => scope.start < node.start);
  if (!isPlain || !staysInReach || opening > body.start) return null;
  return editOf(program, [piece(opening, body.start + 1, ''), piece(body.end - 1, body.end, '')]);
};

const isReset: Fits = (_, { node }) => RESET.test(spelling(node));

// biome-ignore format: a table
export const STRUCTURE_SLIPS: Slip[] = [
  ['return-in-loop', 22, changed((program, each) => each.kind === 'return' && previous(each)?.kind === 'loop' && routineAt(program, each.start)?.name !== 'main', returnsInLoop)],
  ['inside-loop', 12, pulledInto('loop')],
  ['outside-loop', 12, pushedOutOf('loop')],
  ['inside-branch', 10, pulledInto('if')],
  ['outside-branch', 8, pushedOutOf('if')],
  ['reset-in-loop', 6, changed(isReset, resetsInLoop)],
  ['never-reset', 16, changed((program, each) => each.parent.owner?.kind === 'loop' && isReset(program, each), resetsOnce)],
  ['wrong-order', 18, changed(isChained, aheadOfEarlierBranch)],
  ['wrong-order', 12, changed(dependsOnNext, (program, each) => exchanged(program, each, nextAfter(each) as Statement))],
  ['separate-ifs', 12, changed(isChained, withoutElse)],
  ['chained-ifs', 8, changed((_, { kind }) => kind === 'if', withElse)],
  ['missing-braces', 4, changed(({ grammar }, { kind }) => grammar.braces && (kind === 'if' || kind === 'loop'), withoutBraces)],
];
