import { typeOfMember } from './members.js';
import type { Program } from './program.js';
import { child, type Node, spelling, withoutBrackets } from './tree.js';
import { plainType, type Variable } from './variables.js';

const TRUTH_OPERATORS = ['<', '<=', '>', '>=', '==', '!=', '&&', '||', '!', 'and', 'or', 'not', 'in', 'not in', 'is'];
const WHOLE = ['int', 'char', 'long', 'short', 'longlong', 'longint', 'size_t', 'bool'];
const REAL = ['double', 'float'];

export function isExpression({ grammar, variableAt }: Program, node: Node): boolean {
  if (node.type === 'identifier') return variableAt.has(node) || /^[A-Z_]+$/.test(node.text);
  // Python's keyword has the same type as the expression that it starts.
  if (node.text === 'lambda') return false;
  const { calls, binaries, subscripts, expressions, numbers, strings, characters } = grammar;
  return [calls, binaries, subscripts, expressions, numbers, strings, characters].some((types) =>
    types.includes(node.type),
  );
}

/** The name of the function or method that a call node calls. */
export function calledName(call: Node): Node | null {
  const callee = child(call, 'name') ?? child(call, 'function');
  return callee?.children.at(-1) ?? callee;
}

export function argumentsOf(call: Node): Node[] {
  const list = child(call, 'arguments');
  return list?.children.slice(1, -1).filter(({ type }) => type !== ',') ?? [];
}

const variableTypes = new WeakMap<Variable, string>();

export function typeOfVariable(program: Program, variable: Variable): string {
  let type = variableTypes.get(variable);
  if (type === undefined) {
    type = plainType(variable.type);
    // A C `int` that is read with getchar() is a character in all but name.
    const readsInput = ({ parent }: Node): boolean =>
      parent?.children[1]?.text === '=' && typeOfCall(program, parent.children[2] as Node) === 'char';
    if (type === 'int' && program.grammar.looseNumbers && variable.uses.some(readsInput)) type = 'char';
    variableTypes.set(variable, type);
  }
  return type;
}

function typeOfCall({ grammar, routines }: Program, node: Node): string {
  const name = grammar.calls.includes(node.type) ? calledName(node)?.text : undefined;
  if (name === undefined) return '';
  const own = routines.find((routine) => routine.name === name);
  return own?.returnType ?? (Object.hasOwn(grammar.resultTypes, name) ? (grammar.resultTypes[name] as string) : '');
}

/** A good guess at an expression's type, enough to rule out most edits that could not compile. Empty if unknown. */
export function typeOf(program: Program, bracketed: Node): string {
  const { grammar } = program;
  const node = withoutBrackets(bracketed);
  const [first, second, third] = node.children;
  const variable = program.variableAt.get(node);
  if (variable) return typeOfVariable(program, variable);
  if (grammar.numbers.includes(node.type)) return node.text.includes('.') ? 'double' : 'int';
  if (grammar.characters.includes(node.type) || node.text === 'EOF') return 'char';
  if (grammar.strings.includes(node.type)) return grammar.typed && grammar.looseNumbers ? 'char[]' : 'String';
  if (node.type === 'true' || node.type === 'false') return 'boolean';
  if (grammar.calls.includes(node.type)) return typeOfCall(program, node);
  if (!first || !second) return '';
  if (grammar.subscripts.includes(node.type)) return elementOf(program, typeOf(program, first));
  if (grammar.assignments.includes(node.type)) return typeOf(program, first);
  if (node.type === 'field_expression') return typeOfMember(program, third?.text ?? '');
  if (node.type === 'field_access') return third?.text === 'length' ? 'int' : typeOfField(program, third?.text);
  if (node.type === 'object_creation_expression') return spelling(second).replaceAll(' ', '').replace(/.*<>$/, '');
  if (grammar.binaries.includes(node.type) && third) return typeOfOperation(program, first, second.text, third);
  if (TRUTH_OPERATORS.includes(first.text)) return 'boolean';
  if (first.text === '-') return typeOf(program, second);
  return node.type === 'update_expression' ? 'int' : '';
}

function typeOfField(program: Program, name: string | undefined): string {
  const field = program.variables.find((each) => each.name === name && !each.routine);
  return field ? typeOfVariable(program, field) : '';
}

function elementOf({ grammar }: Program, type: string): string {
  return grammar.itemType?.(type) ?? /^(.*)\[\]$/.exec(type)?.[1] ?? '';
}

function typeOfOperation(program: Program, left: Node, operator: string, right: Node): string {
  if (TRUTH_OPERATORS.includes(operator)) return 'boolean';
  if (/^(<<|>>)$/.test(operator) && program.grammar.streams?.test(spelling(left))) return 'stream';
  const types = [typeOf(program, left), typeOf(program, right)];
  if (types.includes('String')) return 'String';
  if (types.some((type) => REAL.includes(type))) return 'double';
  return types.some((type) => WHOLE.includes(type)) ? 'int' : '';
}

export function isNumeric(type: string): boolean {
  return WHOLE.includes(type) || REAL.includes(type);
}

/** Whether a value of one type could stand where the other does. */
export function interchangeable({ grammar }: Program, a: string, b: string): boolean {
  if (a === b || a === '' || b === '') return true;
  return grammar.looseNumbers && ((WHOLE.includes(a) && WHOLE.includes(b)) || (REAL.includes(a) && REAL.includes(b)));
}

/** A harmless value of the type. */
export function zeroOf({ grammar }: Program, type: string): string {
  if (type === 'boolean' || type === 'bool') return grammar.words.false;
  if (type.toLowerCase() === 'string') return '""';
  return isNumeric(type) || grammar.looseNumbers ? '0' : 'null';
}
