/** How far the loops around a subscript take its index. */
import {
  child,
  clausesOf,
  descendants,
  forParts,
  isVisible,
  loopsAround,
  type Node,
  type Program,
  spelling,
  statementAt,
  textOf,
  type Variable,
} from '../../../program/index.js';
import { indexOf, isSame, ofType, operatorOf, targetOf } from './nodes.js';

/** A subscript `a[i + offset]` in a loop that runs while `i < bound` or `i <= bound`, or counts down. */
export interface Sweep {
  access: Node;
  counter: Node;
  offset: number;
  test: Node;
  bound: Node;
  /** The counter's first value, if the loop's header gives one. */
  start: Node | null;
}

/** Splits `i + 1` into `i` and 1. */
export function termsOf(node: Node): [Node, number] {
  const [left, right] = [child(node, 'left'), child(node, 'right')];
  const sign = { '+': 1, '-': -1 }[operatorOf(node)];
  return left && sign && right && /^\d+$/.test(right.text) ? [left, sign * Number(right.text)] : [node, 0];
}

export function plus(program: Program, node: Node, amount: number): string {
  const [base, offset] = termsOf(node);
  const [text, sum] = [textOf(program, base), offset + amount];
  if (/^\d+$/.test(text)) return String(Number(text) + sum);
  return sum === 0 ? text : `${text} ${sum > 0 ? '+' : '-'} ${Math.abs(sum)}`;
}

export function sweepOf(program: Program, access: Node): Sweep | null {
  const [index, statement] = [indexOf(access), statementAt(program, access)];
  if (!index || !statement) return null;
  const [counter, offset] = termsOf(index);
  for (const { node, condition } of loopsAround(statement.parent)) {
    const clauses = condition ? clausesOf(program, condition) : [];
    const test = clauses.find((each) => /^[<>]=?$/.test(operatorOf(each)) && isSame(child(each, 'left'), counter));
    const bound = child(test, 'right');
    if (!test || !bound) continue;
    const starts = forParts(node).start.flatMap((part) => descendants(part));
    const start = starts.find((each) => /^(right|value)$/.test(each.field ?? '') && isSame(targetOf(each), counter));
    return { access, counter, offset, test, bound, start: start ?? null };
  }
  return null;
}

export function sweepsOver(program: Program, { uses }: Variable): Sweep[] {
  const accesses = uses.flatMap(({ parent, field }) => (field === 'argument' && parent) || []);
  return accesses.filter(ofType('subscript_expression')).flatMap((access) => sweepOf(program, access) ?? []);
}

export function isRising({ test }: Sweep): boolean {
  return operatorOf(test).startsWith('<');
}

function beyondBound({ test, offset }: Sweep): number {
  return Number(operatorOf(test) === '<=') + offset;
}

/** The number of items that the furthest of these loops needs, in names that are known at the position. */
export function countFor(program: Program, sweeps: Sweep[], position: number): string | null {
  const isKnown = (node: Node): boolean => {
    const variable = program.variableAt.get(node);
    return !variable || isVisible(variable, position);
  };
  const reach = (sweep: Sweep): number => termsOf(sweep.bound)[1] + beyondBound(sweep);
  const usable = sweeps.filter((sweep) => isRising(sweep) && descendants(sweep.bound).every(isKnown));
  const [furthest] = usable.sort((a, b) => reach(b) - reach(a));
  return furthest ? plus(program, furthest.bound, beyondBound(furthest)) : null;
}

export function startsAt({ start }: Sweep, value: string): boolean {
  return start !== null && spelling(start) === value;
}
