/** Which expressions a probe can look at without changing what the program does. */
import {
  ancestor,
  calledName,
  contains,
  descendants,
  isExpression,
  type Node,
  type Program,
} from '../../program/index.js';

/** Calls that only look at their subject, so that working one out twice does no harm. */
const HARMLESS_CALLS = ['size', 'length', 'strlen'];
/** What lies in these is a constant, a type, a pattern or a name, or is never worked out. */
const UNEVALUATED =
  /^(sizeof_expression|preproc_\w+|array_declarator|template_argument_list|switch_label|case_pattern|enumerator|global_statement|nonlocal_statement|delete_statement|pattern_list|tuple_pattern|as_pattern_target|lambda_parameters|parameters|formal_parameters|type|decorator)$/;
export const MEMBERS = ['field_expression', 'field_access', 'attribute'];

export function isLiteral({ grammar }: Program, node: Node): boolean {
  const [sign, operand] = node.children;
  if (sign?.text === '-' && operand) return grammar.numbers.includes(operand.type);
  if (grammar.strings.includes(node.type)) return !/^r?f/i.test(node.text);
  return (
    [...grammar.numbers, ...grammar.characters].includes(node.type) || /^(true|false|none|null\w*)$/.test(node.type)
  );
}

export function isPure({ grammar }: Program, node: Node): boolean {
  return descendants(node).every((each) => {
    if (grammar.calls.includes(each.type)) return HARMLESS_CALLS.includes(calledName(each)?.text ?? '');
    return !grammar.assignments.includes(each.type) && !/^(update|new|lambda)_expression$/.test(each.type);
  });
}

/** Whether the program stores into it, takes its address or reaches into it, and does not just use its value. */
function isTarget(program: Program, node: Node): boolean {
  const { parent, field } = node;
  if (!parent) return false;
  if (parent.type === 'parenthesized_expression') return isTarget(program, parent);
  if (parent.type === 'update_expression' || (parent.type === 'pointer_expression' && parent.children[0]?.text === '&'))
    return true;
  if (field === 'left') {
    return (
      program.grammar.assignments.includes(parent.type) ||
      parent.type === 'for_statement' ||
      parent.type === 'for_in_clause'
    );
  }
  if (parent.children[1]?.text === '>>' && program.grammar.streams) return field === 'right';
  const isBase = parent.children[0] === node && [...MEMBERS, ...program.grammar.subscripts].includes(parent.type);
  return isBase && isNative(program);
}

export function isNative({ language }: Program): boolean {
  return language === 'c' || language === 'cpp';
}

/** Whether the expression is worked out for its value, while a function or a script runs. */
export function isRead(program: Program, node: Node): boolean {
  if (!isExpression(program, node) || /^(function|name|declarator|field)$/.test(node.field ?? '')) return false;
  if (program.variableAt.get(node)?.binding?.name === node || isTarget(program, node)) return false;
  const isConstant = (outer: Node) =>
    UNEVALUATED.test(outer.type) ||
    (outer.field === 'value' && outer.parent?.type === 'case_statement') ||
    (outer.type === 'declaration' && /^(static|constexpr|const)$/.test(outer.children[0]?.children[0]?.text ?? ''));
  return !isConstant(node) && !ancestor(node, isConstant);
}

/** Whether a probe can be put around the expression. Literals need none. */
export function isWatchable(program: Program, node: Node): boolean {
  if (!isRead(program, node) || isLiteral(program, node) || node.type === 'lambda') return false;
  // These brackets are the statement's own, and a call that stands alone may have no value.
  if (/^(expression|if|while|do|switch)_(statement|expression)$/.test(node.parent?.type ?? '')) {
    if (program.grammar.braces) return false;
  }
  if (node.parent?.type === 'for_statement' && /^(init|update)/.test(node.field ?? '')) return false;
  if (node.type === 'qualified_identifier' || program.grammar.streams?.test(program.source.slice(node.start, node.end)))
    return false;
  // It may name a class or a package.
  const first = program.tokens[node.first] as Node;
  if (node.type === 'field_access' && first.text !== 'this' && !program.variableAt.has(first)) return false;
  if (node.type === 'identifier' && !program.variableAt.has(node) && !isNative(program)) return false;
  if (isNative(program) && isPlace(program, node) && !isPure(program, node)) return false;
  return program.statements.some((statement) => contains(statement, node));
}

/** In C and C++, whether it reads memory that may not be there: `a[i]`, `p->next`, `*p`. */
export function isPlace(program: Program, node: Node): boolean {
  return accessOf(program, node) !== null || node.type === 'field_expression';
}

/** The array or pointer that an expression reads through, and the index if it has one. */
export function accessOf({ grammar }: Program, node: Node): { base: Node; index: Node | null } | null {
  const [first, second, third] = node.children;
  if (!first || !second) return null;
  if (grammar.subscripts.includes(node.type)) return { base: first, index: third ?? second.children[1] ?? null };
  if (node.type === 'field_expression' && second.text === '->') return { base: first, index: null };
  return node.type === 'pointer_expression' && first.text === '*' ? { base: second, index: null } : null;
}
