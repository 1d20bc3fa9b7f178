/**
 * Turns a test into a class that enters the program. Literal arguments travel as data, so one class serves every test
 * of the same shape, and no test's input is in the JVM before its turn.
 */

import { createHash } from 'node:crypto';
import type { Call, Input } from '../sandbox.js';
import { tokenize } from '../schema/shape.js';
import { applySplices } from '../splice.js';
import { declarationsOf, mayAssign } from './declarations.js';
import { type Callee, WRAPPER } from './layout.js';
import { ARGUMENTS, liftArguments, type Value } from './literals.js';

export interface CallClass {
  /** With its package. Equal sources have equal names. */
  name: string;
  source: string;
}

export interface Invocation {
  call: CallClass;
  values: Value[];
  input: Input;
}

const FIRST_METHOD = /^\s*([\p{L}_$][\p{L}\p{N}_$]*)\s*\(/u;
/** What may come before a method's name where it is called with no receiver, and not declared. */
const BEFORE_CALL = /^(|return|else|yield|do|assert|throw|[^\w$.\]@]|->)$/;

/** What a method is called on: the class that declares it, or else the class that should have. */
function receiverOf({ isBare, types }: Callee, method: string): string {
  if (isBare) return `new ${WRAPPER}()`;
  const owner = types.find((type) => type.methods.some(({ name }) => name === method)) ?? types[0];
  const overloads = owner?.methods.filter(({ name }) => name === method) ?? [];
  return overloads.every(({ isStatic }) => isStatic) ? `${owner?.name}` : `new ${owner?.name}()`;
}

/** Gives a receiver to each call of one of these methods that has none. */
function withReceivers(callee: Callee, text: string, methods: ReadonlySet<string>): string {
  const tokens = tokenize(text);
  const splices = tokens.flatMap(({ text: name, start }, at) => {
    const before = tokens[at - 1]?.text ?? '';
    const isCall = methods.has(name) && tokens[at + 1]?.text === '(' && BEFORE_CALL.test(before);
    return isCall ? { start, end: start, text: `${receiverOf(callee, name)}.` } : [];
  });
  return applySplices(text, splices);
}

/** A call's helpers, as the start of its file and the members of its class. */
function helpersOf({ helpers = [] }: Call) {
  const parts = helpers.map((text) => ({ text, ...declarationsOf(text) }));
  return {
    packageName: parts.find(({ packageName }) => packageName)?.packageName,
    imports: parts.map(({ text, importsStart, headerEnd }) => text.slice(importsStart, headerEnd)).join(''),
    members: parts.map(({ text, headerEnd }) => asMember(text.slice(headerEnd))).join('\n'),
    methods: parts.flatMap(({ methods }) => methods.map(({ name }) => name)),
  };
}

type Helpers = ReturnType<typeof helpersOf>;

/** Each run makes a new object of the members, so what would be static starts afresh too. */
function withoutStatic(members: string): string {
  let depth = 0;
  const splices = tokenize(members).flatMap(({ text, start }) => {
    if (text === '{' || text === '}') depth += text === '{' ? 1 : -1;
    return depth === 0 && text === 'static' ? { start, end: start + text.length, text: '' } : [];
  });
  return applySplices(members, splices);
}

/** A class that makes its own objects in a static method cannot be an inner one, which needs an outer object. */
function asMember(text: string): string {
  const member = withoutStatic(text);
  const name = /^[\w\s]*?\bclass (\w+)/.exec(member)?.[1];
  const isFactory = name && /\bstatic\b/.test(member) && new RegExp(`\\bnew ${name}\\b`).test(member);
  return isFactory ? `static ${member}` : member;
}

/** The methods that a call may name with no receiver, and that are the program's. */
function programMethods(callee: Callee, { text, helpers: given }: Call, helpers: Helpers): Set<string> {
  const declared = callee.types.flatMap(({ methods }) => methods.map(({ name }) => name));
  // With no helpers to account for it, the compiler should say that the program lacks the method.
  const first = given ? [] : (FIRST_METHOD.exec(text)?.slice(1) ?? []);
  const isHelper = (name: string) =>
    helpers.methods.includes(name) || helpers.imports.includes(`.${name};`) || /static[^;]*\*/.test(helpers.imports);
  return new Set([...(callee.isBare ? [] : declared), ...first].filter((name) => !isHelper(name)));
}

