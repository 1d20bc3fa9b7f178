import { append } from '../../../sandboxes/collections.js';
import type { Span } from '../../../sandboxes/sandbox.js';
import type { Binding, Grammar } from './grammar.js';
import type { Routine } from './statements.js';
import { ancestor, contains, descendants, type Node } from './tree.js';

export interface Variable {
  name: string;
  /** As in `Binding.type`. */
  type: string;
  /** Null for a global. */
  routine: Routine | null;
  /** Where the name can be used. */
  scope: Span;
  /** Null for a name that is used but never given a value. */
  binding: Binding | null;
  /** Every token that names it, the declaration included. */
  uses: Node[];
}

export interface Names {
  variables: Variable[];
  variableAt: Map<Node, Variable>;
}

const SCOPES = ['for_statement', 'enhanced_for_statement', 'for_range_loop', 'catch_clause', 'lambda_expression'];

function scopeOf(grammar: Grammar, binding: Binding, routine: Routine | null, root: Node): Span {
  const whole = routine?.node ?? root;
  if (!grammar.typed || !routine) return { start: whole.start, end: whole.end };
  const owner = ancestor(binding.name, ({ type }) => type === grammar.block || SCOPES.includes(type)) ?? whole;
  return { start: binding.name.start, end: Math.min(owner.end, whole.end) };
}

/** Finds each variable, and which one every identifier means. */
export function resolveNames(grammar: Grammar, root: Node, routines: Routine[]): Names {
  const byName = new Map<string, Variable[]>();
  const variableAt = new Map<Node, Variable>();
  const nodes = descendants(root);
  const functions = routines.filter(({ name }) => name !== '');
  const functionNames = new Set(functions.map(({ name }) => name));
  const routineAt = (node: Node): Routine | null => functions.find((each) => contains(each.node, node)) ?? null;
  const add = (variable: Variable): Variable => {
    append(byName, variable.name, variable);
    return variable;
  };

  for (const binding of nodes.flatMap((node) => grammar.bindings(node))) {
    const routine = routineAt(binding.name);
    const name = binding.name.text;
    if (binding.parameter && !routine && grammar.typed) continue;
    if (!grammar.typed && byName.get(name)?.some((known) => known.routine === routine)) continue;
    add({ name, type: binding.type, routine, scope: scopeOf(grammar, binding, routine, root), binding, uses: [] });
  }

  for (const node of nodes) {
    if (node.type !== 'identifier' || !grammar.isReference(node)) continue;
    let variable = innermost(byName.get(node.text) ?? [], node);
    const unknown = !variable && !functionNames.has(node.text) && !grammar.builtins.includes(node.text);
    // Where a misspelt or forgotten name still compiles, it is a variable like any other.
    if (unknown && !grammar.typed && node.field !== 'function') {
      const routine = routineAt(node);
      variable = add({ name: node.text, type: '', routine, scope: routine?.node ?? root, binding: null, uses: [] });
    }
    if (variable) {
      variable.uses.push(node);
      variableAt.set(node, variable);
    }
  }
  const variables = [...byName.values()].flat().filter(({ uses }) => uses.length > 0);
  return { variables: variables.sort((a, b) => (a.uses[0] as Node).start - (b.uses[0] as Node).start), variableAt };
}

function innermost(candidates: Variable[], at: Span): Variable | undefined {
  let best: Variable | undefined;
  for (const variable of candidates) {
    if (!contains(variable.scope, at)) continue;
    if (!best || variable.scope.end - variable.scope.start < best.scope.end - best.scope.start) best = variable;
  }
  return best;
}

export function isVisible(variable: Variable, position: number): boolean {
  return variable.scope.start < position && position <= variable.scope.end;
}

/** A type without its name or array size: `char[]` for `char $[80]` and for `char *$`. */
export function plainType(type: string): string {
  return type
    .replace(/\b(const|final|static|unsigned|signed)\b|std ?:: ?|&/g, '')
    .replace(/\bu?int(8|16|32|64)_t\b/, 'int')
    .replace(/\[[^\]]*\]|\*/g, '[]')
    .replace(/[$ ]/g, '')
    .replace(/^$/, type.includes('signed') ? 'int' : '');
}
