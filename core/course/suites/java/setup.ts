/** Cuts the statements before an expression down to those that it depends on, and folds in what reads better so. */

import { mayAssign } from '../../../../sandboxes/java/declarations.js';
import { tokenize } from '../../../../sandboxes/schema/shape.js';
import { declaration, isPlain, isQuery, type Scope, type Step, type Variable, variableNamed } from './steps.js';
import { freeNames, namesIn, parseStatements, substitute } from './syntax.js';

export interface Expression {
  steps: Step[];
  text: string;
}

const LITERALS: Record<string, RegExp> = {
  int: /^-?\d[\d_]*$/,
  long: /^-?\d[\d_]*L$/i,
  double: /^-?\d+\.\d+$/,
  boolean: /^(true|false)$/,
  char: /^'.+'$/,
  String: /^"(\\.|[^"\\])*"$/,
};
const PRIMITIVE = /^(byte|short|char|int|long|float|double)$/;
const PRIMARY = /^(method_invocation|object_creation_expression|field_access|array_access|identifier|\w+_literal)$/;

/** `Stack s;` and then `s = new Stack();` become one. */
function withFirstValues(given: readonly Step[]): Step[] {
  let steps: Step[] = [];
  for (const step of given) {
    const [, name = '', value = ''] = /^(\w+) ?= ?(?!=)(.*);$/s.exec(step.code) ?? [];
    const [first, ...uses] = steps.filter(({ code }) => namesIn(code).has(name));
    const isUnset = first?.declares?.name === name && /^(|null|0|false)$/.test(first.declares.value);
    if (first?.declares && isUnset && uses.length === 0 && !namesIn(value).has(name))
      steps = [...steps.filter((each) => each !== first), declaration({ ...first.declares, value })];
    else steps.push(step);
  }
  return steps;
}

function matters({ code, declares }: Step, needed: ReadonlySet<string>, scope: Scope): boolean {
  const names = freeNames(declares?.value ?? code);
  const touches = names.some(({ name }) => needed.has(name) && variableNamed(scope, name));
  if (declares) {
    if (needed.has(declares.name)) return true;
    // It may change an object that is needed, or a static field of a class that is asked.
    const acts = names.some(({ name, after }) => (needed.has(name) ? after === '.' : scope.members.has(name)));
    const counts = names.some(({ name }) => needed.has(`${name}.`) && !scope.isLibrary(name));
    return (acts || counts) && !isQuery(declares.value) && !isPlain(declares.value, scope);
  }
  if (/^System\.(setOut|setErr)\(/.test(code)) return touches;
  if (/^System\.(out|err)\.print/.test(code) && isPlain(code, scope)) return false;
  return touches || !variableNamed(scope, names[0]?.name ?? '') || !isPlain(code, scope);
}

function cut(text: string, scope: Scope): Step[] {
  const needed = new Set<string>();
  const need = (code: string) => {
    for (const { name, after } of freeNames(code)) needed.add(name).add(after === '.' ? `${name}.` : name);
  };
  need(text);
  const kept = new Set<Step>();
  for (let size = -1; size < kept.size; ) {
    size = kept.size;
    for (const step of scope.steps) if (matters(step, needed, scope) && kept.add(step)) need(step.code);
  }
  return scope.steps.filter((step) => kept.has(step));
}

/** The variable's value as an expression of the variable's own type, if it can be written so. */
export function inPlace({ type, value }: Variable, isWhole = false): string | null {
  if (value.startsWith('{')) return `new ${type}${value}`;
  if (LITERALS[type]?.test(value)) return value;
  if (/^-?\d+$/.test(value)) return { long: `${value}L`, double: `${value}.0` }[type] ?? null;
  if (!value || value === 'null' || /->|::/.test(value) || (PRIMITIVE.test(type) && !isWhole)) return null;
  const typed = value.replace(/^(new [\w.]+)<>/, (_, start) => start + (/<.*>$/.exec(type)?.[0] ?? '<>'));
  const isPrimary = PRIMARY.test(parseStatements(`x = ${typed};`)[0]?.children[0]?.children[2]?.type ?? '');
  return isWhole || isPrimary || /^new [\w.]+(\[\])+ ?\{.*\}$/s.test(typed) ? typed : `(${typed})`;
}

/** Folds one variable into its only use, or a constant into all of them. Null if there is none to fold. */
function foldOne({ steps, text }: Expression, scope: Scope, keepsObjects: boolean): Expression | null {
  for (const [at, step] of [...steps.entries()].reverse()) {
    const variable = step.declares;
    if (!variable) continue;
    const later = [...steps.slice(at + 1).map(({ code }) => code), text];
    const uses = later.flatMap((code, index) =>
      freeNames(code).flatMap((use) =>
        use.name === variable.name && use.after !== '(' ? { ...use, code, index } : [],
      ),
    );
    const [use] = uses;
    const value = inPlace(variable, text === variable.name && uses.length === 1);
    if (!use || value === null || uses.some(({ code }) => mayAssign(code, variable.name) && isAssigned(code, variable)))
      continue;
    const isConstant = LITERALS[variable.type]?.test(value) && (uses.length === 1 || variable.type !== 'String');
    // A loop or a lambda would make the value again each time.
    const isOnce = uses.length === 1 && !/^(for|while|do|try)\b|->|::/.test(use.code);
    const isAlone = isPlain(value, scope) && [...namesIn(value)].every((name) => !variableNamed(scope, name));
    const isNext = use.index === 0 && !tokenize(use.code.slice(0, use.start)).some((token) => token.text === ')');
    const isLast = use.index === later.length - 1;
    // With no variable to go by, javac infers other types for a receiver such as `List.of()`.
    const isInferred = use.after === '.' && variable.type.includes('<') && /^[A-Z]\w*\.|^\w+\(/.test(value);
    if (!isConstant && !(isOnce && !isInferred && (isAlone || (isNext && isLast && !keepsObjects)))) continue;
    const fill = (code: string) => substitute(code, new Map([[variable.name, value]]));
    const rest = steps
      .slice(at + 1)
      .map(({ code, declares }) =>
        declares ? declaration({ ...declares, value: fill(declares.value) }) : { code: fill(code) },
      );
    return { steps: [...steps.slice(0, at), ...rest], text: fill(text) };
  }
  return null;
}

function isAssigned(code: string, { name }: Variable): boolean {
  return freeNames(code).some((use) => use.name === name && !/^[.[]$/.test(use.after));
}

/** With `keepsObjects`, what the program makes stays in the set-up, where an exception is not the expected one. */
export function withSetup(text: string, given: Scope, keepsObjects: boolean): Expression {
  const scope = { ...given, steps: withFirstValues(given.steps) };
  let expression: Expression = { steps: cut(text, scope), text };
  for (let next: Expression | null = expression; next; next = foldOne(next, scope, keepsObjects)) expression = next;
  return expression;
}
