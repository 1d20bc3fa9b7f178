/** Follows a value back, by name, to the statements that set it. */
import {
  argumentsOf,
  calledName,
  child,
  descendants,
  type Node,
  type Program,
  type Statement,
  type Variable,
  withoutBrackets,
} from '../../../program/index.js';
import { routinesNamedIn } from './calls.js';

/** A variable, or the name of a member of any record. Records are passed about too freely to follow each one. */
type Store = Variable | string;

const MEMBERS = ['field_expression', 'field_access'];
/** Methods of the standard containers that change them. */
const CHANGERS = /^(append|extend|insert|remove|pop|sort|reverse|clear|add|put|set|push|push_back|erase|update)$/;

/** What `a[i].x`, `*p` or `xs[0]` is kept in. */
function storeOf(program: Program, bracketed: Node): Store | undefined {
  const node = withoutBrackets(bracketed);
  if (MEMBERS.includes(node.type)) return node.children.at(-1)?.text;
  if (program.grammar.subscripts.includes(node.type)) return storeOf(program, node.children[0] as Node);
  if (node.type === 'pointer_expression') return storeOf(program, node.children[1] as Node);
  return program.variableAt.get(node);
}

function storesIn(program: Program, node: Node): Store[] {
  const store = storeOf(program, node);
  return store ? [store] : node.children.flatMap((each) => storesIn(program, each));
}

/** The places that a node gives a value to. */
function targetsOf({ grammar }: Program, node: Node): (Node | null | undefined)[] {
  const [first, second, third] = node.children;
  if (grammar.assignments.includes(node.type)) return first?.type === 'pattern_list' ? first.children : [first];
  if (node.type === 'update_expression') return node.children;
  if (second?.text === '>>' && grammar.streams) return [third];
  if (!grammar.calls.includes(node.type)) return grammar.bindings(node).map(({ name, value }) => value && name);
  const receiver = child(node, 'object') ?? child(node, 'function')?.children[0];
  const addressed = argumentsOf(node).filter(({ children }) => children[0]?.text === '&');
  return [CHANGERS.test(calledName(node)?.text ?? '') ? receiver : null, ...addressed];
}

/** The nodes of a statement, without those of the statements in it. */
function ownNodes({ node, bodies }: Statement): Node[] {
  return descendants(node).filter(({ start }) => !bodies.some((body) => body.start <= start && start < body.end));
}

/** The statements that set what an expression reads, or return what it calls for, in the order of the text. */
export function originsOf(program: Program, value: Node): Statement[] {
  const stores = storesIn(program, value);
  const called = routinesNamedIn(program, value);
  const sets = (node: Node): boolean =>
    targetsOf(program, node).some((target) => target && stores.includes(storeOf(program, target) as Store));
  const returns = ({ kind, start }: Statement): boolean =>
    kind === 'return' && called.some(({ body }) => body.start <= start && start < body.end);
  return program.statements.filter((statement) => returns(statement) || ownNodes(statement).some(sets));
}
