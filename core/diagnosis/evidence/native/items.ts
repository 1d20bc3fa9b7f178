/** The items of an array that a loop fills one by one, in C and C++. */
import {
  contains,
  descendants,
  type Edit,
  firstGap,
  guarded,
  insertStatements,
  loopsAround,
  type Node,
  type Program,
  type Statement,
  spelling,
  statementAt,
  textOf,
  type Variable,
} from '../../../program/index.js';
import { startsAt, sweepOf, termsOf } from './counting.js';
import { isStatic } from './lifetime.js';
import { changeOf, indexOf, isCallOf, pathFrom } from './nodes.js';
import { storagesOf } from './storage.js';

/** A mention such as `a[i].x`. */
export interface ItemUse {
  item: Node;
  path: Node;
  /** Empty for the whole item. */
  member: string;
  index: Node;
  /** Whether it is assigned, stepped, or lent by `&`. */
  writes: boolean;
}

export function itemUsesOf({ uses }: Variable): ItemUse[] {
  return uses.flatMap(({ parent: item, field }) => {
    const index = item?.type === 'subscript_expression' && field === 'argument' ? indexOf(item) : null;
    if (!item || !index) return [];
    const path = pathFrom(item);
    const member = descendants(path).find((node) => node.type === 'field_identifier' && node.start > item.end - 1);
    const writes = changeOf(path) !== null || /^(&|cin|.* >>)/.test(spelling(path.parent ?? path));
    return { item, path, member: member?.text ?? '', index, writes };
  });
}

export const isAtFixedPlace = ({ index }: ItemUse): boolean => index.type === 'number_literal';
export const looksBack = ({ index }: ItemUse): boolean => termsOf(index)[1] === -1;

/** A local array or a block from `malloc`, which no initialiser and no call can have filled. */
export function startsUnset(program: Program, variable: Variable): boolean {
  const [storage, ...others] = storagesOf(variable);
  if (!storage || others.length > 0) return false;
  const isLent = variable.uses.some(
    ({ parent }) => parent?.type === 'argument_list' && !isCallOf(parent.parent as Node, 'free', 'qsort'),
  );
  if (isLent || storage.node.type !== 'array_declarator') return !isLent && isCallOf(storage.node, 'malloc');
  return variable.routine !== null && !variable.binding?.value && !isStatic(program, variable);
}

export function loopOver(program: Program, { item }: ItemUse): Statement | undefined {
  const statement = statementAt(program, item);
  return statement && loopsAround(statement.parent)[0];
}

/** Begins each pass with a copy of the item before. Null where that would lose what another loop has stored. */
export function carriedOver(program: Program, variable: Variable, use: ItemUse): Edit | null {
  const [loop, sweep] = [loopOver(program, use), sweepOf(program, use.item)];
  const body = loop?.bodies[0];
  const writes = itemUsesOf(variable).filter((each) => each.writes);
  if (!body || sweep?.offset !== 0 || !writes.some(isAtFixedPlace)) return null;
  if (writes.some((each) => !isAtFixedPlace(each) && !contains(body, each.item))) return null;
  const counter = textOf(program, use.index);
  const copy = `${textOf(program, use.item)} = ${variable.name}[${counter} - 1];`;
  const text = startsAt(sweep, '1') ? copy : guarded(program, `${counter} > 0`, copy);
  return insertStatements(program, body, firstGap(program, body), text);
}
