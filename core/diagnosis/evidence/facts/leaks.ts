/** Memory that is never given back, where a leak fails a test. */

import { LEAK_MESSAGE } from '../../../../sandboxes/c/leaks.js';
import {
  ancestor,
  argumentsOf,
  child,
  contains,
  descendants,
  type Edit,
  insertStatements,
  lineAt,
  type Node,
  type Program,
  type Statement,
  spelling,
  statementAt,
  textOf,
  together,
  type Variable,
} from '../../../program/index.js';
import { assignmentOf, callsIn, nameOfCall } from './effects.js';
import type { Detector, Fact } from './fact.js';

const ALLOCATES = /^(\( [^()]+ \) )?(malloc|calloc|strdup|strndup) \(/;

const allocates = (value: Node | null | undefined): boolean => !!value && ALLOCATES.test(spelling(value));

function before(program: Program, statement: Statement, text: string): Edit | null {
  return insertStatements(program, statement.parent, statement.parent.statements.indexOf(statement), text);
}

const freesIn = (program: Program, node: Node): Node[] =>
  callsIn(program, node).filter((call) => nameOfCall(call) === 'free');

/** A block that only a local points to, and the ways out of the function on which it is not freed. */
function lostLocal(program: Program, { name, binding, routine, uses }: Variable): Fact[] {
  if (!routine || !binding || !allocates(binding.value)) return [];
  const isStored = ({ field, parent }: Node): boolean =>
    /^(right|value)$/.test(field ?? '') && /assignment|init/.test(parent?.type ?? '');
  const scope = statementAt(program, binding.name)?.parent;
  if (!scope || uses.some(isStored)) return [];
  const freed = freesIn(program, routine.node)
    .filter((call) => argumentsOf(call)[0]?.text === name)
    .flatMap((call) => statementAt(program, call) ?? []);
  const isFreedBy = (start: number): boolean =>
    freed.some((each) => each.start < start && each.parent.start <= start && start <= each.parent.end);
  const isNullCase = ({ parent: { owner } }: Statement): boolean =>
    [`! ${name}`, `${name} == NULL`].includes(owner?.condition ? spelling(owner.condition) : '');
  const exits = program.statements.filter(
    (each) =>
      each.kind === 'return' &&
      each.start > binding.name.start &&
      contains(scope, each) &&
      !isFreedBy(each.start) &&
      !isNullCase(each) &&
      each.node.children[1]?.text !== name,
  );
  const runsOff = scope.statements.at(-1)?.kind !== 'return' && !isFreedBy(scope.end - 1);
  if (exits.length === 0 && !runsOff) return [];
  const text = `free(${name});`;
  const isStillUsed = exits.some((exit) => uses.some((use) => contains(exit, use)));
  const edits = [
    ...exits.map((exit) => before(program, exit, text)),
    ...(runsOff ? [insertStatements(program, scope, scope.statements.length, text)] : []),
  ];
  return [
    {
      at: binding.name,
      cause: 'never-freed',
      names: { name },
      certain: true,
      mends: [isStillUsed ? null : together(edits)],
    },
  ];
}

/** A member that is given a block and never freed, although its record is. */
function lostMembers(program: Program): Fact[] {
  const frees = freesIn(program, program.root);
  return descendants(program.root).flatMap((node): Fact[] => {
    const target =
      node.type === 'assignment_expression' && allocates(child(node, 'right')) ? child(node, 'left') : null;
    const [member, record] = [child(target, 'field'), child(target, 'argument')];
    const type = record && program.variableAt.get(record)?.type;
    if (!target || !member || !type || frees.some((call) => descendants(call).some(({ text }) => text === member.text)))
      return [];
    const home = ancestor(node, (each) => each.type === 'function_definition') as Node;
    const mends = frees.flatMap((call) => {
      const [[freed], statement] = [argumentsOf(call), statementAt(program, call)];
      const isRecord = freed && program.variableAt.get(freed)?.type === type && !contains(home, call);
      return isRecord && statement ? before(program, statement, `free(${freed.text}->${member.text});`) : [];
    });
    return mends.length > 0
      ? [
          {
            at: node,
            cause: 'never-freed',
            names: { name: textOf(program, target) },
            certain: true,
            mends: [together(mends)],
          },
        ]
      : [];
  });
}

/** The run names the line on which the lost block was allocated. */
function lostOnLine(program: Program, line: number | undefined): Fact[] {
  const statement = program.statements.findLast(({ start }) => lineAt(program.source, start) === line);
  const target = statement && assignmentOf(program, statement)?.target;
  return target ? [{ at: target, cause: 'never-freed', names: { name: textOf(program, target) }, certain: true }] : [];
}

export const leaks: Detector = ({ program, failure }) => {
  const error = failure?.run.error;
  if (error?.message !== LEAK_MESSAGE) return [];
  const found = [...program.variables.flatMap((variable) => lostLocal(program, variable)), ...lostMembers(program)];
  const there = found.filter(({ at }) => error.line === undefined || lineAt(program.source, at.start) === error.line);
  return there.length > 0 ? there : lostOnLine(program, error.line);
};
