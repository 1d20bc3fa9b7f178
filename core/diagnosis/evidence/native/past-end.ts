/** A read or write past the end of an array: either the array is too small, or the loop goes too far. */
import type { Fault } from '../../../../sandboxes/inspection.js';
import {
  ancestor,
  child,
  descendants,
  type Edit,
  type Node,
  type Program,
  replaceRange,
  routineAt,
  spelling,
  textOf,
  together,
} from '../../../program/index.js';
import { lineOf } from '../clue.js';
import { allocationSize } from './allocation-size.js';
import { countFor, isRising, plus, type Sweep, startsAt, sweepOf, sweepsOver, termsOf } from './counting.js';
import { redeclaring } from './edits.js';
import { baseOf, changeOf, indexOf, isCallOf, isSame, nodesAt, ofType, operatorOf, pathFrom, rootOf } from './nodes.js';
import { definitionOf, isAllocation, ROOMY, resized, type Storage, storagesOf, storagesOn } from './storage.js';
import type { Suspect } from './suspect.js';

export const isSubscript = ofType('subscript_expression');

function depthOf(access: Node): number {
  const base = baseOf(access);
  return base && isSubscript(base) ? 1 + depthOf(base) : 0;
}

/** The memory that was overrun, and the subscripts on the fault's line that may have done it. */
function culprits(program: Program, fault: Fault): { storage: Storage | undefined; accesses: Node[] } {
  const all = nodesAt(program, fault, isSubscript);
  const own = (access: Node): Storage[] => {
    const variable = rootOf(program, access);
    return variable ? storagesOf(variable, depthOf(access)) : [];
  };
  if (fault.origin === null) return { storage: all.length === 1 ? all.flatMap(own)[0] : undefined, accesses: all };
  const storages = storagesOn(program, fault.origin);
  const named = nodesAt(program, { line: fault.line }, ofType('identifier')).map((name) => rootOf(program, name));
  const storage = storages.find(({ target }) => target && named.includes(rootOf(program, target))) ?? storages[0];
  const accesses = all.filter((access) => own(access).some(({ node }) => node === storage?.node));
  return { storage, accesses: accesses.length > 0 ? accesses : all.filter((access) => own(access).length === 0) };
}

function shortened(program: Program, sweep: Sweep): Edit | null {
  const { test, bound, start } = sweep;
  if (!isRising(sweep)) return start && replaceRange(program, start, plus(program, start, -1));
  if (operatorOf(test) === '<=') return replaceRange(program, child(test, 'operator') as Node, '<');
  return replaceRange(program, bound, plus(program, bound, -1));
}

/** A loop from 1, or one that fills `a[i + 1]`, means to use the extra place. */
function goesTooFar(sweep: Sweep, { count }: Storage): boolean {
  if (!isRising(sweep)) return isSame(sweep.start, count);
  if (count && !isSame(termsOf(sweep.bound)[0], termsOf(count)[0])) return false;
  if (sweep.offset > 0) return count !== null && changeOf(pathFrom(sweep.access)) === null;
  return count !== null && operatorOf(sweep.test) === '<=' && startsAt(sweep, '0');
}

/** The sizes that are spelt alike in one declaration. Arrays that are filled side by side must grow together. */
function sizesLike(count: Node): Node[] {
  const declaration = count.parent?.type === 'array_declarator' && ancestor(count, ofType('declaration'));
  return declaration
    ? descendants(declaration).filter((node) => node.field === 'size' && isSame(node, count))
    : [count];
}

/** Sizes for an array of a fixed size: the limit that the statement names, then a round number. */
function larger(program: Program, count: Node, statement: string): (Edit | null)[] {
  const definition = definitionOf(program, count);
  const size = Number(spelling(definition));
  if (!(size > 0)) return [];
  // Other numbers in a statement are mostly those of its examples.
  const limits = (statement.match(/\b\d{1,5}0\b/g) ?? []).map((limit) => Number(limit) + 1);
  const [limit] = limits.filter((each) => each > Math.max(size, ROOMY)).sort((a, b) => a - b);
  const sizes = new Set([limit ?? [], Math.max(ROOMY, size * 10)].flat());
  const resize = (wanted: number) =>
    together(sizesLike(definition).map((each) => replaceRange(program, each, String(wanted))));
  return [...sizes].map((each) => redeclaring(resize(each)));
}

/** The whole numbers that the function is given, one of which is often the count. */
function givenCounts(program: Program, { node }: Storage): string[] {
  const routine = routineAt(program, node.start);
  const given = program.variables.filter((each) => each.routine === routine && each.binding?.parameter);
  return given.filter(({ type }) => type === 'int $').map(({ name }) => name);
}

function tooSmall(program: Program, storage: Storage, accesses: Node[], statement: string) {
  const { node, target, count } = storage;
  const variable = target && rootOf(program, target);
  const here = accesses.flatMap((access) => sweepOf(program, access) ?? []);
  const needed = countFor(program, [...here, ...(variable ? sweepsOver(program, variable) : [])], node.start);
  const resize = (wanted: string | null) => (wanted ? resized(program, storage, wanted) : null);
  if (!count) {
    const given = givenCounts(program, storage);
    const counts = needed ? [needed] : given.length === 1 ? [`${given[0]}`, `${given[0]} + 1`] : [];
    return { mends: accesses.length > 0 ? counts.map(resize) : [], guesses: given.map(resize) };
  }
  const oneMore = resize(plus(program, count, 1));
  const roomier = larger(program, count, statement);
  const isOneShort = here.some(({ bound }) => isSame(termsOf(bound)[0], termsOf(count)[0]));
  if (isOneShort) return { mends: [resize(needed), oneMore] };
  const countsFromOne = accesses.some((access) => isSame(indexOf(access), count));
  if (countsFromOne || descendants(count).some((each) => isCallOf(each, 'strlen'))) return { mends: [oneMore] };
  if (isAllocation(node) && needed) return { mends: [resize(needed)], guesses: [oneMore, ...roomier] };
  // An index that no loop bounds may be running away, and more room would only hide that.
  return here.length > 0 || accesses.length === 0
    ? { mends: roomier, guesses: [oneMore] }
    : { guesses: [oneMore, ...roomier] };
}

export function pastEnd(program: Program, fault: Fault, statement: string): Suspect {
  const { line } = fault;
  const { storage, accesses } = culprits(program, fault);
  const sweeps = accesses.flatMap((access) => sweepOf(program, access) ?? []).sort((a, b) => b.offset - a.offset);
  const [sweep] = sweeps;
  const shorter = sweep ? shortened(program, sweep) : null;
  const access = accesses.length === 1 ? accesses[0] : undefined;
  const names = {
    ...(access && { access: textOf(program, access) }),
    ...(storage && { origin: String(lineOf(program, storage.node)) }),
  };
  if (!storage) return { cause: 'past-end', line, names, guesses: [shorter] };
  if (sweep && goesTooFar(sweep, storage)) return { cause: 'loop-too-far', line, names, mends: [shorter] };
  const wrong = allocationSize(program, storage, line);
  if (wrong) return wrong;
  const { mends = [], guesses = [] } = tooSmall(program, storage, accesses, statement);
  const cause = !mends.some(Boolean) ? 'past-end' : storage.count ? 'too-small' : 'room-for-one';
  return { cause, line, names, mends, guesses: [...guesses, shorter] };
}
