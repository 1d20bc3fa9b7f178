import type { Grammar, StatementKind } from './grammar.js';
import { ancestor, child, type Node, type Range, spelling } from './tree.js';

/** A statement in a form that is the same in every language. */
export interface Statement extends Range {
  kind: StatementKind;
  node: Node;
  parent: Body;
  /** For an `if`: what follows the condition, then the `else` part if it has one. */
  bodies: Body[];
  /** The test of an `if` or a loop, inside the statement's own brackets. */
  condition: Node | null;
}

export interface Body extends Range {
  /**
   * - `block`: in braces, or indented.
   * - `bare`: one statement without braces.
   * - `chain`: the `if` of an `else if` or `elif`.
   * - `list`: statements with nothing around them, as in a `case` or a whole script.
   */
  form: 'block' | 'bare' | 'chain' | 'list';
  statements: Statement[];
  owner: Statement | null;
}

/** A function or method, or the top level of a script, whose name is empty. */
export interface Routine {
  name: string;
  /** The class that it belongs to, or nothing. */
  owner: string;
  node: Node;
  body: Body;
  /** Empty if the language does not say. */
  returnType: string;
}

/** What holds functions in a language where they can also stand among a script's statements. */
const HOLDERS = ['class_definition', 'decorated_definition'];

const CLASS = /^((class|struct)_specifier|(class|enum|record|interface)_declaration|class_definition)$/;

export function classAround(node: Node): Node | null {
  return ancestor(node, ({ type }) => CLASS.test(type));
}

/** C++ may name the class before the function, and spells an operator's name with several tokens. */
function namesOf(grammar: Grammar, node: Node): Pick<Routine, 'name' | 'owner'> {
  const written = grammar.functionName(node);
  const parts = written ? spelling(written).replaceAll(' ', '').split('::') : [];
  return { name: parts.at(-1) ?? '', owner: parts.at(-2) ?? child(classAround(node), 'name')?.text ?? '' };
}

export function readRoutines(grammar: Grammar, root: Node): Routine[] {
  const routines: Routine[] = [];
  const visit = (node: Node): void => {
    const body = grammar.functions.includes(node.type) ? child(node, 'body') : null;
    if (body) {
      const type = child(node, 'type');
      const returnType = grammar.typed && type ? nameOfType(type) : '';
      routines.push({ ...namesOf(grammar, node), node, body: readBody(grammar, body, null), returnType });
    } else if (
      grammar.typed ||
      node === root ||
      [node, node.parent].some((each) => HOLDERS.includes(each?.type ?? ''))
    ) {
      node.children.forEach(visit);
    }
  };
  visit(root);

  const script = grammar.typed
    ? []
    : root.children.filter((node) => ![...grammar.functions, ...HOLDERS].includes(node.type));
  if (script.length > 0) {
    routines.push({
      name: '',
      owner: '',
      node: root,
      body: bodyOf(grammar, 'list', root, script, null),
      returnType: '',
    });
  }
  return routines;
}

function rangeOf({ start, end, first, last }: Range, until: Range = { start, end, first, last }): Range {
  return { start, end: until.end, first, last: until.last };
}

function bodyOf(grammar: Grammar, form: Body['form'], range: Range, nodes: Node[], owner: Statement | null): Body {
  const body: Body = { ...rangeOf(range), form, owner, statements: [] };
  body.statements = nodes.map((node) => readStatement(grammar, node, body));
  return body;
}

function readBody(grammar: Grammar, node: Node, owner: Statement | null): Body {
  if (!isBlock(grammar, node)) return bodyOf(grammar, 'bare', node, [node], owner);
  const inside = grammar.braces ? node.children.slice(1, -1) : node.children.filter(({ type }) => type !== ';');
  return bodyOf(grammar, 'block', node, inside, owner);
}

function isBlock(grammar: Grammar, node: Node): boolean {
  return node.type === grammar.block || node.type === 'constructor_body';
}

function conditionOf(grammar: Grammar, node: Node): Node | null {
  const condition = child(node, 'condition');
  const ownBrackets = grammar.braces && node.type !== 'for_statement';
  if (!ownBrackets) return condition;
  return condition?.children.length === 3 ? (condition.children[1] as Node) : null;
}

