/** What a piece of code reads, changes and prints. Where the text cannot tell, the answer is the one that raises no alarm. */
import {
  ancestor,
  argumentsOf,
  calledName,
  child,
  contains,
  definitionsOf,
  descendants,
  isNumeric,
  type Node,
  type Program,
  type Routine,
  type Statement,
  spelling,
  statementsIn,
  typeOf,
  withoutBrackets,
} from '../../../program/index.js';

export const wordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** Library calls that give a changed copy of a value, and leave the value as it was. */
export const TRANSFORMS = wordSet(`upper lower strip lstrip rstrip replace title capitalize swapcase split sorted
  reversed int float str list tuple abs round toUpperCase toLowerCase trim substring replaceAll replaceFirst concat
  toupper tolower fabs sqrt pow floor ceil substr`);
const QUERIES = wordSet(`len range min max sum ord chr count index startswith endswith isdigit isalpha isspace length
  size empty isEmpty charAt equals contains indexOf startsWith endsWith strlen strcmp`);
const MUTATORS = wordSet(`append extend insert remove pop sort reverse clear add push push_back pop_back push_front
  pop_front emplace_back erase resize`);
const READERS = /^(input|readline|scanf|getchar|fgets|gets|getline|cin|next(Int|Line|Double|Long|Float)?|readLine)$/;
const WRITERS = /^(print(ln|f)?|f?puts|f?putc(har)?|fprintf|f?write(lines)?|cout|stdout|out)$/;
const PATHS = /^(attribute|subscript(_expression)?|field_(expression|access)|array_access)$/;

export function callsIn({ grammar }: Program, node: Node): Node[] {
  return descendants(node).filter(({ type }) => grammar.calls.includes(type));
}

export const nameOfCall = (call: Node): string => calledName(call)?.text ?? '';

/** What stands before the dot of a method call. */
export function receiverOf(call: Node): Node | null {
  const callee = child(call, 'function');
  return callee && PATHS.test(callee.type) ? (callee.children[0] ?? null) : child(call, 'object');
}

/** The student's own function that a call names. */
export function calleeOf({ routines, grammar }: Program, call: Node): Routine | undefined {
  const receiver = receiverOf(call);
  if (receiver && !/^(self|this)$/.test(receiver.text)) return undefined;
  // Only a declared language lets a method be called by its bare name.
  const isReached = ({ owner }: Routine): boolean => grammar.typed || (owner !== '') === (receiver !== null);
  return routines.find((routine) => routine.name !== '' && routine.name === nameOfCall(call) && isReached(routine));
}

export function isPureCall(program: Program, call: Node): boolean {
  return !calleeOf(program, call) && (TRANSFORMS.has(nameOfCall(call)) || QUERIES.has(nameOfCall(call)));
}

/** Whether working the expression out twice gives the same value, and does nothing else. */
export function isPure(program: Program, node: Node): boolean {
  const acts = ({ type, text }: Node): boolean => /assignment|update_|named_expr/.test(type) || READERS.test(text);
  return !descendants(node).some(acts) && callsIn(program, node).every((call) => isPureCall(program, call));
}

export const readsInput = (node: Node): boolean =>
  descendants(node).some(({ text, field, parent }) => {
    const isCalled =
      field === 'function' || /call|invocation/.test((field === 'name' ? parent : parent?.parent)?.type ?? '');
    return text === 'cin' || (isCalled && READERS.test(text));
  });

export const printsOutput = (node: Node): boolean => descendants(node).some(({ text }) => WRITERS.test(text));

/** The whole of `a[i].b`, from its `a`. */
export function pathFrom(node: Node): Node {
  const { parent } = node;
  if (!parent) return node;
  const extended = PATHS.test(parent.type) && parent.children[0] === node;
  const wrapped =
    parent.type === 'parenthesized_expression' ||
    (parent.type === 'pointer_expression' && parent.children[0]?.text === '*');
  return extended || wrapped ? pathFrom(parent) : node;
}

function methodCallOn(path: Node): Node | null {
  return path.field === 'function' || (path.field === 'object' && path.parent?.type === 'method_invocation')
    ? path.parent
    : null;
}

/** The assignment, step or method call by which this mention of a variable changes it, or a part of it. */
export function writeAt(program: Program, use: Node): Node | null {
  const path = pathFrom(use);
  const target = path.parent?.type === 'pattern_list' ? path.parent : path;
  const { parent } = target;
  if (!parent) return null;
  if (program.grammar.assignments.includes(parent.type)) return target.field === 'left' ? parent : null;
  if (parent.type === 'update_expression' || parent.type === 'delete_statement') return parent;
  const call = methodCallOn(path);
  return call && MUTATORS.has(nameOfCall(call)) ? call : null;
}

