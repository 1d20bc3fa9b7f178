/** Items of a block or an array of structs that are read before they have a value. */
import {
  argumentsOf,
  contains,
  descendants,
  type Edit,
  loopsAround,
  type Node,
  type Program,
  replaceRange,
  statementAt,
  textOf,
  type Variable,
  withoutBrackets,
} from '../../../program/index.js';
import { lineOf } from '../clue.js';
import { excludeEachOther } from '../facts/paths.js';
import { sweepOf } from './counting.js';
import { insertBeside } from './edits.js';
import { carriedOver, type ItemUse, isAtFixedPlace, itemUsesOf, looksBack, loopOver, startsUnset } from './items.js';
import { baseOf, isCallOf, isSame, pathFrom } from './nodes.js';
import { isSizeof, storagesOf } from './storage.js';
import type { Suspect } from './suspect.js';
import { laterUses, neutralFor, zeroedArray } from './unset.js';

/** The work grows with the square of this. */
const MAX_ADDITIONS = 40;

/** The additions to the first member that a loop only ever adds to. */
function additionsTo(variable: Variable): ItemUse[] {
  const writes = itemUsesOf(variable).filter((use) => use.writes && !isAtFixedPlace(use));
  const alike = ({ member }: ItemUse) => writes.filter((use) => use.member === member || use.member === '');
  const first = writes.find((use) => alike(use).every(({ item }) => neutralFor(item) === '0'));
  return first ? alike(first) : [];
}

/** Each item is added to just once, so what its author wants is the total so far. Clearing the memory would hide that. */
function notCarried(program: Program, variable: Variable): Suspect | null {
  const additions = additionsTo(variable);
  const [first] = additions;
  const isOwnPass = (use: ItemUse): boolean => {
    const loop = loopOver(program, use);
    return loop !== undefined && loopsAround(loop.parent).length === 0 && sweepOf(program, use.item) !== null;
  };
  if (!first || additions.length > MAX_ADDITIONS || !additions.every(isOwnPass)) return null;
  if (itemUsesOf(variable).some((use) => use.member === first.member && looksBack(use))) return null;
  const isOnce = additions.every((a) => additions.every((b) => a === b || excludeEachOther(program, a.item, b.item)));
  const [line, names] = [lineOf(program, first.path), { code: textOf(program, first.path) }];
  return isOnce ? { cause: 'not-carried', line, names, mends: [carriedOver(program, variable, first)] } : null;
}

/** A count in each struct of a local array, which nothing starts. It may be meant to start at 0 or at 1. */
export function unstartedMembers(program: Program): Suspect[] {
  return program.variables.flatMap((variable): Suspect[] => {
    const [first] = variable.type.includes('[') && startsUnset(program, variable) ? additionsTo(variable) : [];
    if (!first?.member) return [];
    const filled = itemUsesOf(variable).find(
      (use) => use.writes && use.member !== first.member && loopOver(program, use),
    );
    const filling = filled && statementAt(program, filled.item);
    const startAt = (value: number) =>
      filling
        ? insertBeside(program, filling, 'after', `${textOf(program, filled.item)}.${first.member} = ${value};`)
        : null;
    const [line, names] = [lineOf(program, first.path), { code: textOf(program, first.path) }];
    const guesses = [startAt(0), startAt(1), zeroedArray(program, variable)];
    return [notCarried(program, variable) ?? { cause: 'unset-member', line, names, guesses }];
  });
}

function cleared(program: Program, call: Node, count: Node | null): Edit | null {
  const size = argumentsOf(call)
    .flatMap((each) => descendants(each))
    .find(isSizeof);
  if (!size || (count && contains(count, size))) return null;
  return replaceRange(
    program,
    call,
    `calloc(${count ? textOf(program, withoutBrackets(count)) : 1}, ${textOf(program, size)})`,
  );
}

/** Blocks from `malloc` that are added to, or else any that may be read before they are filled. */
export function unsetBlocks(program: Program): Suspect[] {
  const blocks = program.variables.flatMap((variable) =>
    storagesOf(variable).flatMap((storage) => (isCallOf(storage.node, 'malloc') ? { variable, ...storage } : [])),
  );
  return blocks.map(({ variable, node, count }) => {
    const paths = laterUses(variable).map(pathFrom).filter(baseOf);
    const isFirstOfItsKind = (path: Node) => paths.find((other) => isSame(other, path)) === path;
    const sum = paths.find((path) => isFirstOfItsKind(path) && neutralFor(path) === '0');
    const [edits, origin] = [[cleared(program, node, count)], lineOf(program, node)];
    const names = { name: variable.name, origin: String(origin) };
    const carried = notCarried(program, variable);
    if (carried) return carried;
    return sum
      ? { cause: 'unset-sum', line: lineOf(program, sum), names, mends: edits }
      : { cause: 'unset-block', line: origin, names, doubtful: blocks.length > 1, guesses: edits };
  });
}
