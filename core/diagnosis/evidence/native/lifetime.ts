/** Addresses that outlive the local variable that they point to. */
import type { Warning } from '../../../../sandboxes/inspection.js';
import {
  child,
  type Edit,
  editOf,
  type Node,
  type Program,
  replaceRange,
  spelling,
  statementAt,
  structural,
  textOf,
  together,
  type Variable,
} from '../../../program/index.js';
import { lineOf } from '../clue.js';
import { throughPointer } from '../facts/copies.js';
import { redeclaring, withHeader } from './edits.js';
import { nodesAt, ofType, operatorOf, rootOf, valuesOf } from './nodes.js';
import { allocation, itemType, storagesOf } from './storage.js';
import type { Suspect } from './suspect.js';

export function isStatic(program: Program, { binding }: Variable): boolean {
  return binding !== null && statementAt(program, binding.name)?.node.children[0]?.type === 'storage_class_specifier';
}

function arrayOnTheHeap(program: Program, variable: Variable): Edit | null {
  const [storage] = storagesOf(variable);
  const item = itemType(variable);
  if (!storage?.count || !item) return null;
  const [count, value] = [textOf(program, storage.count), variable.binding?.value];
  if (value && !/^(\{ (0 )?\}|"")$/.test(spelling(value))) return null;
  const isC = program.language === 'c';
  const zeroed = isC ? `calloc(${count}, sizeof(${item}))` : `${allocation(program, item, count)}()`;
  const span = { start: storage.node.start, end: (value ?? storage.node).end };
  const text = `*${variable.name} = ${value ? zeroed : allocation(program, item, count)}`;
  const edit = redeclaring(replaceRange(program, span, text));
  return isC ? withHeader(program, 'stdlib', edit) : edit;
}

function oneOnTheHeap(program: Program, { binding, uses, type, name }: Variable): Edit | null {
  if (!binding || binding.value || !type.endsWith(' $')) return null;
  const declared = replaceRange(program, binding.name, `*${name} = ${allocation(program, type.slice(0, -2))}`);
  const pieces = uses.filter((use) => use !== binding.name).flatMap(throughPointer);
  const edit = redeclaring(together([declared, editOf(program, pieces.map(structural))]));
  return program.language === 'c' ? withHeader(program, 'stdlib', edit) : edit;
}

export function onTheHeap(program: Program, variable: Variable): Edit | null {
  return variable.type.includes('[') ? arrayOnTheHeap(program, variable) : oneOnTheHeap(program, variable);
}

function returned(program: Program, variable: Variable, line: number): Suspect {
  return { cause: 'local-address', line, names: { name: variable.name }, mends: [onTheHeap(program, variable)] };
}

export function localAddress(program: Program, { line }: Warning): Suspect[] {
  const value = nodesAt(program, { line }, ofType('return_statement'))[0]?.children[1];
  const variable = value && rootOf(program, value);
  return variable ? [returned(program, variable, line)] : [];
}

/** The local array that the value names, or the local variable whose address it takes. */
function localBehind(program: Program, value: Node): Variable | undefined {
  const isAddress = operatorOf(value) === '&';
  const variable = isAddress ? rootOf(program, child(value, 'argument') as Node) : program.variableAt.get(value);
  if (!variable?.routine || variable.binding?.parameter || isStatic(program, variable)) return undefined;
  return !/[*&]/.test(variable.type) && (isAddress || variable.type.includes('[')) ? variable : undefined;
}

/** `p = a; return p;`, of which only the optimiser warns, and which the sanitizers do not see. */
export function localsByPointer(program: Program): Suspect[] {
  return program.statements.flatMap(({ kind, node }) => {
    const pointer = kind === 'return' ? program.variableAt.get(node.children[1] as Node) : undefined;
    const [value, ...others] = pointer?.type.endsWith('*$') && !pointer.binding?.parameter ? valuesOf(pointer) : [];
    const local = value && others.length === 0 ? localBehind(program, value) : undefined;
    return local ? returned(program, local, lineOf(program, node)) : [];
  });
}
