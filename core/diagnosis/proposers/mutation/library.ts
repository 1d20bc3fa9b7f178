import type { Language } from '../../../../sandboxes/sandbox.js';
import {
  calledName,
  contains,
  descendants,
  isExpression,
  isNumeric,
  type Node,
  type Program,
  replaceNode,
  textOf,
  together,
  typeOf,
  withoutBrackets,
} from '../../../program/index.js';
import { referenceFor } from '../../files/context.js';
import { fill } from '../template.js';
import type { Scope } from './scope.js';

const C = 'abs($a) llabs($a) fabs($a) sqrt($a) round($a) floor($a) ceil($a) tolower($a) toupper($a)';
/** Library calls of one value that are easily forgotten. */
const WRAPPERS: Record<Language, string> = {
  c: C,
  cpp: C,
  java: 'Math.abs($a) Math.sqrt($a) Math.round($a) $a.toLowerCase() $a.toUpperCase() $a.trim()',
  python:
    'abs($a) len($a) int($a) float($a) str($a) round($a) sorted($a) list($a) sum($a) $a.strip() $a.lower() $a.upper() $a.split()',
};
/** For a call that the reference makes and the student does not, and for any other. */
const WEIGHT = { lacking: 0.5, other: 0.015 };

/** A whole value: what is assigned, returned, passed, printed or compared. */
function isWholeValue(program: Program, node: Node): boolean {
  const { parent, field, type } = node;
  const { numbers, strings, characters, assignments } = program.grammar;
  if (!parent || !isExpression(program, node) || [...numbers, ...strings, ...characters].includes(type)) return false;
  if (assignments.includes(parent.type) || /declarator$/.test(parent.type))
    return field === 'right' || field === 'value';
  const operator = parent.children[1]?.text ?? '';
  return (
    parent.type === 'return_statement' ||
    parent.field === 'arguments' ||
    /^([<>=!]=|[<>])$/.test(operator) ||
    (operator === '<<' && field === 'right')
  );
}

function suits(program: Program, wrapper: string, node: Node): boolean {
  const type = typeOf(program, node);
  if (!program.grammar.typed) return !isNumeric(type) || /^(abs|int|float|str|round)\(/.test(wrapper);
  if (wrapper.startsWith('$a.')) return type === 'String';
  if (wrapper.startsWith('to')) return type === 'char';
  return isNumeric(type) && type !== 'char' && (!/^(fabs|round|floor|ceil)/.test(wrapper) || /double|float/.test(type));
}

function isLong({ variableAt }: Program, node: Node): boolean {
  return descendants(node).some((each) => variableAt.get(each)?.type.includes('long'));
}

/** The one of C's three that keeps the whole of this value. */
function absoluteFor(program: Program, node: Node): string {
  if (!/^c/.test(program.language)) return program.language === 'java' ? 'Math.abs($a)' : 'abs($a)';
  return /double|float/.test(typeOf(program, node)) ? 'fabs($a)' : isLong(program, node) ? 'llabs($a)' : 'abs($a)';
}

/** A value that should have gone through a library function first. */
export function addLibraryCalls({ program, routine, suggest, context }: Scope): void {
  const wrapped = (wrapper: string, node: Node) =>
    replaceNode(program, node, fill(program, wrapper, new Map([['a', textOf(program, withoutBrackets(node))]])));
  const nodes = descendants(routine.node).filter((node) => contains(routine.body, node));
  const values = nodes.filter((node) => isWholeValue(program, node));
  const isUsed = (code: string, wrapper: string): boolean => code.includes(/\w+\(/.exec(wrapper)?.[0] ?? '');
  for (const wrapper of WRAPPERS[program.language].split(' ')) {
    const isLacking = isUsed(referenceFor(context.problem), wrapper) && !isUsed(program.source, wrapper);
    // Each brings a header, which is not worth it for a blind guess.
    if (!isLacking && program.grammar.typed) continue;
    const fitting = values.filter(
      (node) => suits(program, wrapper, node) && (!wrapper.includes('abs') || wrapper === absoluteFor(program, node)),
    );
    for (const node of fitting)
      suggest.edit((isLacking ? WEIGHT.lacking : WEIGHT.other) / Math.sqrt(fitting.length), () =>
        wrapped(wrapper, node),
      );
  }
  for (const node of nodes.filter(
    (each) => program.grammar.binaries.includes(each.type) && each.children[1]?.text === '-',
  )) {
    const isDistance =
      !program.grammar.numbers.includes(node.children[2]?.type ?? '') &&
      typeOf(program, node.children[0] as Node) !== 'char';
    const whole =
      node.parent?.type === 'parenthesized_expression' && node.parent.field !== 'condition' ? node.parent : node;
    if (isDistance) suggest.edit(0.2, () => wrapped(absoluteFor(program, node), whole));
  }
  const isBareInput = (node: Node): boolean =>
    node.type === 'call' && calledName(node)?.text === 'input' && node.field === 'right';
  const inputs = nodes.filter(isBareInput);
  for (const wrapper of inputs.length > 1 ? ['int($a)', 'float($a)'] : [])
    suggest.edit(0.6, () => together(inputs.map((node) => wrapped(wrapper, node))));
}
