/** The statements that lead up to an assertion, and what can be told of them without knowing their types. */

import { declarationsOf, mayAssign } from '../../../../sandboxes/java/declarations.js';
import type { Settings } from '../../../../sandboxes/sandbox.js';
import { tokenize } from '../../../../sandboxes/schema/shape.js';
import { child, type Node } from '../../../program/index.js';
import { codeOf, freeNames, nameOf, namesIn, parseStatements } from './syntax.js';

export interface Variable {
  type: string;
  name: string;
  /** Empty if it has none yet. */
  value: string;
}

export interface Step {
  code: string;
  declares?: Variable;
}

export interface Scope {
  steps: Step[];
  /** The declarations of the fields that helper methods use, and that therefore stay fields. */
  fields: Step[];
  /** The test class's own methods, types and shared fields, by name. */
  members: ReadonlyMap<string, Node[]>;
  /** Whether the JDK has a class of this name. */
  isLibrary(type: string): boolean;
  /** Whether the program is known to have a class of this name that is no enum. */
  isClass(type: string): boolean;
}

const JDK_CLASSES = new Set(
  `String StringBuilder Object Integer Long Short Byte Double Float Boolean Character Math System List ArrayList
  LinkedList Set HashSet TreeSet LinkedHashSet EnumSet Map HashMap TreeMap LinkedHashMap ArrayDeque Arrays Collections
  Optional OptionalInt OptionalDouble Stream IntStream Collectors BigInteger BigDecimal LocalDate LocalDateTime LocalTime
  Duration PrintStream ByteArrayOutputStream ByteArrayInputStream`.split(/\s+/),
);
/** Methods that, by their names, change nothing. */
const QUERY = /^((get|is|has)[A-Z]\w*|size|length|toString|contains\w*|equals|hashCode|compareTo|peek|indexOf)$/;

export function classesOf(imports: readonly string[], settings: Settings): Pick<Scope, 'isLibrary' | 'isClass'> {
  const files = settings.files?.filter(({ name }) => name.endsWith('.java')) ?? [];
  const isEnum = (name: string) => files.some(({ text }) => new RegExp(`\\benum\\s+${name}\\b`).test(text));
  const own = files.flatMap(({ text }) => declarationsOf(text).types.map(({ name }) => name));
  own.push(settings.name?.replace(/^.*\/|\.java$/g, '') ?? '');
  const isImported = (type: string) =>
    imports.some((line) => /^import java\./.test(line) && line.endsWith(`.${type};`));
  return {
    isLibrary: (type) => isImported(type) || (JDK_CLASSES.has(type) && !own.includes(type)),
    isClass: (type) => own.includes(type) && !isEnum(type),
  };
}

export function declaration(variable: Variable): Step {
  const { type, name, value } = variable;
  return { code: `${type} ${name}${value && ` = ${value}`};`, declares: variable };
}

/** A declaration, of fields too, gives a step for each variable. */
export function stepsOf(statement: Node): Step[] {
  const declarators = statement.children.filter(({ type }) => type === 'variable_declarator');
  if (declarators.length === 0) return [{ code: codeOf(statement) }];
  return declarators.map((each) => {
    const type = codeOf(child(statement, 'type')) + codeOf(child(each, 'dimensions'));
    return declaration({ type, name: nameOf(each), value: codeOf(child(each, 'value')) });
  });
}

export const variableNamed = ({ fields, steps }: Scope, name: string): Variable | undefined =>
  [...fields, ...steps].findLast(({ declares }) => declares?.name === name)?.declares;

export function isQuery(code: string): boolean {
  const tokens = tokenize(code).map(({ text }) => text);
  const isCalled = (at: number) => tokens[at + 1] === '(' && /^\w/.test(tokens[at] ?? '');
  return !/\+\+|--/.test(code) && tokens.every((name, at) => !isCalled(at) || QUERY.test(name));
}

function runsProgram(code: string, scope: Scope): boolean {
  const tokens = tokenize(code).map(({ text }) => text);
  return tokens.some((type, at) => {
    if (!/^[A-Z]/.test(type) || scope.isLibrary(type) || variableNamed(scope, type)) return false;
    const [before, next, , last] = [tokens[at - 1], ...tokens.slice(at + 1, at + 4)];
    if (before === 'new') return next !== '[';
    return next === '::' || (next === '.' && (last === '(' || (scope.isClass(type) && last !== '.')));
  });
}

/** Whether a value is made of literals, the JDK's classes and enums alone, so that it reads alike for every program. */
export function isPlain(code: string, scope: Scope, seen = new Set<string>()): boolean {
  if (runsProgram(code, scope)) return false;
  return freeNames(code).every(({ name, after }) => {
    if (seen.has(name)) return true;
    seen.add(name);
    const members = scope.members.get(name)?.map(codeOf) ?? [];
    // A statement may fill a variable, or give it to the program to fill.
    const isValue = /^((?!var$)[a-z]+|String|Integer|Long|Double|Character|Boolean)$/.test(
      variableNamed(scope, name)?.type ?? '',
    );
    const changes = (code: string) => namesIn(code).has(name) && (!isValue || mayAssign(code, name));
    const isMaker = (step: Step) => (step.declares ? step.declares.name === name : changes(step.code));
    const makers = after !== '(' && variableNamed(scope, name) ? scope.steps.filter(isMaker) : [];
    return [...members, ...makers.map((step) => step.declares?.value ?? step.code)].every((text) =>
      isPlain(text, scope, seen),
    );
  });
}

/** What must still be done of an expression that has been checked, for the sake of what follows. */
export function effectOf(code: string, scope: Scope): Step[] {
  if (isQuery(code) || isPlain(code, scope)) return [];
  const isCall = /^(method_invocation|object_creation)/.test(parseStatements(`${code};`)[0]?.children[0]?.type ?? '');
  return [{ code: isCall ? `${code};` : `{ Object checked = ${code}; }` }];
}
