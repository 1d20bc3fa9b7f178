/** Variables that are read before they have a value. */
import type { Warning } from '../../../../sandboxes/inspection.js';
import {
  ancestor,
  child,
  contains,
  descendants,
  type Edit,
  initialise,
  isNumeric,
  isVisible,
  loopsAround,
  type Node,
  type Program,
  plainType,
  replaceRange,
  spelling,
  statementAt,
  textOf,
  together,
  type Variable,
} from '../../../program/index.js';
import { lineOf } from '../clue.js';
import { isBranch } from '../facts/paths.js';
import { allocateAtDeclaration } from './allocate.js';
import { insertAt, insertBeside, redeclaring } from './edits.js';
import { isStatic } from './lifetime.js';
import { changeOf, indexOf, isSame, nodesAt, operatorOf, oppositeOf, pathFrom, valuesOf } from './nodes.js';
import { isDereference } from './pointers.js';
import { definitionOf, isSizeof, storagesOf } from './storage.js';
import type { Suspect } from './suspect.js';

/** The value that leaves the first step of a sum or a product as it is. */
const NEUTRAL: Partial<Record<string, string>> = { '+': '0', '-': '0', '|': '0', '^': '0', '*': '1' };

export function laterUses({ uses, binding }: Variable): Node[] {
  return uses.filter((use) => use !== binding?.name && !ancestor(use, isSizeof));
}

/** The start that `x += …`, `x++` or `x = x * …` calls for, if this use is such a one. */
export function neutralFor(use: Node): string | undefined {
  const path = pathFrom(use);
  const change = changeOf(path);
  if (operatorOf(change) !== '=') return NEUTRAL[operatorOf(change).charAt(0)];
  const value = child(change, 'right') as Node;
  return descendants(value).some((node) => isSame(node, path)) ? NEUTRAL[operatorOf(value)] : undefined;
}

/** The start for a sum, a product or a flag. Any other variable's first value is for its author to think about. */
function startFor(variable: Variable): string | undefined {
  const changes = laterUses(variable).filter((use) => changeOf(pathFrom(use)));
  const resets = (use: Node): boolean =>
    operatorOf(changeOf(use)) === '=' && child(changeOf(use), 'right')?.text === '0';
  const first = changes.find((use) => !resets(use));
  return (first && neutralFor(first)) ?? oppositeOf(valuesOf(variable)) ?? firstPosition(variable);
}

/** For the position of the best item so far: the first, until a loop that starts there finds a better. */
function firstPosition(variable: Variable): string | undefined {
  const [value, ...others] = valuesOf(variable);
  const loop = value && others.length === 0 && ancestor(value, ({ type }) => type === 'for_statement');
  const isIndex = (use: Node): boolean =>
    isSame(indexOf(ancestor(use, ({ type }) => type === 'subscript_expression') ?? use), use);
  const countsFromZero = loop && spelling(loop).replace('( int ', '( ').startsWith(`for ( ${value.text} = 0 ;`);
  return countsFromZero && variable.uses.some(isIndex) ? '0' : undefined;
}

function started(program: Program, { binding }: Variable, value: string | undefined): Edit | null {
  const declaration = binding && statementAt(program, binding.name);
  return declaration && value ? initialise(program, declaration, binding.name, value) : null;
}

/** A loop that may make no pass sets it, and its `else` gives a value that the loop does not change. That is the start. */
function startedBeforeLoop(program: Program, variable: Variable): Edit | null {
  const setters = valuesOf(variable).flatMap((value) => statementAt(program, value) ?? []);
  const loop = setters[0] && loopsAround(setters[0].parent)[0];
  if (!loop || !setters.every((each) => contains(loop, each))) return null;
  const isSteady = (node: Node): boolean =>
    node.type !== 'call_expression' &&
    !program.variableAt
      .get(node)
      ?.uses.some((use) => contains(loop, use) && (changeOf(pathFrom(use)) || operatorOf(use.parent) === '&'));
  const fallback = valuesOf(variable).find((value) => {
    const body = statementAt(program, value)?.parent;
    return body && body.owner?.bodies[1] === body && descendants(value).every(isSteady);
  });
  // A choice between constants, such as a flag's, says nothing of which is the start.
  if (!fallback || !descendants(fallback).some((node) => program.variableAt.has(node))) return null;
  return insertBeside(program, loop, 'before', `${variable.name} = ${textOf(program, fallback)};`);
}

export function zeroedArray(program: Program, variable: Variable): Edit | null {
  const [{ count = null } = {}] = storagesOf(variable);
  const declarator =
    variable.binding && ancestor(variable.binding.name, ({ parent }) => parent?.type === 'declaration');
  const isFixed = count && /^\d+$/.test(spelling(definitionOf(program, count)));
  return declarator && isFixed ? redeclaring(insertAt(program, declarator.end, ' = {0}')) : null;
}

/** `int x = x + 1;` where an outer `x` was meant. */
function redeclared(program: Program, variable: Variable, line: number): Suspect | null {
  const { binding, name } = variable;
  const declaration = binding && statementAt(program, binding.name);
  const hides = (other: Variable) =>
    other !== variable && other.name === name && isVisible(other, variable.scope.start);
  if (!binding?.value || !declaration || !program.variables.some(hides)) return null;
  const assignment = textOf(program, { start: binding.name.start, end: declaration.end });
  return {
    cause: 'declared-again',
    line,
    names: { name },
    mends: [redeclaring(replaceRange(program, declaration, assignment))],
  };
}