/** Whether this mention of a variable could change it in any way. */
export function mayChange(program: Program, use: Node): boolean {
  const path = pathFrom(use);
  const { parent } = path;
  if (!parent || writeAt(program, use) || parent.children[0]?.text === '&') return true;
  if (parent.children[1]?.text === '>>' && path.field === 'right') return true;
  if (
    /pattern|^for_(statement|in)|named_expr|global/.test(parent.type) &&
    path.field !== 'right' &&
    path.field !== 'condition'
  )
    return true;
  const call = methodCallOn(path) ?? (parent.field === 'arguments' ? parent.parent : null);
  if (!call || isPureCall(program, call) || /^print/.test(nameOfCall(call))) return false;
  if (parent.field === 'arguments' && receiverOf(call) && MUTATORS.has(nameOfCall(call))) return false;
  return program.language === 'cpp' || !isNumeric(typeOf(program, path));
}

/** The expression that makes up a statement. */
export function expressionOf({ node }: Statement): Node | null {
  const [first] = node.children;
  return node.type === 'expression_statement' && first && first.type !== ';' ? withoutBrackets(first) : null;
}

/** The two sides of a statement that is one plain assignment, or declares one variable with a value. */
export function assignmentOf(program: Program, statement: Statement): { target: Node; value: Node } | undefined {
  const expression = expressionOf(statement);
  const [target, operator, value] = expression?.children ?? [];
  if (target && value && operator?.text === '=') return { target, value: withoutBrackets(value) };
  const [only, ...others] = statement.kind === 'declaration' ? definitionsOf(program, statement.node) : [];
  return only && others.length === 0 ? { target: only.name, value: only.value } : undefined;
}

export function returnedBy({ kind, node }: Statement): Node | null {
  const value = kind === 'return' ? node.children[1] : undefined;
  return value && value.type !== ';' ? value : null;
}

/** Without those of functions defined inside it. */
export function ownStatements({ grammar }: Program, routine: Routine): Statement[] {
  const holder = ({ node }: Statement) => ancestor(node, ({ type }) => grammar.functions.includes(type));
  return statementsIn(routine.body).filter((each) => (holder(each) ?? routine.node) === routine.node);
}

export function givesValue(program: Program, routine: Routine): boolean {
  const yields = descendants(routine.node).some(({ type }) => type === 'yield');
  return yields || ownStatements(program, routine).some((each) => (returnedBy(each)?.type ?? 'none') !== 'none');
}

/** Whether calling the function does nothing but work out a value. */
export function onlyComputes(program: Program, routine: Routine): boolean {
  const staysInside = (use: Node): boolean => {
    const variable = program.variableAt.get(use);
    const isLocal = variable?.routine === routine && !variable.type.includes('&') && pathFrom(use) === use;
    return use.type !== 'identifier' || !writeAt(program, use) || isLocal;
  };
  const tokens = program.tokens.slice(routine.body.first, routine.body.last);
  return (
    !printsOutput(routine.node) &&
    !tokens.some(({ text }) => /^(global|nonlocal|raise|throw|assert|this|cin|delete)$/.test(text)) &&
    tokens.every(staysInside) &&
    callsIn(program, routine.node).every((call) => isPureCall(program, call) || calleeOf(program, call) === routine)
  );
}

export function nextAfter(statement: Statement): Statement | undefined {
  const { statements } = statement.parent;
  return statements[statements.indexOf(statement) + 1];
}

/** The variable that a call such as `s.upper()` or `sorted(xs)` works on. */
export function operandOf(program: Program, call: Node): Node | undefined {
  const isPlace = (node: Node | null): node is Node =>
    node !== null && (program.variableAt.get(node)?.binding != null || PATHS.test(node.type));
  const receiver = receiverOf(call);
  if (receiver && program.grammar.calls.includes(receiver.type)) return operandOf(program, receiver);
  return [receiver, argumentsOf(call)[0] ?? null].find(isPlace);
}

export const isAlike = (a: Node, b: Node): boolean => spelling(withoutBrackets(a)) === spelling(withoutBrackets(b));

export const usesIn = (range: Pick<Node, 'start' | 'end'>, uses: readonly Node[]): Node[] =>
  uses.filter((use) => contains(range, use));
