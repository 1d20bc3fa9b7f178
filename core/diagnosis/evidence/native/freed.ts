/** Memory that is used after `free`. The `free` is moved, and never removed. */
import type { Fault } from '../../../../sandboxes/inspection.js';
import {
  argumentsOf,
  child,
  contains,
  deleteStatement,
  descendants,
  type Edit,
  forParts,
  loopsAround,
  type Node,
  type Program,
  replaceRange,
  type Statement,
  statementAt,
  textOf,
  together,
} from '../../../program/index.js';
import { insertBeside, redeclaring } from './edits.js';
import { isCallOf, isSame, nodesAt, operatorOf, routineOn } from './nodes.js';
import type { Suspect } from './suspect.js';

function assignmentTo(pointer: Node, nodes: Node[]): Node | undefined {
  return nodes
    .flatMap((node) => descendants(node))
    .find((node) => operatorOf(node) === '=' && isSame(child(node, 'left'), pointer));
}

/** For `free(p); p = p->next;`, where no order of the two will do. */
function savedFirst(program: Program, release: Statement, pointer: Node, advance: Node): Edit | null {
  const variable = program.variableAt.get(pointer);
  const value = child(advance, 'right');
  const name = ['next', 'following'].find((each) => !program.variables.some((other) => other.name === each));
  if (!variable || !value || !name) return null;
  const declared = variable.type.replace('$', name);
  const loop = loopsAround(release.parent).find(({ node }) => forParts(node).update.includes(advance));
  const saving = `${loop ? name : declared} = ${textOf(program, value)};`;
  return together([
    ...(loop ? [redeclaring(insertBeside(program, loop, 'before', `${declared};`))] : []),
    redeclaring(insertBeside(program, release, 'before', saving)),
    replaceRange(program, value, name),
  ]);
}

function reordered(program: Program, release: Statement, pointer: Node, use: Node): Edit | null {
  const { statements } = release.parent;
  const later = statements.slice(statements.indexOf(release) + 1);
  const user = later.find((each) => contains(each, use));
  const updates = loopsAround(release.parent).flatMap(({ node }) => forParts(node).update);
  const advance = assignmentTo(pointer, user ? [user.node] : updates.filter((each) => contains(each, use)));
  if (advance) return savedFirst(program, release, pointer, advance);
  if (!user) return null;
  const end = later.findIndex(({ node }) => assignmentTo(pointer, [node]));
  const live = end < 0 ? later : later.slice(0, end);
  const last = live.findLast(({ node }) => descendants(node).some((each) => isSame(each, pointer)));
  const after = last && last.start > user.start ? last : user;
  if (after.kind === 'return' || !live.includes(after)) return null;
  return together([deleteStatement(program, release), insertBeside(program, after, 'after', textOf(program, release))]);
}

export function useAfterFree(program: Program, { line, freed }: Fault): Suspect {
  const suspect = { cause: 'use-after-free', line, names: freed ? { freed: String(freed) } : {} };
  const isRelease = (node: Node): boolean => isCallOf(node, 'free') || node.type === 'delete_expression';
  const [call] = freed && routineOn(program, freed) ? nodesAt(program, { line: freed }, isRelease) : [];
  const release = call && statementAt(program, call);
  const pointer = call && (argumentsOf(call)[0] ?? call.children.at(-1));
  if (!release || !pointer) return suspect;
  const use = nodesAt(program, { line }, (node) => operatorOf(node) === '->').find((node) => !contains(release, node));
  return { ...suspect, mends: [use ? reordered(program, release, pointer, use) : null] };
}