/** Several branches each give it its value, so what is missing is a case, and not a start. */
function isSetByCases(program: Program, variable: Variable): boolean {
  const values = valuesOf(variable);
  const places = values.map((value) => statementAt(program, value)?.parent);
  return values.length > 1 && places.every((body) => body && isBranch(body) && loopsAround(body).length === 0);
}

function suspectOf(program: Program, variable: Variable, line: number, all: Variable[]): Suspect {
  const names = { name: variable.name };
  if (variable.binding?.value) return redeclared(program, variable, line) ?? { cause: 'unset-variable', line, names };
  const follows = ({ parent }: Node): boolean =>
    parent !== null && (isDereference(parent) || /^char /.test(variable.type));
  if (variable.type.includes('*$')) {
    const needsMemory = valuesOf(variable).length === 0 && variable.uses.some(follows);
    return needsMemory
      ? {
          cause: 'never-allocated',
          line,
          names: { pointer: variable.name },
          mends: [allocateAtDeclaration(program, variable)],
        }
      : { cause: 'unset-variable', line, names, guesses: [started(program, variable, 'NULL')] };
  }
  if (variable.type.includes('[')) {
    const edits = [zeroedArray(program, variable)];
    return {
      cause: 'unset-array',
      line,
      names,
      ...(startFor(variable) === '0' ? { mends: edits } : { guesses: edits }),
    };
  }
  const sizes = variable.uses.some((use) => ancestor(use, ({ type }) => type === 'array_declarator'));
  if (sizes) return { cause: 'sized-too-early', line, names, mends: [declaredAfterReading(program, variable)] };
  const mend = started(program, variable, startFor(variable)) ?? startedBeforeLoop(program, variable);
  const others = all.flatMap((other) => (other !== variable && started(program, other, startFor(other))) || []);
  const literals = valuesOf(variable).filter(({ type }) => type === 'char_literal' || type === 'number_literal');
  const guesses = [...new Set([...literals.map(spelling), '0'])].map((value) => started(program, variable, value));
  const mends = mend && others.length > 0 ? [together([mend, ...others]), mend] : [mend];
  const cause = !mend && isSetByCases(program, variable) ? 'no-case-applies' : 'unset-variable';
  return { cause, line, names, mends, guesses };
}

/** Moves `int a[n];` below the statement that gives `n` its value. */
function declaredAfterReading(program: Program, variable: Variable): Edit | null {
  const uses = laterUses(variable);
  const declarator = uses[0] && ancestor(uses[0], ({ parent }) => parent?.type === 'declaration');
  const declaration = declarator?.parent;
  const setter = uses.find((use) => !(declaration && contains(declaration, use)));
  const statement = setter && statementAt(program, setter);
  if (!declarator || !declaration || statement?.kind !== 'simple') return null;
  const index = declaration.children.indexOf(declarator);
  const [before, after] = [declaration.children[index - 1], declaration.children[index + 1]] as [Node, Node];
  const cut =
    before.text === ','
      ? { start: before.start, end: declarator.end }
      : after.text === ','
        ? { start: declarator.start, end: after.end }
        : declaration;
  const moved = `${textOf(program, child(declaration, 'type') as Node)} ${textOf(program, declarator)};`;
  return redeclaring(together([replaceRange(program, cut, ''), insertBeside(program, statement, 'after', moved)]));
}

/** The variables that the compiler names, each at the line of its first warning. */
export function warnedUnset(program: Program, warnings: readonly Warning[]): Suspect[] {
  const lines = new Map<Variable, number>();
  for (const { line, message } of warnings.toSorted((a, b) => a.line - b.line)) {
    const name = /^'\W*(\w+)/.exec(message)?.[1];
    const [use] = nodesAt(program, { line }, (node) => node.text === name && program.variableAt.has(node));
    const variable = use && program.variableAt.get(use);
    if (!variable?.routine || variable.binding?.parameter || lines.has(variable)) continue;
    // The optimiser may warn only where a sum is used at last.
    const [first] = laterUses(variable);
    lines.set(variable, first && neutralFor(first) ? lineOf(program, first) : line);
  }
  return [...lines].map(([variable, line]) => suspectOf(program, variable, line, [...lines.keys()]));
}

/** Sums, counts and flags with no start, which the optimiser often folds away before it can warn of them. */
export function unstarted(program: Program): Suspect[] {
  const found = program.variables.flatMap((variable) => {
    const { binding, routine, type } = variable;
    const [first, ...rest] = laterUses(variable);
    if (!routine || !binding || binding.value || binding.parameter || isStatic(program, variable) || !first) return [];
    if (!isNumeric(plainType(type).replaceAll('[]', '')) || type.includes('*')) return [];
    if (neutralFor(first)) return [{ variable, use: first }];
    const setIn = statementAt(program, first)?.parent;
    const outside = rest.find((use) => setIn && !contains(setIn, use) && !changeOf(use));
    return outside && startFor(variable) && !rest.some(neutralFor) ? [{ variable, use: outside }] : [];
  });
  const all = found.map(({ variable }) => variable);
  return found.map(({ variable, use }) => suspectOf(program, variable, lineOf(program, use), all));
}
