/** Changes that are made to a copy, and so never reach what it was copied from. */
import {
  ancestor,
  argumentsOf,
  child,
  contains,
  descendants,
  type Edit,
  editOf,
  isNumeric,
  type Node,
  type Piece,
  type Program,
  piece,
  plainType,
  type Routine,
  spelling,
  structural,
  together,
  type Variable,
} from '../../../program/index.js';
import { calleeOf, callsIn, givesValue, pathFrom, usesIn, writeAt } from './effects.js';
import type { Detector, Fact } from './fact.js';

const CONTAINERS = /\b(vector|string|map|set|array|deque|list|stack|queue)\b/;
const LOOPS = /^(enhanced_)?for_|^(while|do)_statement$/;

/** Whether the write stays within the variable itself, and does not go through a pointer or into a shared object. */
function staysInCopy(program: Program, { type }: Variable, use: Node, write: Node): boolean {
  const path = pathFrom(use);
  if (type.includes('&') || /\b(NULL|nullptr|null|None)\b/.test(spelling(write))) return false;
  if (path === use && use.field !== 'object') return true;
  if (!/^c/.test(program.language) || /[*[]/.test(type) || /->|^\*|^\( \*/.test(spelling(path))) return false;
  return !spelling(path).includes('[') || CONTAINERS.test(type);
}

/** The statements that change the copy, and whether anything reads it afterwards. */
function changesTo(program: Program, variable: Variable, scope: Node): { writes: Node[]; isLost: boolean } {
  const uses = usesIn(scope, variable.uses).filter((use) => use !== variable.binding?.name);
  const writeOf = (use: Node): Node | null => {
    const write = writeAt(program, use);
    return write?.parent?.type === 'expression_statement' && staysInCopy(program, variable, use, write) ? write : null;
  };
  const writes = uses.flatMap((use) => writeOf(use) ?? []);
  const reads = uses.filter((use) => !writeOf(use));
  const loops = descendants(scope).filter(({ type }) => LOOPS.test(type));
  const isPassedOn = ({ parent }: Node): boolean => parent?.field === 'arguments' && variable.type.includes('*');
  const isRead = (write: Node): boolean => {
    const from = loops.find((loop) => contains(loop, write))?.start ?? write.end;
    return reads.some((use) => use.start >= from && (!contains(write, use) || isPassedOn(use)));
  };
  return { writes, isLost: writes.length > 0 && !writes.some(isRead) };
}

const inserted = (at: number, text: string): Piece => structural(piece(at, at, text));

/** The parameter in the function's definition and in each of its prototypes. */
function declarationsOf(program: Program, routine: Routine, index: number): Node[] {
  return descendants(program.root)
    .filter((node) => node.type === 'function_declarator' && child(node, 'declarator')?.text === routine.name)
    .flatMap((node) => child(node, 'parameters')?.children[1 + 2 * index] ?? []);
}

function marked(declaration: Node, mark: string): Piece {
  const name = descendants(declaration).findLast(({ type }) => type === 'identifier');
  return inserted(name?.start ?? declaration.end, mark);
}

export function throughPointer(use: Node): Piece[] {
  const [, after] = use.parent?.children[0] === use ? use.parent.children : [];
  if (after?.text === '.') return [piece(after.start, after.end, '->')];
  if (use.parent?.children[0]?.text === '&' && use.parent.type === 'pointer_expression')
    return [piece(use.parent.start, use.start, '')];
  return [piece(use.start, use.end, /^(->|\[|\+\+|--)$/.test(after?.text ?? '') ? `(*${use.text})` : `*${use.text}`)];
}

/** Passes the parameter by reference, or in C by its address. */
function shared(program: Program, routine: Routine, { binding, uses }: Variable): Edit | null {
  const list = binding && ancestor(binding.name, ({ type }) => type === 'parameter_list');
  if (!binding || !list) return null;
  const index = (list.children.findIndex((each) => contains(each, binding.name)) - 1) / 2;
  const declarations = declarationsOf(program, routine, index);
  if (program.language === 'cpp')
    return editOf(
      program,
      declarations.map((each) => marked(each, '&')),
    );
  const given = callsIn(program, program.root).flatMap(
    (call) => (calleeOf(program, call) === routine && argumentsOf(call)[index]) || [],
  );
  const pieces = [
    ...declarations.map((each) => marked(each, '*')),
    ...uses.filter((use) => use !== binding.name && !given.includes(use)).flatMap(throughPointer),
    ...given.filter((each) => !uses.includes(each)).map(({ start }) => inserted(start, '&')),
  ];
  return together([editOf(program, pieces.map(structural))]);
}

function changedParameters(program: Program, routine: Routine): Fact[] {
  const changed = program.variables
    .filter((variable) => variable.routine === routine && variable.binding?.parameter)
    .map((variable) => ({ variable, ...changesTo(program, variable, routine.node) }))
    .filter(
      ({ variable, writes, isLost }) =>
        writes.length > 0 && (isLost || !isNumeric(plainType(variable.type)) || !givesValue(program, routine)),
    );
  const lost = changed.filter(({ isLost }) => isLost);
  const all = together(lost.map(({ variable }) => shared(program, routine, variable)));
  return changed
    .filter(({ isLost }) => isLost || program.language === 'cpp')
    .map(({ variable, writes, isLost }) => ({
      at: writes[0] as Node,
      cause: 'changes-parameter',
      names: { name: variable.name, within: routine.name },
      certain: isLost && !givesValue(program, routine),
      mends: [isLost ? all : null, shared(program, routine, variable)],
    }));
}

export const parameterCopies: Detector = ({ program }) =>
  program.routines.filter(({ name }) => name !== 'main').flatMap((routine) => changedParameters(program, routine));

const asReference = (program: Program, name: Node): Edit[] =>
  program.language === 'cpp' ? [editOf(program, [inserted(name.start, '&')])] : [];

export const itemCopies: Detector = ({ program }) =>
  program.statements.flatMap(({ kind, node }): Fact[] => {
    const name = kind === 'loop' ? (child(node, 'left') ?? child(node, 'declarator') ?? child(node, 'name')) : null;
    const [variable, body] = [name && program.variableAt.get(name), child(node, 'body')];
    if (!name || !variable || !body) return [];
    const { writes, isLost } = changesTo(program, variable, body);
    if (!writes[0] || (!isLost && program.language !== 'cpp')) return [];
    // Stepping the counter of a Python loop by hand is needless, and often harmless.
    const isCounter = /^range \(/.test(spelling(child(node, 'right') ?? node));
    return [
      {
        at: writes[0],
        cause: 'changes-item',
        names: { name: name.text },
        certain: isLost && !isCounter,
        mends: asReference(program, name),
      },
    ];
  });

/** In C and C++, `Point p = points[i]` is a second struct. */
export const localCopies: Detector = ({ program }) =>
  (/^c/.test(program.language) ? program.variables : []).flatMap((variable): Fact[] => {
    const { binding, routine, type, name } = variable;
    const isOfPlace = /^(identifier|subscript_expression|field_expression)$/.test(binding?.value?.type ?? '');
    const block = binding && ancestor(binding.name, (node) => node.type === program.grammar.block);
    if (!binding || !routine || !block || !isOfPlace || /[*[]/.test(type) || isNumeric(plainType(type))) return [];
    const { writes, isLost } = changesTo(program, variable, block);
    if (writes.length === 0) return [];
    return [
      {
        at: binding.name,
        cause: 'changes-copy',
        names: { name },
        certain: isLost,
        mends: asReference(program, binding.name),
      },
    ];
  });
