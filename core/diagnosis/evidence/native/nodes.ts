/** Finds the parts of a C or C++ tree that a warning or a fault is about. */
import {
  ancestor,
  calledName,
  child,
  contains,
  descendants,
  type Node,
  type Program,
  type Routine,
  routineAt,
  spelling,
  type Variable,
  withoutBrackets,
} from '../../../program/index.js';

export interface Spot {
  line: number;
  column?: number | null;
}

function spanOfLine({ source }: Program, line: number): { start: number; end: number } {
  const lines = source.split('\n');
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  return { start, end: start + (lines[line - 1]?.length ?? 0) };
}

/** The nodes on a line that meet the test. With a column, only the innermost that holds it, if one does. */
export function nodesAt(program: Program, { line, column }: Spot, test: (node: Node) => boolean): Node[] {
  const { start, end } = spanOfLine(program, line);
  const found = descendants(program.root).filter((node) => node.start < end && node.end > start && test(node));
  const held = column && found.findLast((node) => contains(node, { start: start + column - 1, end: start + column }));
  return held ? [held] : found;
}

export function routineOn(program: Program, line: number): Routine | undefined {
  const [token] = nodesAt(program, { line }, ({ text }) => text !== '');
  return token && routineAt(program, token.start);
}

export function ofType(...types: string[]): (node: Node) => boolean {
  return ({ type }) => types.includes(type);
}

export function operatorOf(node: Node | null | undefined): string {
  return child(node, 'operator')?.text ?? '';
}

export function isCallOf(node: Node, ...names: string[]): boolean {
  return node.type === 'call_expression' && names.includes(calledName(node)?.text ?? '');
}

export function isSame(a: Node | null | undefined, b: Node | null | undefined): boolean {
  return Boolean(a && b) && spelling(withoutBrackets(a as Node)) === spelling(withoutBrackets(b as Node));
}

export function isNull(node: Node | null): boolean {
  return node !== null && /^(NULL|nullptr|0)$/.test(spelling(withoutBrackets(node)));
}

/** What `a[i]`, `a->x`, `a.x` or `*a` is a part of. */
export function baseOf(access: Node): Node | null {
  const isAccess = ofType('subscript_expression', 'field_expression', 'pointer_expression')(access);
  const base = isAccess ? child(access, 'argument') : null;
  return base && withoutBrackets(base);
}

/** The variable at the start of a path such as `a[i].next->x`. */
export function rootOf(program: Program, node: Node): Variable | undefined {
  const base = baseOf(node);
  return base ? rootOf(program, base) : program.variableAt.get(withoutBrackets(node));
}

/** The longest path that begins with the node. */
export function pathFrom(node: Node): Node {
  const outer = ancestor(node, ({ type }) => type !== 'parenthesized_expression');
  return outer && operatorOf(outer) !== '&' && baseOf(outer) === node ? pathFrom(outer) : node;
}

export function indexOf(subscript: Node): Node | null {
  const index = child(subscript, 'index') ?? child(subscript, 'indices')?.children[1];
  return index ? withoutBrackets(index) : null;
}

/** The assignment, `++` or `--` that changes what the node names. */
export function changeOf(node: Node): Node | null {
  const outer = ancestor(node, ({ type }) => type !== 'parenthesized_expression');
  const target = outer?.type === 'update_expression' ? child(outer, 'argument') : child(outer, 'left');
  return target && outer?.type !== 'binary_expression' && contains(target, node) ? outer : null;
}

/** The values that a variable is declared with or given by `=`. */
export function valuesOf({ binding, uses }: Variable): Node[] {
  const assigned = uses.map(changeOf).flatMap((change) => (operatorOf(change) === '=' && child(change, 'right')) || []);
  return [...(binding?.value ? [binding.value] : []), ...assigned];
}

/** What a value is stored in, by a declaration or an assignment, with any casts between. */
export function targetOf(value: Node): Node | null {
  const outer = ancestor(value, (node) => !ofType('cast_expression', 'parenthesized_expression')(node));
  if (outer?.type === 'assignment_expression') return child(outer, 'left');
  return outer?.type === 'init_declarator' ? (descendants(outer).find(ofType('identifier')) ?? null) : null;
}

/** The other truth value, if all of these are one and the same. */
export function oppositeOf(values: readonly Node[]): string | undefined {
  const [value, ...others] = new Set(values.map(spelling));
  const opposites: Partial<Record<string, string>> = { 0: '1', 1: '0', true: 'false', false: 'true' };
  return value && others.length === 0 && Object.hasOwn(opposites, value) ? opposites[value] : undefined;
}
