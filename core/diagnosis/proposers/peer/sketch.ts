import {
  type Body,
  child,
  type Definition,
  definitionsOf,
  descendants,
  forParts,
  leaves,
  type Node,
  type Program,
  type Statement,
  type StatementKind,
} from '../../../program/index.js';

/** A peer's statement, free to be reshaped into the form that the student would have used. */
export interface Sketch {
  kind: StatementKind;
  /** The statement, or the part of a `for` header that stands as one. */
  node: Node;
  condition: Node | null;
  definition: Definition | null;
  bodies: Sketch[][];
  /** Set when `node` is a `for` loop that is written as a `while`. */
  asWhile: boolean;
  origin: Statement | null;
}

export interface Form {
  /** After a branch that returns: keep the peer's way, drop the `else`, or put what follows into an `else`. */
  branches: 'kept' | 'flat' | 'nested';
  whileLoops: boolean;
}

function plain(program: Program, node: Node, kind: StatementKind, origin: Statement | null): Sketch[] {
  const sketch: Sketch = { kind, node, condition: null, definition: null, bodies: [], asWhile: false, origin };
  const definitions = definitionsOf(program, node);
  if (definitions.length === 0) return program.grammar.statements[node.type] === 'declaration' ? [] : [sketch];
  return definitions.map((definition) => ({ ...sketch, kind: 'simple', definition }));
}

export function sketchBody(program: Program, body: Body, form: Form): Sketch[] {
  const sketches: Sketch[] = [];
  let into = sketches;
  for (const statement of body.statements) {
    const [then, otherwise] = statement.bodies;
    const parts = sketchStatement(program, statement, form);
    into.push(...parts);
    const branch = statement.kind === 'if' && then && leaves(then) ? parts[0] : undefined;
    if (branch && otherwise && form.branches === 'flat') into.push(...(branch.bodies.pop() ?? []));
    if (branch && !otherwise && form.branches === 'nested' && statement !== body.statements.at(-1)) {
      into = [];
      branch.bodies.push(into);
    }
  }
  return sketches;
}

function sketchStatement(program: Program, statement: Statement, form: Form): Sketch[] {
  const { kind, node, condition } = statement;
  if (statement.bodies.length === 0) return plain(program, node, kind, statement);
  const bodies = statement.bodies.map((body) => sketchBody(program, body, form));
  const sketch: Sketch = { kind, node, condition, definition: null, bodies, asWhile: false, origin: statement };
  const continues = (): boolean => descendants(node).some(({ type }) => type === 'continue_statement');
  if (!form.whileLoops || node.type !== 'for_statement' || !child(node, 'condition') || continues()) return [sketch];

  const { start, update } = forParts(node);
  const asStatements = (parts: Node[]): Sketch[] => parts.flatMap((part) => plain(program, part, 'simple', null));
  return [...asStatements(start), { ...sketch, asWhile: true, bodies: [[...bodies.flat(), ...asStatements(update)]] }];
}

export function sketchesIn(sketches: Sketch[]): Sketch[] {
  return sketches.flatMap((sketch) => [sketch, ...sketch.bodies.flatMap(sketchesIn)]);
}
