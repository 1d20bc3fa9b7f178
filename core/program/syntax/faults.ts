/** Finds, with no compiler, some of what a compiler refuses in a program that parses. Compare two programs' counts. */
import type { Program } from './program.js';
import { bodiesIn, leaves } from './statements.js';
import { child, descendants, type Node } from './tree.js';
import { isNumeric, typeOf } from './types.js';
import { isVisible } from './variables.js';

/** Statements that cannot be reached, and methods that can end without their result. Only Java refuses these. */
export function countFlowErrors({ routines }: Program): number {
  const open = routines.filter(({ returnType, body }) => !/^(void)?$/.test(returnType) && !leaves(body));
  const cut = routines
    .flatMap(({ body }) => bodiesIn(body))
    .filter((body) => body.statements.some((_, i) => leaves({ ...body, statements: body.statements.slice(0, i) })));
  return open.length + cut.length;
}

/** Names that mean no variable where they stand, and keywords that the parser has taken for names. */
function countStrayNames({ grammar, variableAt }: Program, nodes: readonly Node[], names: ReadonlySet<string>): number {
  const isUnbound = (node: Node) => grammar.isReference(node) && names.has(node.text) && !variableAt.get(node)?.binding;
  const isKeyword = (text: string) => /^(else|if|for|while|return|true|false|int|new|break)$/.test(text);
  return nodes.filter(
    (node) =>
      /identifier$/.test(node.type) &&
      (isKeyword(node.text) ||
        (node.type === 'identifier' ? isUnbound(node) : names.has(node.text) && node.type === 'type_identifier')),
  ).length;
}

function countRedeclared({ variables }: Program): number {
  return variables.filter((one) =>
    variables.some(
      (other) => other !== one && other.routine && other.name === one.name && isVisible(other, one.scope.start),
    ),
  ).length;
}

const kindOfType = (type: string): string =>
  isNumeric(type) ? 'number' : /^(boolean|String)$|\[\]$/.test(type) ? type : '';

/** Whether one of Java's expressions or statements has a part of the wrong type, or does nothing. */
function isIllTyped(program: Program, node: Node): boolean {
  const kind = (part: Node | null | undefined): string => (part ? kindOfType(typeOf(program, part)) : '');
  const differ = (a: string, b: string): boolean => a !== '' && b !== '' && a !== b;
  const [first, second, third] = node.children;
  const [left, right, sign] = [kind(first), kind(third), second?.text ?? ''];
  switch (node.type) {
    case 'binary_expression':
      if (/^(&&|\|\|)$/.test(sign)) return differ(left, 'boolean') || differ(right, 'boolean');
      if (/^([=!]=|[&|^])$/.test(sign)) return differ(left, right);
      return (
        (sign !== '+' || (left !== 'String' && right !== 'String')) &&
        (differ(left, 'number') || differ(right, 'number'))
      );
    case 'unary_expression':
      return differ(kind(second), first?.text === '!' ? 'boolean' : 'number');
    case 'assignment_expression':
      return (sign === '=' || left !== 'String') && differ(left, right);
    case 'variable_declarator':
      return differ(left, right);
    case 'array_access':
      return differ(right, 'number') || (left !== '' && !left.endsWith('[]'));
    case 'method_invocation':
    case 'field_access':
      return (
        sign === '.' &&
        (/^(number|boolean)$/.test(left) ||
          (third?.text === 'length' && left === 'String' && node.type === 'field_access') ||
          (left.endsWith('[]') && third?.text === 'length' && node.type === 'method_invocation'))
      );
    case 'return_statement': {
      const routine = program.routines.find((each) => each.node.first <= node.first && node.last <= each.node.last);
      return differ(kind(second), kindOfType(routine?.returnType ?? ''));
    }
    case 'expression_statement':
      return !/^(assignment|update|object_creation|switch)_expression|method_invocation/.test(first?.type ?? '');
    default:
      return differ(kind(child(node, 'condition')), 'boolean') && !node.type.startsWith('switch');
  }
}

/** `names` are those of variables that the program should declare if it uses them. */
export function countFaults(program: Program, names: ReadonlySet<string>): number {
  const nodes = descendants(program.root);
  const stray = countStrayNames(program, nodes, names);
  if (program.language !== 'java') return stray;
  return (
    stray +
    countFlowErrors(program) +
    countRedeclared(program) +
    nodes.filter((node) => isIllTyped(program, node)).length
  );
}
