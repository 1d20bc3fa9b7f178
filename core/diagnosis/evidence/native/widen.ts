/** Gives whole numbers a wider type, together with all that their values flow into. */
import {
  ancestor,
  argumentsOf,
  calledName,
  child,
  contains,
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
import { insertAt, redeclaring } from './edits.js';
import { conversionsOf, converted } from './formats.js';
import { indexOf, isCallOf, nodesAt, operatorOf, rootOf, type Spot, targetOf } from './nodes.js';
import type { Suspect } from './suspect.js';

const WIDE = 'long long';

/** Whether the node's value is part of the value of an expression around it, and no mere index or argument. */
function carries(outer: Node, node: Node): boolean {
  if (node === outer) return true;
  const { parent } = node;
  if (!parent || !contains(outer, node)) return false;
  const isIndex = parent.type === 'subscript_argument_list' || indexOf(parent) === node;
  const isArgument = parent.type === 'argument_list' && !isCallOf(parent.parent as Node, 'abs', 'max', 'min');
  return !isIndex && !isArgument && !/^([<>]=?|[=!]=)$/.test(operatorOf(parent)) && carries(outer, parent);
}

/** The declarations of variables, parameters and functions that the node's value is handed to. */
function receivers(program: Program, node: Node): Node[] {
  const whole = ancestor(node, (outer) => !carries(outer, node) || !/expression|argument_list/.test(outer.type));
  const stores = [node, ...descendants(whole ?? node)].filter((each) => /^(right|value)$/.test(each.field ?? ''));
  const targets = stores.flatMap((value) => (carries(value, node) && targetOf(value)) || []);
  const names = targets.flatMap((target) => rootOf(program, target)?.binding?.name ?? []);
  const routine = routineAt(program, node.start);
  if (whole?.type === 'return_statement' && routine && routine.name !== 'main') names.push(routine.node);
  const call = whole?.type === 'argument_list' ? (whole.parent as Node) : null;
  const callee = call && program.routines.find(({ name }) => name === calledName(call)?.text);
  const parameters = program.variables.filter((each) => each.routine === callee && each.binding?.parameter);
  const parameter = call && parameters[argumentsOf(call).findIndex((each) => contains(each, node))]?.binding?.name;
  return [...names, ...(parameter ? [parameter] : [])];
}

function mentionsOf(program: Program, declared: Node): Node[] {
  const name = program.routines.find(({ node }) => node === declared)?.name;
  if (name) return descendants(program.root).filter((node) => isCallOf(node, name));
  return program.variableAt.get(declared)?.uses ?? [];
}

function typeNodeOf(declared: Node): Node | null {
  return (
    child(declared, 'type') ??
    child(
      ancestor(declared, (node) => child(node, 'type') !== null),
      'type',
    )
  );
}

/** Every name in a declaration shares its type, and so widens with it. */
function widened(program: Program, seeds: Node[], values: Node[] = []): Edit | null {
  const isNarrow = (declared: Node): boolean => spelling(typeNodeOf(declared) ?? declared) === 'int';
  const declared = new Set([...seeds, ...values.flatMap((value) => receivers(program, value))].filter(isNarrow));
  for (const each of declared) {
    const sharing = program.variables.flatMap(({ binding }) => binding?.name ?? []);
    for (const name of sharing) if (typeNodeOf(name) === typeNodeOf(each)) declared.add(name);
    const reached = mentionsOf(program, each).flatMap((mention) => receivers(program, mention));
    for (const next of reached.filter(isNarrow)) declared.add(next);
  }
  const wide = [...values, ...[...declared].flatMap((each) => mentionsOf(program, each))];
  const isWide = (value: Node): boolean => wide.some((node) => carries(value, node));
  const nodes = descendants(program.root);
  const formats = nodes.flatMap(conversionsOf).filter(({ value }) => isWide(value));
  const absolutes = program.language === 'c' ? nodes.filter((node) => isCallOf(node, 'abs') && isWide(node)) : [];
  const types = new Set([...declared].map(typeNodeOf));
  return together([
    ...[...types].map((type) => redeclaring(replaceRange(program, type as Node, WIDE))),
    ...formats.filter(({ letters }) => /^[di]$/.test(textOf(program, letters))).map((each) => converted(each, 'lld')),
    ...absolutes.map((call) => replaceRange(program, calledName(call) as Node, 'llabs')),
    ...values.map(({ start }) => insertAt(program, start, `(${WIDE})`)),
  ]);
}

function declarationsIn(program: Program, whole: Node): Node[] {
  const names = descendants(whole).filter((node) => carries(whole, node));
  return names.flatMap((node) => program.variableAt.get(node)?.binding?.name ?? []);
}

export function overflow(program: Program, spot: Spot): Suspect {
  const isArithmetic = (node: Node) => node.children.length === 3 && /^[-+*]=?$/.test(operatorOf(node));
  const [sum] = nodesAt(program, spot, isArithmetic);
  const suspect = { cause: 'overflow', line: spot.line };
  if (!sum) return suspect;
  const operands = declarationsIn(program, sum);
  const isUpdate = sum.type === 'assignment_expression';
  const results = isUpdate ? operands.slice(0, 1) : receivers(program, sum);
  const cast = isUpdate ? null : widened(program, [], [child(sum, 'left') as Node]);
  return { ...suspect, guesses: [widened(program, results), cast, widened(program, operands)] };
}

/** For tests with numbers beyond an `int`, which reading cuts short with no fault to show for it. */
export function narrowInput(program: Program): Suspect[] {
  const nodes = descendants(program.root);
  const scanned = nodes.flatMap(conversionsOf).flatMap(({ reads, value }) => (reads ? value : []));
  const streamed = nodes.flatMap((node) => (operatorOf(node) === '>>' && child(node, 'right')) || []);
  const read = [...scanned, ...streamed].flatMap((value) => rootOf(program, value)?.binding?.name ?? []);
  const narrow = read.filter((name) => spelling(typeNodeOf(name) ?? name) === 'int');
  const [first] = narrow;
  if (!first) return [];
  const groups = narrow.length > 1 ? [narrow.slice(1), narrow] : [narrow];
  const guesses = groups.map((group) => widened(program, group));
  return [{ cause: 'too-narrow', line: lineOf(program, first), doubtful: true, guesses }];
}
