/** Code that no one writes on purpose: it is constant, does nothing, or never runs. */
import {
  argumentsOf,
  calledName,
  clausesOf,
  descendants,
  forParts,
  leaves,
  type Node,
  type Program,
  type Statement,
  spelling,
  withoutBrackets,
} from '../../program/index.js';

const COMPARISON = /^([<>]=?|[=!]=)$/;
const LOGICAL = /^(&&|\|\||and|or)$/;

export const bare = (node: Node): string => spelling(withoutBrackets(node));

export function isLiteral({ grammar }: Program, bracketed: Node): boolean {
  const { type } = withoutBrackets(bracketed);
  const { numbers, strings, characters } = grammar;
  return [numbers, strings, characters, ['true', 'false']].some((types) => types.includes(type));
}

export function operationOf({ grammar }: Program, node: Node): [left: Node, operator: string, right: Node] | null {
  const [left, operator, right] = node.children;
  const isOperation = grammar.binaries.includes(node.type) || grammar.assignments.includes(node.type);
  return isOperation && left && operator && right && node.children.length === 3 ? [left, operator.text, right] : null;
}

/** The operand that is all there is to `k - 0`, `1 * k` or `p && p`. */
export function soleOperand(program: Program, node: Node): Node | null {
  const [left, operator, right] = operationOf(program, node) ?? [];
  if (!left || !operator || !right) return null;
  const neutral = { '+': '0', '-': '0', '*': '1', '&&': 'true', and: 'True', '||': 'false', or: 'False' }[operator];
  if (bare(right) === neutral || (LOGICAL.test(operator) && bare(left) === bare(right))) return left;
  return bare(left) === neutral && operator !== '-' ? right : null;
}

/** Each call of a function that reads may give something else. */
export const hasCall = ({ grammar }: Program, node: Node): boolean =>
  descendants(node).some(({ type }) => grammar.calls.includes(type));

function isConstantOperation(program: Program, node: Node): boolean {
  const [left, operator, right] = operationOf(program, node) ?? [];
  if (!left || !operator || !right) return false;
  const sides = [bare(left), bare(right)];
  if (LOGICAL.test(operator)) return isLiteral(program, left) || isLiteral(program, right);
  if (COMPARISON.test(operator) && isLiteral(program, left) && isLiteral(program, right)) return true;
  if (sides[0] === sides[1] && !hasCall(program, left)) return COMPARISON.test(operator) || /^[-/%=]$/.test(operator);
  return ['* 0', '% 1', '+= 0', '-= 0', '*= 1', '/= 1'].includes(`${operator} ${sides[1]}`);
}

/** The same for a test and its opposite. */
function unsigned(program: Program, clause: Node): string {
  const node = withoutBrackets(negatedIn(clause) ?? clause);
  const [left, operator = '', right] = operationOf(program, node) ?? [];
  const opposite = { '>=': '<', '<=': '>', '!=': '==' }[operator] ?? operator;
  return left && right ? `${bare(left)} ${opposite} ${bare(right)}` : bare(node);
}

/** `a || b || a`, `a || !a` and `a < b || a >= b`. */
function repeatsClause(program: Program, node: Node): boolean {
  const operator = operationOf(program, node)?.[1] ?? '';
  if (!LOGICAL.test(operator)) return false;
  const flat = (each: Node): Node[] => {
    const [left, joiner, right] = operationOf(program, withoutBrackets(each)) ?? [];
    return left && right && joiner === operator ? [...flat(left), ...flat(right)] : [withoutBrackets(each)];
  };
  const clauses = flat(node).map((each) => unsigned(program, each));
  return new Set(clauses).size < clauses.length;
}

export function negatedIn({ children }: Node): Node | null {
  return children.length === 2 && /^(!|not)$/.test(children[0]?.text ?? '') ? (children[1] as Node) : null;
}

/** A prompt in the format of a `scanf` matches no input, so the call does nothing. */
function readsProse({ grammar }: Program, node: Node): boolean {
  if (!grammar.typed || !grammar.calls.includes(node.type)) return false;
  const isProse = ({ text }: Node): boolean => /^"[^%]*\p{L}{3}/u.test(text);
  return grammar.readers.includes(calledName(node)?.text ?? '') && argumentsOf(node).slice(0, 1).some(isProse);
}

/** `!x < 0` compares a truth value, and reads as if it compared `x`. */
function ordersNegation(program: Program, node: Node): boolean {
  const [left, operator = ''] = operationOf(program, node) ?? [];
  return !!left && /^[<>]=?$/.test(operator) && negatedIn(left) !== null;
}

/** No pointer is less than `NULL`, and `c > '\n'` leaves out whatever happens to have a lower code. */
function ordersMarker(program: Program, node: Node): boolean {
  const [, operator = '', right] = operationOf(program, node) ?? [];
  return !!right && /^[<>]=?$/.test(operator) && /^(NULL|nullptr|EOF|'\\[nt]')$/.test(bare(right));
}

/** A counter that starts at 0 and goes down, or goes up only while it is above its bound. */
function countsWrongWay({ kind, node, condition }: Statement): boolean {
  const { start, update } = forParts(node);
  const counter = kind === 'loop' ? /(\w+) = 0( ;)?$/.exec(start.map(spelling).join())?.[1] : undefined;
  if (!counter || !condition) return false;
  const moves = (sign: string): boolean => update.some((each) => spelling(each) === `${counter} ${sign}`);
  return moves('--') || (moves('++') && spelling(condition).startsWith(`${counter} > `));
}

function isDead(program: Program, statement: Statement): boolean {
  const { parent, kind, condition, bodies } = statement;
  const earlier = parent.statements.slice(0, parent.statements.indexOf(statement));
  if (kind !== 'other' && leaves({ ...parent, statements: earlier })) return true;
  if (kind === 'simple' && spelling(statement.node) === ';') return true;
  if (!condition) return false;
  if (countsWrongWay(statement)) return true;
  if (kind === 'if' && bodies.some(({ statements }) => statements.length === 0)) return true;
  // `while (1)` is how a loop with its exit in the middle is written.
  if (isLiteral(program, condition)) return kind === 'if' || /^(0|false)$/i.test(bare(condition));
  return clausesOf(program, condition).length === 1 && earlierCases(statement).includes(bare(condition));
}

/** The tests that have all failed when an `else if` is reached. */
function earlierCases({ parent: { form, owner } }: Statement): string[] {
  return form === 'chain' && owner?.condition ? [bare(owner.condition), ...earlierCases(owner)] : [];
}

export function countSenseless(program: Program): number {
  const nodes = descendants(program.root).filter(
    (node) =>
      soleOperand(program, node) ||
      isConstantOperation(program, node) ||
      repeatsClause(program, node) ||
      ordersNegation(program, node) ||
      ordersMarker(program, node) ||
      readsProse(program, node),
  );
  return nodes.length + program.statements.filter((statement) => isDead(program, statement)).length;
}

/** A script that is run has one name, so a test of it against any other is settled in advance. */
export function hasCrookedGuard(program: Program, isNew: (node: Node) => boolean): boolean {
  const tests = program.statements.flatMap(({ condition }) => condition ?? []);
  return tests.some(
    (test) =>
      spelling(test).includes('__name__') &&
      isNew(test) &&
      !/^(__name__ == .__main__.|.__main__. == __name__)$/.test(bare(test)),
  );
}
