/** Java refuses to compile a read of a local or a final field that may be unset. These tests err towards no. */
import { ancestor, child, contains, descendants, type Node, spelling, type Variable } from '../../program/index.js';

/** Whether the statement gives the variable a value however it runs. */
function assigns(node: Node | null | undefined, names: readonly string[]): boolean {
  if (!node) return false;
  if (node.type === 'assignment_expression')
    return names.includes(spelling(node.children[0] as Node)) || assigns(node.children[2], names);
  if (node.type === 'if_statement')
    return ['consequence', 'alternative'].every((part) => assigns(child(node, part), names));
  if (node.type === 'for_statement') return node.children.some((each) => each.field === 'init' && assigns(each, names));
  if (descendants(node).some(({ type }) => type === 'break_statement')) return false;
  return /^(block|expression_statement)$/.test(node.type) && node.children.some((each) => assigns(each, names));
}

/** By a statement between `from` and `position`, on the way to the node `at`. */
function isAssignedBefore(names: readonly string[], at: Node, from: number, position: number): boolean {
  for (let inner: Node | null = at; inner?.parent; inner = inner.parent) {
    const inOrder = /^(block|constructor_body|switch_block_statement_group)$/.test(inner.parent.type);
    const earlier = inner.parent.children.filter(
      ({ start, end, field }) => (inOrder || field === 'init') && start >= from && end <= position,
    );
    if (earlier.some((each) => assigns(each, names))) return true;
  }
  return false;
}

function isFieldAssigned({ name, binding }: Variable, at: Node, position: number): boolean {
  const modifiers = binding?.name.parent?.parent?.children.find(({ type }) => type === 'modifiers');
  const isBlankFinal = !binding?.value && !!modifiers && /\bfinal\b/.test(spelling(modifiers));
  if (!isBlankFinal || !ancestor(at, ({ type }) => type === 'constructor_declaration')) return true;
  return isAssignedBefore([name, `this . ${name}`], at, 0, position);
}

export function isAssigned(variable: Variable, at: Node, position: number): boolean {
  const { name, binding, routine, uses } = variable;
  if (!routine) return isFieldAssigned(variable, at, position);
  const declarator = binding?.name.parent;
  if (declarator?.type !== 'variable_declarator') return true;
  if (binding?.value) return contains(declarator.parent?.parent ?? declarator, at);
  const own = uses.filter((use) => contains(at, use));
  const isPlainUse = (use: Node) =>
    use.field !== 'name' && (use.field !== 'left' || use.parent?.children[1]?.text !== '=');
  if (own.length > 0 && own.every(isPlainUse) && !child(at, 'body') && at.type !== 'switch_expression') return true;
  return isAssignedBefore([name], at, declarator.end, position);
}
