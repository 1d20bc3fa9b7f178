/** Takes statements and expressions apart, alike in every language. */
import type { Program } from './program.js';
import { descendants, type Node, withoutBrackets } from './tree.js';

/** `name = value`, whether it declares the name or not. */
export interface Definition {
  name: Node;
  value: Node;
  declares: boolean;
}

/** The names that a declaration or a plain assignment gives values to. */
export function definitionsOf(program: Program, node: Node): Definition[] {
  const { grammar } = program;
  if (grammar.statements[node.type] === 'declaration') {
    return descendants(node)
      .flatMap((each) => grammar.bindings(each))
      .flatMap(({ name, value }) => (value ? [{ name, value, declares: true }] : []));
  }
  const assignment = node.type === 'expression_statement' ? node.children[0] : node;
  const [name, operator, value] =
    assignment && grammar.assignments.includes(assignment.type) ? assignment.children : [];
  return name && value && operator?.text === '=' && program.variableAt.has(name)
    ? [{ name, value, declares: false }]
    : [];
}

/** The parts of a counting `for` before and after its condition. */
export function forParts(node: Node): { start: Node[]; update: Node[] } {
  const withField = (...fields: string[]): Node[] => node.children.filter(({ field }) => fields.includes(field ?? ''));
  return { start: withField('initializer', 'init'), update: withField('update') };
}

/** A condition and each of the tests that `&&` and `||` join in it. */
export function clausesOf(program: Program, condition: Node): Node[] {
  const node = withoutBrackets(condition);
  const [left, operator, right] = node.children;
  const { and, or } = program.grammar.words;
  if (!left || !right || (operator?.text !== and && operator?.text !== or)) return [node];
  return [node, ...clausesOf(program, left), ...clausesOf(program, right)];
}