function readStatement(grammar: Grammar, node: Node, parent: Body): Statement {
  // A loop with an `else` behaves like no other loop.
  const loopElse = grammar.statements[node.type] === 'loop' && child(node, 'alternative');
  const kind = loopElse ? 'other' : (grammar.statements[node.type] ?? 'other');
  const statement: Statement = { ...rangeOf(node), kind, node, parent, bodies: [], condition: null };
  if (kind === 'if') {
    readBranches(grammar, statement, alternativesOf(node));
  } else if (kind === 'loop') {
    statement.condition = conditionOf(grammar, node);
    const body = child(node, 'body');
    if (body) statement.bodies.push(readBody(grammar, body, statement));
  } else if (kind === 'other') {
    readNestedBodies(grammar, node, statement);
  }
  return statement;
}

function alternativesOf(node: Node): Node[] {
  return node.children.filter(({ field }) => field === 'alternative');
}

function readBranches(grammar: Grammar, statement: Statement, [next, ...rest]: Node[]): void {
  statement.condition = conditionOf(grammar, statement.node);
  const consequence = child(statement.node, 'consequence');
  if (!consequence) return;
  statement.bodies.push(readBody(grammar, consequence, statement));
  if (!next) return;

  if (next.type === 'elif_clause') {
    // Python lists its `elif`s side by side. Nest them, as the other languages do.
    const range = rangeOf(next, statement);
    const chain = bodyOf(grammar, 'chain', range, [], statement);
    const nested: Statement = { ...range, kind: 'if', node: next, parent: chain, bodies: [], condition: null };
    readBranches(grammar, nested, rest);
    chain.statements.push(nested);
    statement.bodies.push(chain);
    return;
  }
  const body = readBody(grammar, next.type === 'else_clause' ? (next.children.at(-1) as Node) : next, statement);
  if (body.form === 'bare' && body.statements[0]?.kind === 'if') body.form = 'chain';
  statement.bodies.push(body);
}

function readNestedBodies(grammar: Grammar, node: Node, owner: Statement): void {
  if (grammar.statementLists.includes(node.type)) {
    const nodes = node.children.slice(node.children.findLastIndex(({ type }) => type === ':') + 1);
    if (nodes[0]) owner.bodies.push(bodyOf(grammar, 'list', rangeOf(nodes[0], node), nodes, owner));
  } else if (isBlock(grammar, node) && !node.children.some(({ type }) => grammar.statementLists.includes(type))) {
    owner.bodies.push(readBody(grammar, node, owner));
  } else {
    for (const each of node.children) readNestedBodies(grammar, each, owner);
  }
}

/** Every statement of a body, however deep, in the order of the text. */
export function statementsIn(body: Body): Statement[] {
  return body.statements.flatMap((statement) => [statement, ...statement.bodies.flatMap(statementsIn)]);
}

export function bodiesIn(body: Body): Body[] {
  return [body, ...statementsIn(body).flatMap((statement) => statement.bodies)];
}

/** Whether control never reaches the end of the body. */
export function leaves(body: Body): boolean {
  const last = body.statements.at(-1);
  if (last?.kind === 'if') return last.bodies.length === 2 && last.bodies.every(leaves);
  return last?.kind === 'return' || last?.kind === 'jump';
}

/** The loops around a body, innermost first. */
export function loopsAround(body: Body): Statement[] {
  const { owner } = body;
  if (!owner) return [];
  return [...(owner.kind === 'loop' ? [owner] : []), ...loopsAround(owner.parent)];
}

/** A function's body, with a C++ constructor's initialiser list. */
export function workOf({ node, body }: Routine): Range {
  return rangeOf(node.children.find(({ type }) => type === 'field_initializer_list') ?? body, body);
}

/** A type of C++'s library is spelt as a variable's is, without `std::`. */
function nameOfType(type: Node): string {
  if (/^(qualified_identifier|template_type)$/.test(type.type)) return spelling(type).replace(/std :: | /g, '');
  return type.text || type.children.map((part) => part.text).join('');
}
