/**
 * Turns a test into a class that enters the program. Literal arguments travel as data, so one class serves every test
 * of a problem, and no test's input is in the JVM before its turn.
 */

import { createHash } from 'node:crypto';
import { type Input, stdinOf } from '../sandbox.js';
import { type Layout, WRAPPER } from './layout.js';
import { literalOf, splitList, type Value } from './literals.js';

export interface CallClass {
  /** With its package. Equal sources have equal names. */
  name: string;
  source: string;
}

export interface Invocation {
  call: CallClass;
  values: Value[];
  stdin: string | null;
}

const METHOD_CALL = /^\s*([\p{L}_$][\p{L}\p{N}_$]*)\s*\(([\s\S]*)$/u;
const ARGUMENTS = 'rung$arguments';

/** What a method is called on: the class that declares it, or else the class that should have. */
function receiverOf({ declarations }: Layout, method: string): string {
  if (declarations.isBare) return `new ${WRAPPER}()`;
  const types = declarations.types.toSorted((a, b) => Number(b.isPublic) - Number(a.isPublic));
  const owner = types.find((type) => type.methods.some(({ name }) => name === method)) ?? types[0];
  const overloads = owner?.methods.filter(({ name }) => name === method) ?? [];
  return overloads.every(({ isStatic }) => isStatic) ? `${owner?.name}` : `new ${owner?.name}()`;
}

function expressionOf(layout: Layout, text: string, values: Value[]): string {
  function lifted(expression: string): string {
    const value = literalOf(expression);
    if (!value) return expression;
    const cast = `(${value.type}) ${ARGUMENTS}[${values.push(value) - 1}]`;
    // Screening uses one argument for many runs, and a program may change an array.
    return value.type.endsWith('[]') ? `(${cast}).clone()` : cast;
  }

  const [, method, rest = ''] = METHOD_CALL.exec(text) ?? [];
  if (!method) return lifted(text);
  const list = rest.trimEnd().endsWith(')') ? splitList(rest.trimEnd().slice(0, -1)) : null;
  return `${receiverOf(layout, method)}.${method}(${list ? `${list.map(lifted).join(',')})` : rest}`;
}

function bodyOf(layout: Layout, { kind, text }: Input, values: Value[]): string {
  if (kind === 'stdin') return `${receiverOf(layout, 'main')}.main(new String[0]); return null;`;
  if (kind === 'call') return `return ${expressionOf(layout, text, values)}\n;`;
  // In a subclass, a snippet can name bare methods with no receiver.
  const parent = layout.declarations.isBare ? WRAPPER : 'java.lang.Object';
  return `new ${parent}() { void rung$run() throws Throwable { ${text}\n; } }.rung$run(); return null;`;
}

export function invocationOf(layout: Layout, input: Input): Invocation {
  const values: Value[] = [];
  const body = bodyOf(layout, input, values);
  const simpleName = `RungCall${createHash('sha1').update(body).digest('hex').slice(0, 12)}`;
  const method = `public java.lang.Object call(java.lang.Object[] ${ARGUMENTS}) throws Throwable { ${body} }`;
  const { packageName } = layout.declarations;
  return {
    call: {
      name: packageName ? `${packageName}.${simpleName}` : simpleName,
      source: `${layout.callHeader}public class ${simpleName} implements rung.Call { ${method} }`,
    },
    values,
    stdin: input.kind === 'call' ? null : stdinOf(input),
  };
}
