/** Names a step that edits no statement: it moves or regroups some, or puts a new test or loop around or among them. */
import { contains, type Program, type Statement, statementsIn } from '../../program/index.js';
import { lineOf } from '../evidence/clue.js';
import { headerOf } from './alignment.js';
import type { Revised } from './differences.js';
import type { Filled } from './explanation.js';

/** A statement without its bodies, and the branches and loops that it stands in, innermost first. */
interface Placed {
  statement: Statement;
  header: string;
  around: Statement[];
  key: string;
}

function ownersOf({ parent: { owner } }: Statement): Statement[] {
  return owner ? [owner, ...ownersOf(owner)] : [];
}

function placed(program: Program): Placed[] {
  const branchOf = (statement: Statement): string => {
    const { owner } = statement.parent;
    return owner ? `${branchOf(owner)}\n${headerOf(program, owner)} ${owner.bodies.indexOf(statement.parent)}` : '';
  };
  return program.statements.map((statement) => {
    const header = headerOf(program, statement);
    return { statement, header, around: ownersOf(statement), key: `${branchOf(statement)}\n${header}` };
  });
}

/** Those of `these` that `others` has no like of, each of the others counting once. */
function without(these: Placed[], others: Placed[], by: 'header' | 'key'): Placed[] {
  const left = others.map((each) => each[by]);
  return these.filter((each) => !left.includes(each[by]) || left.splice(left.indexOf(each[by]), 1).length === 0);
}

const depth = ({ around }: Placed, kind: Statement['kind']): number =>
  around.filter((each) => each.kind === kind).length;

function causeOfMove(was: Placed, is: Placed): string | null {
  const [wasChained, isChained] = [was, is].map(({ statement }) => statement.parent.form === 'chain');
  if (wasChained !== isChained) return isChained ? 'separate-ifs' : 'chained-ifs';
  const [loops, branches] = [depth(is, 'loop') - depth(was, 'loop'), depth(is, 'if') - depth(was, 'if')];
  const { statements } = was.statement.parent;
  const previous = statements[statements.indexOf(was.statement) - 1];
  const joinsBare = previous?.bodies.at(-1)?.form === 'bare' && is.statement.parent.statements.length > 1;
  if (joinsBare && loops + branches > 0) return 'missing-braces';
  if (loops < 0) return was.statement.kind === 'return' ? 'return-in-loop' : 'inside-loop';
  if (loops > 0) return 'outside-loop';
  if (branches === 0) return null;
  // Each later test of a chain is nested in the one before, but a student sees them side by side.
  if (isChained) return 'wrong-order';
  return branches < 0 ? 'inside-branch' : 'outside-branch';
}

function differOnlyInBrackets({ before, after }: Revised): boolean {
  const words = ({ tokens }: Program, ignored: RegExp) =>
    tokens.flatMap(({ text }) => (ignored.test(text) ? [] : text)).join(' ');
  const calls = ({ tokens }: Program) =>
    tokens.filter(({ parent }) => /argument|tuple/.test(parent?.type ?? '')).length;
  const isAlike = (ignored: RegExp): boolean => words(before, ignored) === words(after, ignored);
  return isAlike(/^[()]$/) && !isAlike(/^$/) && calls(before) === calls(after);
}

/** The statements are one new test, and all that it controls. */
function isNewBranch([test, ...rest]: Placed[]): boolean {
  const body = test?.statement.kind === 'if' && test.statement.bodies[0];
  return (
    !!body && statementsIn(body).length === rest.length && rest.every(({ statement }) => contains(body, statement))
  );
}

export function nameByStructure(step: Revised): Filled | null {
  if (differOnlyInBrackets(step)) return { cause: 'precedence', blanks: { line: String(step.line) } };
  const [before, after] = [placed(step.before), placed(step.after)];
  const added = without(after, before, 'header');
  if (without(before, after, 'header').length > 0) return null;
  const throws = /^(raise|throw)_statement$/.test(added.at(-1)?.statement.node.type ?? '');
  if (added.length > 1)
    return isNewBranch(added) ? { cause: throws ? 'missing-check' : 'missing-case', blanks: {} } : null;

  const filled = (cause: string | null, { statement }: Placed): Filled | null =>
    cause ? { cause, blanks: { line: String(lineOf(step.before, statement)) } } : null;
  const [was] = without(before, after, 'key');
  const is = without(after, before, 'key').find(({ header }) => header === was?.header);
  const [wrapper] = added;
  if (wrapper) {
    if (!was || !is?.around.includes(wrapper.statement)) return null;
    if (wrapper.statement.kind === 'loop') return filled('missing-loop', was);
    return filled(wrapper.statement.bodies.length === 1 ? 'missing-guard' : null, was);
  }
  if (was && is) return filled(causeOfMove(was, is), was);
  const isReordered = before.some(({ key }, i) => key !== after[i]?.key);
  return isReordered ? { cause: 'wrong-order', blanks: { line: String(step.line) } } : null;
}
