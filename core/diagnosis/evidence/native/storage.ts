/** Where a program sets memory aside, and how much. */
import {
  argumentsOf,
  child,
  descendants,
  type Edit,
  joined,
  type Node,
  type Program,
  replaceRange,
  spelling,
  textOf,
  type Variable,
  withoutBrackets,
} from '../../../program/index.js';
import { redeclaring } from './edits.js';
import { isCallOf, nodesAt, ofType, operatorOf, rootOf, targetOf, valuesOf } from './nodes.js';

export interface Storage {
  /** A call of `malloc` or `calloc`, a `new`, or the declarator of an array or a vector. */
  node: Node;
  /** What it is known by. */
  target: Node | null;
  /** The number of items. Null for room for just one. */
  count: Node | null;
}

/** Room for a word or a line, where the statement gives no limit. */
export const ROOMY = 100;

export const isSizeof = ofType('sizeof_expression');

export function isAllocation(node: Node): boolean {
  return isCallOf(node, 'malloc', 'calloc') || node.type === 'new_expression';
}

function countOf(allocation: Node): Node | null {
  if (allocation.type === 'new_expression') return child(child(allocation, 'declarator'), 'length');
  const [first] = argumentsOf(allocation);
  const bytes = first && withoutBrackets(first);
  if (!bytes || isSizeof(bytes)) return null;
  const factors = operatorOf(bytes) === '*' ? [child(bytes, 'left'), child(bytes, 'right')] : [];
  const counts = factors.filter((factor) => factor && !isSizeof(withoutBrackets(factor)));
  return counts.length === 1 ? (counts[0] ?? null) : bytes;
}

export function allocated(node: Node): Storage {
  return { node, target: targetOf(node), count: countOf(node) };
}

/** `depth` counts the subscripts before the one in question. */
export function storagesOf(variable: Variable, depth = 0): Storage[] {
  const target = variable.binding?.name;
  let node = target?.parent;
  for (let outer = 0; outer < depth; outer++) node = node?.parent;
  if (!target || !node || variable.binding?.parameter) return [];
  if (node.type === 'array_declarator') {
    const count = child(node, 'size');
    return count ? [{ node, target, count }] : [];
  }
  const sized = /vector/.test(variable.type) && child(node, 'value');
  if (sized && sized.type === 'argument_list') return [{ node, target, count: sized.children[1] ?? null }];
  const values = depth === 0 ? valuesOf(variable) : [];
  return values.flatMap((value) => descendants(value).filter(isAllocation)).map(allocated);
}

export function storagesOn(program: Program, line: number): Storage[] {
  const allocations = nodesAt(program, { line }, isAllocation).map(allocated);
  if (allocations.length > 0) return allocations;
  const names = nodesAt(program, { line }, (node) => program.variableAt.get(node)?.binding?.name === node);
  return names.flatMap((name) => storagesOf(program.variableAt.get(name) as Variable));
}

/** The type that a pointer variable points to, or that an array holds. */
export function itemType({ type }: Variable): string | null {
  const [, item] = /^([^[(]*?) ?(?:\*\$|\$\[[^\]]*\])$/.exec(type) ?? [];
  return item ?? null;
}

/** The operand of `sizeof` for one item of what the pointer points to. */
export function itemOf(program: Program, pointer: Node): string {
  const variable = program.variableAt.get(pointer);
  return (variable && itemType(variable)) ?? `*${textOf(program, pointer)}`;
}

/** An expression that allocates items, one by default. */
export function allocation(program: Program, item: string, count?: string): string {
  if (program.language === 'cpp') return count ? `new ${item}[${count}]` : `new ${item}`;
  return `malloc(${count ? joined(program, count, '*', `sizeof(${item})`) : `sizeof(${item})`})`;
}

/** A constant's own definition, where the count is the name of one. */
export function definitionOf(program: Program, count: Node): Node {
  const variable = rootOf(program, count);
  const value = variable?.type.startsWith('const') && variable.binding?.value;
  return value && /^\d+$/.test(spelling(value)) ? value : count;
}

export function resized(program: Program, { node, count }: Storage, wanted: string): Edit | null {
  if (count) {
    const isFactor = operatorOf(count.parent) === '*' && /[-+]/.test(wanted);
    const edit = replaceRange(program, count, isFactor ? `(${wanted})` : wanted);
    return isAllocation(node) ? edit : redeclaring(edit);
  }
  if (node.type === 'new_expression') return replaceRange(program, node, `${textOf(program, node)}[${wanted}]`);
  const [bytes] = argumentsOf(node);
  return bytes ? replaceRange(program, bytes, joined(program, wanted, '*', textOf(program, bytes))) : null;
}

/** The one member by which a struct points to another of its kind. */
export function linkOf({ root }: Program): string | undefined {
  const links = descendants(root).flatMap((node) => {
    const tag = node.type === 'field_declaration_list' ? child(node.parent, 'name')?.text : undefined;
    const members = tag ? node.children.map(spelling) : [];
    return members.flatMap((text) => new RegExp(`^(?:struct )?${tag} \\* (\\w+) ;$`).exec(text)?.[1] ?? []);
  });
  return links.length === 1 ? links[0] : undefined;
}