/** A lambda, since the expression may have no value. It can only read copies of variables that the set-up assigns. */
function evaluation(setup: string, text: string, { raises }: Call): string {
  const tokens = tokenize(text);
  const code = tokenize(setup).reduce((all, token) => all + (/^["']/.test(token.text) ? '' : token.text), '');
  const assigned = tokens.filter(
    ({ text: name }, at) =>
      /^[a-z]/.test(name) &&
      tokens[at - 1]?.text !== '.' &&
      tokens[at + 1]?.text !== '(' &&
      tokenize(setup).some((token) => token.text === name) &&
      mayAssign(code, name),
  );
  const copies = [...new Set(assigned.map(({ text: name }) => `var rung$${name} = ${name};`))];
  const renamed = applySplices(
    text,
    assigned.map(({ start }) => ({ start, end: start, text: 'rung$' })),
  );
  const type = raises ? `${raises.type}.class, ${JSON.stringify(raises.type)}` : 'null, null';
  return `${copies.join('')} return rung.Answers.evaluate(rung.Answers.of(() -> ${renamed}\n), ${type}, ${!!raises?.message});`;
}

/** In a subclass, statements can name bare methods with no receiver. */
function inObject(callee: Callee, members: string, statements: string): string {
  const parent = callee.isBare ? WRAPPER : 'java.lang.Object';
  return `return new ${parent}() { ${members}\n java.lang.Object rung$run() throws Throwable { ${statements} } }.rung$run();`;
}

function bodyOfCall(callee: Callee, call: Call, helpers: Helpers, values: Value[]): string {
  const hasObject = Boolean(call.setup || helpers.members.trim() || call.helpers);
  const methods = callee.isBare && hasObject ? new Set<string>() : programMethods(callee, call, helpers);
  const [setup = '', text = ''] = [call.setup ?? '', call.text].map((code) =>
    withReceivers(callee, liftArguments(code, values), methods),
  );
  const answer = call.raises || call.prints ? evaluation(setup, text, call) : `return ${text}\n;`;
  return hasObject ? inObject(callee, withReceivers(callee, helpers.members, methods), `${setup}\n;${answer}`) : answer;
}

function bodyOf(callee: Callee, input: Exclude<Input, Call>, values: Value[]): string {
  if (input.kind === 'snippet') return inObject(callee, '', `if (true) { ${input.text}\n; } return null;`);
  values.push({ type: 'String[]', items: [...(input.args ?? [])] });
  return `${receiverOf(callee, 'main')}.main(((java.lang.String[]) ${ARGUMENTS}[0]).clone()); return null;`;
}

/** A search runs the same tests hundreds of times. The key is the last callee, as JSON. */
const invocations = new WeakMap<Input, { key: string; invocation: Invocation }>();

export function invocationsOf(callee: Callee, inputs: readonly Input[]): Invocation[] {
  const key = JSON.stringify(callee);
  return inputs.map((input) => {
    const known = invocations.get(input);
    const invocation = known?.key === key ? known.invocation : invocationOf(callee, input);
    invocations.set(input, { key, invocation });
    return invocation;
  });
}

function invocationOf(callee: Callee, input: Input): Invocation {
  const values: Value[] = [];
  const helpers = helpersOf(input.kind === 'call' ? input : { kind: 'call', text: '' });
  const body = input.kind === 'call' ? bodyOfCall(callee, input, helpers, values) : bodyOf(callee, input, values);
  const packageName = helpers.packageName ?? callee.packageName;
  // A call that names its own package is written as a file of its own would be.
  const imports = helpers.packageName ? helpers.imports : callee.imports + helpers.imports;
  const simpleName = `RungCall${createHash('sha1').update(`${imports}${body}`).digest('hex').slice(0, 12)}`;
  const method = `public java.lang.Object call(java.lang.Object[] ${ARGUMENTS}) throws Throwable { ${body} }`;
  return {
    call: {
      name: packageName ? `${packageName}.${simpleName}` : simpleName,
      source: `${packageName && `package ${packageName};`}${imports}public class ${simpleName} implements rung.Call { ${method} }`,
    },
    values,
    input,
  };
}
