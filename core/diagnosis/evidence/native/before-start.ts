/** A negative index. */
import type { Fault } from '../../../../sandboxes/inspection.js';
import {
  ancestor,
  type Body,
  child,
  contains,
  deleteStatement,
  descendants,
  type Edit,
  joined,
  type Node,
  type Program,
  replaceNode,
  replaceRange,
  type Statement,
  spelling,
  statementAt,
  statementsIn,
  textOf,
  together,
  withoutBrackets,
} from '../../../program/index.js';
import { bodiesAround } from '../facts/paths.js';
import { isRising, plus, type Sweep, startsAt, sweepOf, termsOf } from './counting.js';
import { insertAt, repeats } from './edits.js';
import { indexOf, isSame, nodesAt, operatorOf, pathFrom, valuesOf } from './nodes.js';
import { isSubscript } from './past-end.js';
import type { Suspect } from './suspect.js';

/** With more places to guard, the first pass needs handling of its own. */
const MAX_GUARDS = 3;

/** Makes `(a - b) % n` count round, where C would give a negative remainder. */
function wrapped(program: Program, value: Node): Edit | null {
  const remainder = withoutBrackets(value);
  const [left, right] = [child(remainder, 'left'), child(remainder, 'right')];
  if (operatorOf(remainder) !== '%' || !left || !right) return null;
  const difference = withoutBrackets(left);
  if (!/^-[=-]?$/.test(operatorOf(difference))) return null;
  const plain = textOf(program, difference)
    .replace('-=', '-')
    .replace(/^--(\w+)$|^(\w+)--$/, '$1$2 - 1');
  return replaceRange(program, left, `(${plain} + ${textOf(program, right)})`);
}

function remainders(program: Program, access: Node): Edit[] {
  const index = indexOf(access);
  const variable = index && program.variableAt.get(index);
  return (variable ? valuesOf(variable) : index ? [index] : []).flatMap((value) => wrapped(program, value) ?? []);
}

/** The test that holds the access, with the tests of the same item that `&&` joins after it. */
function testsOf(access: Node): Node | null {
  let test = ancestor(access, (node) => /^([<>]=?|[=!]=)$/.test(operatorOf(node)));
  const goesOn = (outer: Node | null): outer is Node =>
    operatorOf(outer) === '&&' && descendants(child(outer, 'right') as Node).some((node) => isSame(node, access));
  while (test?.field === 'left' && goesOn(test.parent)) test = test.parent;
  return test;
}

/** Where a condition looks back at `a[i - 1]`, it first asks whether there is such an item. */
function guarded(program: Program, access: Node, holdsForFirst?: boolean): Edit | null {
  const condition = statementAt(program, access)?.condition;
  const index = indexOf(access);
  const test = testsOf(access);
  if (!condition || !index || !test || !contains(condition, test)) return null;
  if (test !== condition && operatorOf(test.parent) !== '&&') return null;
  const [counter, offset] = termsOf(index);
  // That the item before is not such-and-such is true where there is none.
  if (holdsForFirst ?? (operatorOf(pathFrom(access).parent) === '!=' && offset === -1))
    return replaceNode(program, test, joined(program, `${textOf(program, counter)} == 0`, '||', textOf(program, test)));
  return insertAt(program, test.start, `${textOf(program, counter)} ${offset < 0 ? `> ${-offset - 1}` : '>= 0'} && `);
}

/** `a[i] += a[i - 1]` under `i == 0` has nothing to add. */
function droppedFromFirst(program: Program, { access, counter }: Sweep): Edit | null {
  const statement = statementAt(program, access);
  const isFirst = ({ owner }: Body, i: number, all: Body[]): boolean =>
    owner?.condition != null && owner.bodies[0] === all[i] && spelling(owner.condition) === `${spelling(counter)} == 0`;
  const first = bodiesAround(program, access).find(isFirst);
  const addsOnlyIt = ({ node }: Statement): boolean => {
    const added = operatorOf(node.children[0]) === '+=' ? child(node.children[0], 'right') : null;
    return (
      added !== null &&
      descendants(added).some(
        (each) => isSubscript(each) && pathFrom(each) === added && isSame(indexOf(each), indexOf(access)),
      )
    );
  };
  if (!first || !statement || !addsOnlyIt(statement)) return null;
  return together(
    statementsIn(first)
      .filter(addsOnlyIt)
      .map((each) => deleteStatement(program, each)),
  );
}

function skipsFirst(program: Program, sweep: Sweep): Edit | null {
  const { start, test } = sweep;
  if (isRising(sweep)) return start && replaceRange(program, start, plus(program, start, 1));
  return operatorOf(test) === '>=' ? replaceRange(program, child(test, 'operator') as Node, '>') : null;
}

export function beforeStart(program: Program, fault: Fault): Suspect {
  const { line } = fault;
  const all = nodesAt(program, fault, isSubscript);
  const sweeps = all.flatMap((each) => sweepOf(program, each) ?? []).filter(({ offset }) => offset < 0);
  const [sweep] = sweeps;
  const access = sweep?.access ?? (all.length === 1 ? all[0] : undefined);
  const names = access ? { access: textOf(program, access) } : {};
  const wraps = all.flatMap((each) => remainders(program, each));
  if (!sweep && wraps.length > 0) return { cause: 'negative-remainder', line, names, mends: repeats(wraps) };
  if (!sweep) return { cause: 'before-start', line, names, guesses: all.map((each) => guarded(program, each)) };

  const loop = ancestor(sweep.test, ({ type }) => type.endsWith('_statement')) as Node;
  const same = descendants(loop).filter((node) => isSame(node, sweep.access));
  const isCovered = (node: Node) =>
    same.some((each) => each.start < node.start && contains(testsOf(each) ?? each, node));
  const alike = same.filter((node) => node !== sweep.access && !isCovered(node));
  const guards = [sweep.access, ...alike].map((each) => guarded(program, each));
  const cause = isRising(sweep) && startsAt(sweep, '0') ? 'before-first-pass' : 'before-start';
  const opensChain = (access: Node): boolean => statementAt(program, access)?.parent.form !== 'chain';
  const firstCase = together([sweep.access, ...alike].filter(opensChain).map((each) => guarded(program, each, true)));
  const isGuardable = guards[0] && guards.length <= MAX_GUARDS;
  return {
    cause,
    line,
    names,
    mends: isGuardable ? repeats(guards) : [droppedFromFirst(program, sweep)],
    guesses: [skipsFirst(program, sweep), firstCase],
  };
}
