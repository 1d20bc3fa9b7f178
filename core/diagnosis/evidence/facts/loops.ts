/** Loops that end at once, or lose what they have gathered. */
import {
  type Body,
  child,
  contains,
  contentOf,
  definitionsOf,
  deleteBranch,
  deleteElse,
  deleteStatement,
  descendants,
  type Edit,
  firstGap,
  guarded,
  insertStatements,
  leaves,
  lifted,
  loopsAround,
  type Node,
  negated,
  type Program,
  replaceNode,
  replaceStatement,
  type Statement,
  spelling,
  statementAt,
  statementsIn,
  terminated,
  textOf,
  together,
  typeOf,
  type Variable,
  withoutBrackets,
} from '../../../program/index.js';
import { mayChange, nextAfter, usesIn, writeAt } from './effects.js';
import type { Detector, Fact } from './fact.js';

export const loopsOf = ({ statements }: Program): Statement[] =>
  statements.filter(({ kind, bodies }) => kind === 'loop' && bodies[0]);
export const bodyOf = (loop: Statement): Body => loop.bodies[0] as Body;
const indexOf = (statement: Statement): number => statement.parent.statements.indexOf(statement);

/** The removal, and the way out that it held put after the loop. */
function afterLoop(program: Program, loop: Statement, removal: Edit | null, exit: string): Edit | null {
  const next = nextAfter(loop);
  if (!/^return\b/.test(exit)) return removal;
  if (!next) return together([removal, insertStatements(program, loop.parent, indexOf(loop) + 1, exit)]);
  const replaced = next.kind === 'return' ? replaceStatement(program, next, exit) : null;
  return replaced ? together([removal, replaced]) : removal;
}

function firstPassFact(program: Program, loop: Statement): Fact {
  let last = bodyOf(loop).statements.at(-1) as Statement;
  while (last.bodies[1]?.form === 'chain') last = last.bodies[1].statements[0] as Statement;
  const [then, otherwise] = last.bodies;
  const tested = loop.condition
    ? descendants(loop.condition).flatMap((node) => program.variableAt.get(node) ?? [])
    : null;
  // A `while` that changes nothing that it tests was meant as an `if`.
  const certain = !tested || tested.some(({ uses }) => usesIn(loop, uses).some((use) => mayChange(program, use)));
  const fact = { cause: 'first-pass', certain };
  if (!then || !otherwise || !last.condition) {
    const removal = deleteStatement(program, last);
    return { ...fact, at: last, mends: [afterLoop(program, loop, removal, lifted(program, last))], guesses: [removal] };
  }
  const [found, missed] = [contentOf(program, then), contentOf(program, otherwise)];
  const inverted = replaceStatement(
    program,
    last,
    guarded(program, negated(program, textOf(program, last.condition)), missed),
  );
  const anyItem = afterLoop(program, loop, deleteElse(program, last), missed);
  const everyItem = afterLoop(program, loop, inverted, found);
  const isPlain = otherwise.statements.length === 1 && !otherwise.statements[0]?.bodies.length;
  return {
    ...fact,
    at: otherwise.statements.at(-1) ?? last,
    mends: isPlain ? [anyItem] : [],
    guesses: [everyItem, deleteElse(program, last)],
  };
}

export const firstPass: Detector = ({ program }) =>
  loopsOf(program)
    .filter((loop) => leaves(bodyOf(loop)) && !descendants(loop.node).some(({ text }) => text === 'continue'))
    // `while (true)` and `do … while (0)` are written to be left.
    .filter(({ condition }) => !/^(true|True|0|1)$/.test(condition?.text ?? ''))
    .map((loop) => firstPassFact(program, loop));

const isEmptyValue = (value: Node): boolean => /^(0(\.0)?|1|""|''|\[ \]|\( \))$/.test(spelling(value));

/** The writes that build on the variable's old value. */
function additionsIn(program: Program, range: Statement, variable: Variable): Node[] {
  return usesIn(range, variable.uses)
    .flatMap((use) => writeAt(program, use) ?? [])
    .filter((write) => write.children[1]?.text !== '=' || usesIn(write, variable.uses).length > 1);
}

const loopAround = (program: Program, node: Node): Statement | undefined => {
  const statement = statementAt(program, node);
  return statement?.kind === 'loop' ? statement : statement && loopsAround(statement.parent)[0];
};

/** A total that starts again on every pass, and is only read once the loop is over. */
export const resetTotals: Detector = ({ program }) =>
  loopsOf(program).flatMap((loop) =>
    bodyOf(loop).statements.flatMap((reset): Fact[] => {
      const [definition] = definitionsOf(program, reset.node);
      const variable = definition && isEmptyValue(definition.value) && program.variableAt.get(definition.name);
      if (!variable) return [];
      const additions = additionsIn(program, loop, variable);
      const others = usesIn(loop, variable.uses).filter(
        (use) => ![reset, ...additions].some((each) => contains(each, use)),
      );
      const isReadLater = variable.uses.some(({ start }) => start > loop.end);
      if (
        additions.length === 0 ||
        others.length > 0 ||
        !isReadLater ||
        additions.some(({ start }) => start < reset.start)
      )
        return [];
      const removal = deleteStatement(program, reset);
      const moved = together([removal, insertStatements(program, loop.parent, indexOf(loop), lifted(program, reset))]);
      const isSetBefore = variable.binding?.value && variable.binding.name.start < loop.start;
      return [
        {
          at: reset,
          cause: 'reset-in-loop',
          names: { name: variable.name },
          certain: true,
          mends: [isSetBefore ? removal : moved],
        },
      ];
    }),
  );

