/** The parts of an expression that a reader would work out to follow it. */
import { argumentsOf, calledName, child, type Node, type Program, withoutBrackets } from '../../program/index.js';
import { accessOf, isLiteral, isNative, isRead, MEMBERS } from './expressions.js';

const TESTS = /^(<|<=|>|>=|==|!=|in|not in|is|is not)$/;
const LOGIC = /^(&&|\|\||and|or)$/;
/** Methods that take a place in a string or a list. */
export const INDEXERS = /^(charAt|substring|substr|at|get|pop)$/;

export function operatorOf({ grammar }: Program, node: Node | null | undefined): string {
  return (node && grammar.binaries.includes(node.type) && node.children[1]?.text) || '';
}

/** What a subscript or a method works on. */
export function subjectOf({ grammar }: Program, node: Node): Node | null {
  if (grammar.subscripts.includes(node.type)) return node.children[0] ?? null;
  if (!grammar.calls.includes(node.type)) return null;
  return child(node, 'object') ?? child(node, 'function')?.children[0] ?? null;
}

/** Variables, items and calls, and the arithmetic whose result is compared, divided or used as a range. */
export function operandsOf(program: Program, whole: Node, isCompared = false): Node[] {
  const { grammar } = program;
  const node = withoutBrackets(whole);
  const within = (nodes: Node[], compared = false) => nodes.flatMap((each) => operandsOf(program, each, compared));
  const itself = isRead(program, node) && !isLiteral(program, node) ? [node] : [];
  if (/lambda|comprehension|generator/.test(node.type) || node.children[0]?.text === '&') return [];
  if (node.text === 'EOF') return [];
  // In `(c = getchar()) != EOF` it is `c` that is compared.
  if (grammar.assignments.includes(node.type) && isCompared) return node.children.slice(0, 1);
  const [first] = node.children;
  if (first && /^[-+*/%]+=$/.test(node.children[1]?.text ?? '') && ['identifier', ...MEMBERS].includes(first.type))
    return [first, ...within(node.children.slice(2))];
  // The pointer is shown only if it is NULL, freed or unset.
  const pointer = isNative(program) && !grammar.subscripts.includes(node.type) ? accessOf(program, node)?.base : null;
  if (node.type === 'identifier' || MEMBERS.includes(node.type) || pointer)
    return [...(pointer ? [pointer] : []), ...itself];
  if (grammar.subscripts.includes(node.type)) {
    const [base, ...index] = node.children;
    const inner =
      base && grammar.subscripts.includes(base.type) ? operandsOf(program, base).filter((each) => each !== base) : [];
    return [...inner, ...within(index), ...itself];
  }
  if (grammar.calls.includes(node.type)) {
    const name = calledName(node)?.text ?? '';
    if (/^(len|strlen)$/.test(name)) return itself;
    const isShown =
      node.parent?.type !== 'expression_statement' && !/^(range|scanf)$/.test(name) && !grammar.printers.includes(name);
    const subject = subjectOf(program, node);
    const chained = subject && subject.children.length > 0 ? operandsOf(program, subject) : [];
    return [
      ...chained,
      ...within(argumentsOf(node), name === 'range' || INDEXERS.test(name)),
      ...(isShown ? itself : []),
    ];
  }
  const operator = operatorOf(program, node);
  if (TESTS.test(operator)) return within(node.children, true);
  const isTelling = operator !== '' && !LOGIC.test(operator) && (isCompared || /^(\/|\/\/|%)$/.test(operator));
  return [...within(node.children), ...(isTelling ? itself : [])];
}
