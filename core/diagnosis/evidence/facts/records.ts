/** Arrays of structs in C and C++, of which a loop fills too little. */
import {
  ancestor,
  type Body,
  child,
  contains,
  descendants,
  type Edit,
  editOf,
  forParts,
  insertStatements,
  isVisible,
  type Node,
  type Program,
  piece,
  plainType,
  replaceRange,
  type Statement,
  spelling,
  statementAt,
  textOf,
  together,
  type Variable,
} from '../../../program/index.js';
import { startsAt, sweepOf } from '../native/counting.js';
import { insertBeside, redeclaring } from '../native/edits.js';
import {
  carriedOver,
  type ItemUse,
  isAtFixedPlace,
  itemUsesOf,
  looksBack,
  loopOver,
  startsUnset,
} from '../native/items.js';
import { changeOf, isCallOf, operatorOf, pathFrom } from '../native/nodes.js';
import { storagesOf } from '../native/storage.js';
import { laterUses } from '../native/unset.js';
import { callsIn, mayChange, printsOutput, usesIn, writeAt } from './effects.js';
import type { Detector, Fact } from './fact.js';
import { areAlternatives, bodiesAround, excludeEachOther, isBranch } from './paths.js';

/** The work grows with the square of this. */
const MAX_WRITES = 120;

export const nativeVariables = ({ language, variables }: Program): Variable[] => (/^c/.test(language) ? variables : []);

/** Whether every item has this member printed, whatever kind of item it is. */
function isAlwaysPrinted(program: Program, member: string): boolean {
  return program.tokens.some((token) => {
    if (token.type !== 'field_identifier' || token.text !== member) return false;
    const statement = statementAt(program, token);
    return statement?.kind === 'simple' && printsOutput(statement.node) && statement.parent.owner?.kind === 'loop';
  });
}

/** The item before is looked at only where the loop is past the first. */
function keptFromBefore(program: Program, variable: Variable, own: ItemUse, body: Body, member: string): Edit | null {
  const sweep = sweepOf(program, own.item);
  const isModelled = itemUsesOf(variable).some((use) => use.member === member && looksBack(use));
  if (!sweep || !startsAt(sweep, '1') || !isModelled) return null;
  const text = `${textOf(program, own.item)}.${member} = ${variable.name}[${textOf(program, own.index)} - 1].${member};`;
  const place = body.statements.findIndex((each) => contains(each, own.item));
  return insertStatements(program, body, place + 1, text);
}

function gapsIn(program: Program, variable: Variable): Fact[] {
  const writes = itemUsesOf(variable).filter((use) => use.writes && !isAtFixedPlace(use) && loopOver(program, use));
  if (writes.length > MAX_WRITES || writes.some(({ member }) => member === '')) return [];
  const branchOf = new Map(writes.map((use) => [use, bodiesAround(program, use.item)[0] as Body]));
  const firsts = writes.filter((use) => writes.find((each) => branchOf.get(each) === branchOf.get(use)) === use);
  const gaps = firsts.flatMap((own) => {
    const body = branchOf.get(own) as Body;
    const beside = writes.filter((use) => isBranch(body) && areAlternatives(body, branchOf.get(use) as Body));
    const isLeft = (member: string): boolean =>
      writes.every((use) => use.member !== member || excludeEachOther(program, use.item, own.item));
    const members = [...new Set(beside.map(({ member }) => member))];
    return members
      .filter((member) => isLeft(member) && isAlwaysPrinted(program, member))
      .map((member) => ({ own, member, mend: keptFromBefore(program, variable, own, body, member) }));
  });
  const all = together(gaps.map(({ mend }) => mend));
  return gaps.map(({ own, member, mend }, i) => ({
    at: own.path,
    cause: 'member-left-unset',
    names: { code: `${textOf(program, own.item)}.${member}` },
    certain: startsUnset(program, variable),
    mends: i === 0 ? [carriedOver(program, variable, own), mend] : [],
    guesses: i === 0 ? [all] : [],
  }));
}

/** One branch sets `a[i].x` and another `a[i].y`, though both are printed for every item. */
export const unsetMembers: Detector = ({ program }) =>
  nativeVariables(program).flatMap((each) => gapsIn(program, each));

const isBlockOfItems = (variable: Variable): boolean =>
  storagesOf(variable).some(({ node, count }) => count !== null && node.type !== 'array_declarator');

const arrowAfter = ({ parent }: Node): Node | null => (operatorOf(parent) === '->' ? child(parent, 'operator') : null);

