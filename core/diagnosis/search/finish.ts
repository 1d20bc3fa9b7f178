/** Ways to put a fix that may or may not mean the same, and so are run before they are preferred. */
import {
  type Body,
  clausesOf,
  compose,
  contentOf,
  deleteBranch,
  deleteStatement,
  type Edit,
  editOf,
  type Node,
  type Program,
  piece,
  render,
  replaceNode,
  replaceStatement,
  type Statement,
  spelling,
  structural,
  textOf,
} from '../../program/index.js';
import { prints } from '../proposers/mutation/separators.js';
import { isAltered, isChanged, type Revision } from '../ranking/revision.js';
import { inOwnLayout } from './own-layout.js';
import { asGood } from './polish.js';
import { Screener } from './screener.js';
import type { RepairTask } from './task.js';

const MAX_TRIED = 6;

/** The program after the first of these edits that loses no test. */
async function firstAsGood(task: RepairTask, program: Program, edits: (Edit | null)[]): Promise<string | null> {
  const versions = edits.flatMap((edit) =>
    edit ? { edits: [edit], code: render(program.source, compose([edit]) ?? []), cost: 0 } : [],
  );
  const [first] = await asGood(new Screener(task, program), versions.slice(0, MAX_TRIED));
  return first ? inOwnLayout(task.grammar, task.code, first.code) : null;
}

/**
 * A change may work only by switching something off, as when a stray print is put under a test that never holds.
 * Gives the program without that statement or clause, or null if all that is changed is needed.
 */
export function withoutIdle(task: RepairTask, revision: Revision, isOdd: boolean): Promise<string | null> {
  const { before, after } = revision;
  const isOwn = ({ node }: Statement): boolean =>
    before.statements.some((own) => spelling(own.node) === spelling(node));
  const losesPrint = revision.gone.some(({ text }) => before.grammar.printers.includes(text));
  const edits = after.statements.flatMap((statement) => {
    const { kind, node, condition, bodies } = statement;
    // A mended guard or first value that no test needs is idle too, and is still what its author meant.
    const isSuspect = isOdd || losesPrint || prints(after, statement);
    if (kind === 'simple') return isSuspect && isAltered(revision, node) ? [deleteStatement(after, statement)] : [];
    const [body, otherwise] = bodies;
    if (!condition || !body || !isChanged(revision, condition)) return [];
    const clauses = clausesOf(after, condition).map((clause) => withoutReplaced(revision, clause, condition));
    if (kind === 'loop') return isOdd ? [deleteStatement(after, statement), ...clauses] : clauses;
    const wraps = !isAltered(revision, condition) && !otherwise && body.statements.every(isOwn);
    if (!isOdd && !wraps) return clauses;
    return [deleteBranch(after, statement), replaceStatement(after, statement, contentOf(after, body)), ...clauses];
  });
  return firstAsGood(task, after, edits);
}

/** Null unless the clause stands in the place of another of the student's. */
function withoutReplaced({ after, swaps }: Revision, clause: Node, condition: Node): Edit | null {
  const within = swaps.filter(({ at }) => clause.first <= at.after && at.after <= clause.last);
  const isReplaced = within.flatMap(({ gone }) => gone).length > 2 && within.some(({ come }) => come.length > 0);
  return isReplaced ? withoutClause(after, clause, condition) : null;
}

/** Null for a clause that is the whole condition. */
export function withoutClause(program: Program, clause: Node, condition: Node): Edit | null {
  const [left, , right] = clause.parent?.children ?? [];
  if (clause === condition || !clause.parent || !program.grammar.binaries.includes(clause.parent.type)) return null;
  return replaceNode(program, clause.parent, textOf(program, (clause === left ? right : left) as Node));
}

/** A missing case is added after the cases that the student has, unless their order matters. */
export function withNewCaseLast(task: RepairTask, { before, after }: Revision): Promise<string | null> {
  const testsOf = ({ statements }: Program): string[] =>
    statements.flatMap(({ kind, condition }) => (kind === 'if' && condition ? spelling(condition) : []));
  const own = testsOf(before);
  if (testsOf(after).length !== own.length + 1) return Promise.resolve(null);
  const [added, other] = after.statements.filter(
    ({ kind, condition }) => kind === 'if' && condition && !own.includes(spelling(condition)),
  );
  const chain = added && !other ? casesFrom(added) : [];
  return firstAsGood(task, after, chain.length > 1 ? [rotated(after, chain)] : []);
}

function casesFrom(statement: Statement): Statement[] {
  const next = statement.bodies[1]?.form === 'chain' ? statement.bodies[1].statements[0] : undefined;
  return [statement, ...(next ? casesFrom(next) : [])];
}

/** Moves the first case of a chain to its end. The keywords between the cases stay where they are. */
function rotated(program: Program, chain: Statement[]): Edit {
  const spans = chain.map(({ first, bodies }) => ({
    start: (program.tokens[first + 1] as Node).start,
    end: (bodies[0] as Body).end,
  }));
  const texts = spans.map((span) => textOf(program, span));
  const pieces = spans.map(({ start, end }, i) =>
    structural(piece(start, end, texts[(i + 1) % texts.length] as string)),
  );
  return editOf(program, pieces);
}
