/**
 * A change may pass only because some of the student's code no longer has any effect. That is found by taking the code
 * out and running what is left, which is then what the change really amounts to.
 */
import {
  clausesOf,
  compose,
  contains,
  deleteBranch,
  deleteStatement,
  type Edit,
  lineAt,
  type Node,
  type Program,
  parse,
  render,
  type Statement,
  spelling,
  statementsIn,
} from '../../program/index.js';
import { prints } from '../proposers/mutation/separators.js';
import { isAltered, type Revision } from '../ranking/revision.js';
import { withoutClause } from './finish.js';
import { inOwnLayout } from './own-layout.js';
import { asGood } from './polish.js';
import { Screener } from './screener.js';
import type { RepairTask } from './task.js';

/** Time for finding the code that a change switches off, even when the search has used up its own. */
export const IDLE_CODE_MS = 800;
const MAX_TRIED = 8;
/** Tokens. Less than this is a first value or a special case, which a true mend may well make needless. */
const MIN_WORK = 16;

/** A changed program, without the code that it has no use for. */
export interface Reduced {
  code: string;
  /**
   * - `print`, `statement`, `clause`: the change is made in that code, and switches it off.
   * - `work`: the change is made elsewhere, and makes up for whatever that code does.
   */
  idle: 'print' | 'statement' | 'clause' | 'work';
}

interface Suspect {
  idle: Reduced['idle'];
  edit: Edit | null;
  /** It is switched off only if this never runs. A mended guard may be needless, and still be what its author meant. */
  guarded?: Statement | undefined;
  /** The same statement in the student's program, where it has to matter. */
  own?: Statement;
}

const leavesOf = (statement: Statement): Statement[] =>
  [statement, ...statement.bodies.flatMap((body) => statementsIn(body))].filter(({ bodies }) => bodies.length === 0);

/** A first value, or one of the cases of an `if` with an `else`, is often spelt out although it holds already. */
function maySayTheObvious({ parent: { owner } }: Statement): boolean {
  return !owner || owner.bodies.length > 1 || owner.parent.form === 'chain';
}

/** Whether it now tests another value. A mended operator or bound often leaves a test that no input needs. */
function isRedirected({ swaps }: Revision, test: Node): boolean {
  const isName = (token: Node): boolean => token.type.endsWith('identifier') && contains(test, token);
  return swaps.some(({ gone, come }) => gone.length > 0 && come.some(isName));
}

/** Whether a test for one value now is for another, or for a range. */
function isRetargeted({ swaps }: Revision, { children: [, operator, value] }: Node): boolean {
  const isEquality = (token?: Node): boolean => /^[=!]=$/.test(token?.text ?? '');
  return swaps.some(({ gone: [old], come: [fresh] }) =>
    fresh === operator ? isEquality(old) && !isEquality(fresh) : fresh === value && isEquality(operator),
  );
}

/** A statement that is all of a body goes with its owner. */
function deletionOf(program: Program, statement: Statement): Edit | null {
  const { owner, statements } = statement.parent;
  const isAll = owner?.bodies.length === 1 && statements.length === 1;
  return isAll ? deletionOf(program, owner) : deleteStatement(program, statement);
}

function switchedOff(revision: Revision, statement: Statement): Suspect[] {
  const { after } = revision;
  const { kind, node, condition, bodies } = statement;
  if (!isAltered(revision, node)) return [];
  const idle = leavesOf(statement).every((each) => prints(after, each)) ? 'print' : 'statement';
  if (kind === 'simple') return maySayTheObvious(statement) ? [] : [{ idle, edit: deletionOf(after, statement) }];
  const [body] = bodies;
  if (!condition || !body) return [];
  const isInHead = revision.swaps.some(({ at }) => statement.first <= at.after && at.after < body.first);
  const isCutShort = revision.come.some((token) => contains(body, token) && /^(break|continue)$/.test(token.text));
  if (!isInHead && !(kind === 'loop' && isCutShort)) return [];
  const guarded = kind === 'if' && !isRedirected(revision, condition) ? body.statements[0] : undefined;
  const edit = bodies.length > 1 ? deleteBranch(after, statement) : deletionOf(after, statement);
  const clauses = clausesOf(after, condition)
    .filter((clause) => clausesOf(after, clause).length === 1)
    .filter((clause) => isRedirected(revision, clause) || isRetargeted(revision, clause))
    .map((clause): Suspect => ({ idle: 'clause', edit: withoutClause(after, clause, condition) }));
  return [{ idle, edit, guarded }, ...clauses];
}

/** The student's branches and loops that only work out values, where the same function changes after them or returns sooner. */
function bypassed(revision: Revision): Suspect[] {
  const { before, after, come } = revision;
  const isWork = (statement: Statement): boolean =>
    statement.bodies.length > 0 &&
    statement.last - statement.first >= MIN_WORK &&
    leavesOf(statement).every((each) => /^(simple|declaration)$/.test(each.kind) && !prints(after, each));
  const headOf = ({ condition }: Statement): string | null => condition && spelling(condition);
  return after.routines.flatMap(({ name, body }) =>
    body.statements.filter(isWork).flatMap((statement): Suspect[] => {
      const { statements = [] } = before.routines.find((routine) => routine.name === name)?.body ?? {};
      const own = statements.find((each) => each.bodies.length > 0 && headOf(each) === headOf(statement));
      const goesRound = (token: Node): boolean => token.start >= statement.end || token.text === 'return';
      const isPassed = come.some((token) => contains(body, token) && goesRound(token));
      return own && isPassed ? [{ idle: 'work', edit: deleteStatement(after, statement), own }] : [];
    }),
  );
}

async function everRuns(task: RepairTask, { language, grammar, source }: Program, { start }: Statement) {
  // Coverage is by line, and a branch may share its line with its test.
  const gap = grammar.braces ? '\n' : '';
  const apart = parse(language, source.slice(0, start) + gap + source.slice(start));
  const line = lineAt(apart.source, start + gap.length);
  return (await new Screener(task, apart).cover(task.everyTest)).some((lines) => lines.includes(line));
}

/** Whether the program needs the statement for some input that it gets right. */
async function matters(task: RepairTask, program: Program, statement: Statement): Promise<boolean> {
  const edit = deleteStatement(program, statement);
  const without = edit ? [{ edits: [edit], code: '', cost: 0 }] : [];
  return (await asGood(new Screener(task, program), without)).length < without.length;
}

/** Null if the change has a use for all that it touches or follows. `known` programs are as good without being run. */
export async function withoutIdleCode(
  task: RepairTask,
  revision: Revision,
  known: ReadonlySet<string> = new Set(),
): Promise<Reduced | null> {
  const { before, after } = revision;
  const suspects = [...after.statements.flatMap((each) => switchedOff(revision, each)), ...bypassed(revision)];
  const versions = suspects.slice(0, MAX_TRIED).flatMap(({ edit, ...suspect }) => {
    const code = edit && inOwnLayout(task.grammar, task.code, render(after.source, compose([edit]) ?? []));
    return edit && code ? { ...suspect, edits: [edit], code, cost: 0 } : [];
  });
  const screener = new Screener(task, after);
  const repeated = versions.filter(({ code }) => known.has(code));
  for (const { code, idle, guarded, own } of repeated.length > 0 ? repeated : await asGood(screener, versions)) {
    if (guarded && (await everRuns(task, after, guarded))) continue;
    if (!own || (await matters(task, before, own))) return { code, idle };
  }
  return null;
}