function onlyPrints(program: Program, body: Node, counter: Variable): boolean {
  const changes = descendants(body).some((node) => program.variableAt.has(node) && writeAt(program, node));
  const calls = callsIn(program, body);
  return !changes && usesIn(body, counter.uses).length === 0 && calls.every((call) => isCallOf(call, 'printf'));
}

function sameItemIn(program: Program, loop: Statement, variable: Variable): Fact[] {
  const body = child(loop.node, 'body');
  const [counter] = forParts(loop.node).update.flatMap((part) =>
    descendants(part).flatMap((node) => program.variableAt.get(node) ?? []),
  );
  const uses = body ? usesIn(body, variable.uses) : [];
  const arrows = uses.flatMap((use) => arrowAfter(use) ?? []);
  if (!body || !uses[0] || arrows.length < uses.length || counter?.type !== 'int $') return [];
  const neverMoves = variable.uses.every(
    (use) => use.start < loop.start || arrowAfter(use) || use.parent?.type === 'return_statement',
  );
  const isIndexed = uses.some((use) => spelling(pathFrom(use)).includes('['));
  const isFilled = isBlockOfItems(variable) && uses.some((use) => changeOf(pathFrom(use)));
  const isPrinted = variable.binding?.parameter === true && onlyPrints(program, body, counter);
  if (!neverMoves || isIndexed || !(isFilled || isPrinted)) return [];
  const mend = editOf(
    program,
    arrows.map(({ start, end }) => piece(start, end, `[${counter.name}].`)),
  );
  return [{ at: uses[0], cause: 'same-item', names: { name: variable.name }, certain: true, mends: [mend] }];
}

/** `p->x` on every pass of a loop, where `p` points to many items and never moves. */
export const sameItems: Detector = ({ program }) => {
  const loops = program.statements.filter(({ node }) => node.type === 'for_statement');
  return nativeVariables(program)
    .filter(({ type }) => type.endsWith('*$'))
    .flatMap((variable) => loops.flatMap((loop) => sameItemIn(program, loop, variable)).slice(0, 1));
};

/** A new block is filled by stepping its only pointer, which is then returned. */
export const movedPointers: Detector = ({ program }) =>
  nativeVariables(program).flatMap((variable): Fact[] => {
    const { name, uses, type } = variable;
    const [storage] = storagesOf(variable);
    const returned = uses.find(({ parent }) => parent?.type === 'return_statement');
    const allocation = storage && statementAt(program, storage.node);
    if (!returned || !allocation || !isBlockOfItems(variable)) return [];
    const moves = uses.flatMap((use) => (use.start > allocation.end && changeOf(use)) || []).map(spelling);
    if (moves.length === 0 || !moves.every((move) => move.includes('+'))) return [];
    const isFree = !program.variables.some((other) => other.name === 'start');
    const saved = redeclaring(insertBeside(program, allocation, 'after', `${type.replace('$', 'start')} = ${name};`));
    const mends = isFree ? [together([saved, replaceRange(program, returned, 'start')])] : [];
    return [{ at: returned, cause: 'moved-pointer', names: { name }, certain: true, mends }];
  });

/** An array is filled and never read, while one like it is read from there on. */
export const unreadArrays: Detector = ({ program }) =>
  nativeVariables(program).flatMap((variable): Fact[] => {
    const { name, type, binding } = variable;
    const uses = laterUses(variable);
    const last = uses.at(-1);
    const isStored = (use: Node): boolean => operatorOf(changeOf(pathFrom(use))) === '=';
    if (!last || !type.includes('[') || binding?.parameter || !uses.every(isStored)) return [];
    const from = ancestor(last, ({ parent }) => parent?.parent === variable.routine?.node)?.end ?? last.end;
    return program.variables
      .filter((other) => other !== variable && plainType(other.type) === plainType(type) && isVisible(other, from))
      .flatMap((other) => {
        const later = other.uses.filter((use) => use.start > from && isVisible(variable, use.start));
        const isEmpty = laterUses(other).every((use) => pathFrom(use) === use && !use.parent?.type.endsWith('_list'));
        const isNew = isEmpty && isBlockOfItems(other) && !later.some((use) => mayChange(program, use));
        const [wrong, right] = isNew ? [uses, other.name] : [later, name];
        const mends = [together(wrong.map((use) => replaceRange(program, use, right)))];
        const names = { name, other: other.name };
        return later[0] && wrong[0] ? { at: wrong[0], cause: 'filled-and-unread', names, certain: isNew, mends } : [];
      });
  });