function staleIn(
  program: Program,
  outer: Statement,
  variable: Variable,
): { inner: Statement; reset: Edit | null } | null {
  const { binding, uses, name } = variable;
  if (!binding?.value || !isEmptyValue(binding.value) || binding.name.start > outer.start) return null;
  const additions = additionsIn(program, outer, variable);
  const inner = bodyOf(outer).statements.find(
    (each) => each.kind === 'loop' && additions[0] && contains(each, additions[0]),
  );
  const writes = usesIn(outer, uses).filter((use) => writeAt(program, use));
  const isReadAfter = inner && usesIn({ start: inner.end, end: outer.end }, uses).length > 0;
  if (!isReadAfter || writes.length > additions.length || additions.some((each) => loopAround(program, each) === outer))
    return null;
  const text = terminated(program, `${name} = ${textOf(program, binding.value)}`);
  return {
    inner,
    reset: insertStatements(program, bodyOf(outer), Math.max(indexOf(inner), firstGap(program, bodyOf(outer))), text),
  };
}

/** A total that an inner loop builds and each outer pass reads, but that never starts again. Running totals look the same. */
export const staleTotals: Detector = ({ program }) =>
  loopsOf(program)
    .filter((outer) => bodyOf(outer).statements.some(({ kind }) => kind === 'loop'))
    .flatMap((outer) => {
      const stale = program.variables.flatMap((variable) => {
        const found = staleIn(program, outer, variable);
        return found ? { ...found, name: variable.name } : [];
      });
      const all = stale.length > 1 ? together(stale.map(({ reset }) => reset)) : null;
      return stale.map(({ inner, reset, name }) => ({
        at: inner,
        cause: 'never-reset',
        names: { name },
        certain: false,
        mends: [reset, all],
      }));
    });

export const changedLists: Detector = ({ program }) =>
  loopsOf(program).flatMap((loop): Fact[] => {
    const list = child(loop.node, 'right') ?? child(loop.node, 'value');
    const variable = list && program.variableAt.get(list);
    if (!list || !variable || typeOf(program, list).endsWith('[]')) return [];
    const resizes = (write: Node | null): write is Node => write !== null && /call|invocation|delete/.test(write.type);
    const goesOn = (write: Node): boolean => {
      const holder = statementsIn(bodyOf(loop)).findLast((each) => contains(each, write));
      return holder !== undefined && !leaves(holder.parent);
    };
    const change = usesIn(bodyOf(loop), variable.uses)
      .filter((use) => use.parent?.type !== 'subscript' || use.parent.parent?.type === 'delete_statement')
      .map((use) => writeAt(program, use))
      .filter(resizes)
      .find((write) => /\b(remove|pop|del|erase|insert|add|push_back)\b/.test(spelling(write)) && goesOn(write));
    if (!change) return [];
    const copy = { python: `${list.text}[:]`, java: `new java.util.ArrayList<>(${list.text})` }[
      program.language as string
    ];
    const guesses = copy ? [replaceNode(program, list, copy)] : [];
    // A loop around it may go back for the items that were skipped.
    const certain = loopsAround(loop.parent).length === 0;
    return [{ at: loop, cause: 'changed-while-iterated', names: { name: list.text }, certain, guesses }];
  });

/** Takes the first branch of an `if` out, and puts it before the loop. */
function hoisted(program: Program, loop: Statement, statement: Statement): Edit | null {
  const text = guarded(program, textOf(program, statement.condition as Node), contentOf(program, bodyOf(statement)));
  return together([deleteBranch(program, statement), insertStatements(program, loop.parent, indexOf(loop), text)]);
}

/** Inside a loop over a list, a test of whether the list is empty or lacks the very item. */
export const foregoneTests: Detector = ({ program }) =>
  loopsOf(program).flatMap((loop) => {
    const [item, items] = [child(loop.node, 'left'), child(loop.node, 'right')];
    const name = items && /^(?:enumerate \( |range \( (?:0 , )?len \( )?(\w+)(?: \))*$/.exec(spelling(items))?.[1];
    const list =
      items && descendants(items).flatMap((node) => (node.text === name && program.variableAt.get(node)) || [])[0];
    if (!item || !list || usesIn(bodyOf(loop), list.uses).some((use) => mayChange(program, use))) return [];
    const isEmptiness = (text: string): boolean =>
      [`${name} == [ ]`, `${name} == ( )`, `len ( ${name} ) == 0`, `not ${name}`].includes(text);
    const isKept =
      items.text === name &&
      usesIn(bodyOf(loop), program.variableAt.get(item)?.uses ?? []).every((use) => !writeAt(program, use));
    return statementsIn(bodyOf(loop)).flatMap((statement): Fact[] => {
      const { kind, condition } = statement;
      const text = kind === 'if' && condition ? spelling(withoutBrackets(condition)) : '';
      const fact = { at: condition as Node, names: { name: list.name }, certain: true };
      if (text.split(' or ').every(isEmptiness))
        return [{ ...fact, cause: 'empty-test-in-loop', guesses: [hoisted(program, loop, statement)] }];
      return isKept && text.replace('not in', 'in') === `${item.text} in ${name}`
        ? [{ ...fact, cause: 'own-item-test' }]
        : [];
    });
  });
