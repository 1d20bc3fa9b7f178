/** The part that a piece of code plays, which an entry of the catalogue can ask for with `in`. */
import {
  ancestor,
  type Body,
  child,
  contains,
  definitionsOf,
  forParts,
  loopsAround,
  type Node,
  type Program,
  type Statement,
  spelling,
  statementAt,
  withoutBrackets,
} from '../../program/index.js';
import { printsOutput, readsInput, writeAt } from '../evidence/facts/effects.js';
import { functionOf } from '../tracing/scope.js';

type Role = (program: Program, node: Node, statement: Statement) => boolean;

const within = (node: Node, ...parts: (Node | null)[]): boolean => parts.some((part) => part && contains(part, node));

/** The variable that is given exactly this value. */
export function variableGiven(program: Program, node: Node): Node | null {
  const holder = ancestor(node, (each) => definitionsOf(program, each).some(({ value }) => contains(value, node)));
  const definitions = holder ? definitionsOf(program, holder) : [];
  return definitions.find(({ value }) => withoutBrackets(value) === node)?.name ?? null;
}

/** A later loop, which the statement is not in, changes the variable that this value is given to. */
const isStartValue: Role = (program, node, statement) => {
  const name = variableGiven(program, node);
  const uses = (name && program.variableAt.get(name)?.uses) ?? [];
  const writes = uses.filter((use) => writeAt(program, use));
  return program.statements.some(
    (loop) =>
      loop.kind === 'loop' &&
      loop.start >= statement.end &&
      contains(statement.parent, loop) &&
      writes.some((use) => contains(loop, use)),
  );
};

/** Not through a `switch`, in which `break` means something else. */
const isInLoop = ({ owner }: Body): boolean =>
  owner?.kind === 'loop' || (owner?.kind === 'if' && isInLoop(owner.parent));

/** The value, or that of the whole statement, is given to a variable that the `for` around it then moves on by one. */
const isCounterValue: Role = (program, node, { parent, node: whole }) => {
  const name = (node === whole ? definitionsOf(program, node)[0]?.name : variableGiven(program, node))?.text;
  const [loop] = loopsAround(parent);
  const updates = loop ? forParts(loop.node).update.map(spelling) : [];
  const staysIn = !parent.statements.some(({ kind, node }) => kind === 'return' || node.type === 'break_statement');
  return staysIn && updates.some((update) => update === `${name} ++` || update === `++ ${name}`);
};

const isInConstructor: Role = (program, node) => {
  const routine = functionOf(program, node);
  const name = routine && program.grammar.functionName(routine);
  if (!routine || !name) return false;
  // A constructor alone has no result type, but for C++'s destructors and conversions.
  return program.grammar.typed
    ? !child(routine, 'type') && !/~|operator/.test(spelling(name))
    : name.text === '__init__';
};

export const ROLES = {
  'loop-test': (_, node, { kind, condition, node: loop }) =>
    kind === 'loop' && within(node, condition, child(loop, 'right')),
  'loop-start': (_, node, { kind, node: loop }) => kind === 'loop' && within(node, ...forParts(loop).start),
  'loop-update': (_, node, { kind, node: loop }) => kind === 'loop' && within(node, ...forParts(loop).update),
  'loop-body': (_, __, { parent }) => isInLoop(parent),
  condition: (_, node, { kind, condition }) => kind === 'if' && within(node, condition),
  index: ({ grammar }, node) => {
    const { type = '', children = [] } = node.parent ?? {};
    const isInBrackets = grammar.subscripts.includes(type) || type === 'subscript_argument_list';
    return isInBrackets && children[0] !== node && node.type !== 'slice';
  },
  return: (_, __, { kind }) => kind === 'return',
  output: (_, __, { kind, node }) => kind === 'simple' && printsOutput(node),
  input: (_, __, { bodies, node }) => bodies.length === 0 && readsInput(node),
  'start-value': isStartValue,
  constructor: isInConstructor,
  counter: isCounterValue,
  stored: (program, node) => variableGiven(program, node) !== null,
  target: (program, node) => program.variableAt.has(node) && writeAt(program, node) !== null,
  source: (program, node) => program.variableAt.has(node) && writeAt(program, node) === null,
} satisfies Record<string, Role>;

export type RoleName = keyof typeof ROLES;

export function plays(program: Program, node: Node, role: RoleName): boolean {
  const statement = statementAt(program, node);
  return statement !== undefined && ROLES[role](program, node, statement);
}
