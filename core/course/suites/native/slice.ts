/** Cuts the statements before a claim down to those that its value can depend on. */

import { masked } from '../../../../sandboxes/c/suites/text.js';
import { hasCall, isLiteral } from './scope.js';
import type { Step } from './steps.js';
import { callOf, type Declaration, declarationOf, initialValueOf, rowsOf, substitute, wordsOf } from './syntax.js';

export interface Sliced {
  setup: string[];
  subject: string;
}

/** These change only what their first argument points to. */
const WRITING = /^(?:std::)?(free|s(n)?printf|mem(set|cpy)|strn?c(py|at))$/;
const ASSIGNMENT = /^(\w+)\s*=(?!=)\s*([\s\S]*);$/;
const LENGTH =
  /\bsizeof ?\(?(expect\w*)\)? ?\/ ?sizeof ?\(\1\[0\]\)|\b[A-Z_]*(?:SIZE|LEN|LENGTH|COUNT)\((expect\w*)\)/g;

function variablesOf(steps: readonly Step[]): Map<string, Declaration> {
  const declarations = steps.flatMap(({ text }) => declarationOf(text) ?? []);
  return new Map(declarations.flatMap((each) => each.names.map((name) => [name, each])));
}

/** `int n = fill(a);` is `fill(a);` if nothing reads n. */
function withoutUnusedResult(text: string, needed: ReadonlySet<string>): string {
  const declaration = declarationOf(text);
  const value = declaration && !declaration.names.some((name) => needed.has(name)) && initialValueOf(declaration);
  return value && declaration.rest.startsWith('=') && /^(?!.*\bauto\b).*(_t|int|long|bool)$/.test(declaration.type)
    ? `${value};`
    : text;
}

/** `int *p = NULL;` and later `p = f();` is `int *p = f();`, if nothing between them uses p. */
function withLateValues(setup: readonly string[]): string[] {
  const merged = [...setup];
  for (const [at, text] of setup.entries()) {
    const { names: [name = ''] = [], type, rest = '' } = declarationOf(text) ?? {};
    const next = merged.findIndex((each, index) => index > at && wordsOf(each).includes(name));
    const [, target, value = ''] = ASSIGNMENT.exec(merged[next] ?? '') ?? [];
    if (target !== name || !/^(= (NULL|nullptr|0|\{0\}))?$/.test(rest) || wordsOf(value).includes(name)) continue;
    merged[next] = `${type}${type?.endsWith('*') ? '' : ' '}${merged[next]}`;
    merged[at] = '';
  }
  return merged.filter(Boolean);
}

function sliced(steps: readonly Step[], subject: string): string[] {
  const variables = variablesOf(steps);
  const needed = new Set(wordsOf(subject));
  const canChange = (word: string) => variables.has(word) && !/^(static )?const/.test(variables.get(word)?.type ?? '');
  const usesNeeded = (text: string) => wordsOf(text).some((word) => needed.has(word) && canChange(word));
  const isBare = (text: string) => !wordsOf(text).some((word) => variables.has(word));
  const readsState = (text: string) => isBare(text) && (!hasCall(text) || /(?<![\w.>])[\w:]+\(\)/.test(masked(text)));
  // The program keeps state of its own if a call that is given no variable is made for its effect, or has no arguments.
  const hasState =
    readsState(subject) || steps.some(({ text, wasAsserted }) => !wasAsserted && isBare(text) && hasCall(text));

  function matters({ text, wasAsserted }: Step): boolean {
    if (wasAsserted) return hasState || usesNeeded(text);
    const targets = declarationOf(text)?.names ?? ASSIGNMENT.exec(text)?.slice(1, 2).filter(canChange) ?? [];
    if (targets.some((name) => needed.has(name))) return true;
    if (targets.length > 0)
      return hasCall(text.slice(text.indexOf(targets[0] ?? ''))) && (hasState || usesNeeded(text));
    const call = callOf(text);
    return call && WRITING.test(call.name) ? usesNeeded(call.inside.split(',')[0] ?? '') : true;
  }

  const kept: string[] = [];
  for (const step of steps.toReversed()) {
    if (!matters(step)) continue;
    kept.unshift(withoutUnusedResult(step.text, needed));
    for (const word of wordsOf(step.text)) needed.add(word);
    for (const name of declarationOf(step.text)?.names ?? []) needed.delete(name);
  }
  return kept;
}

/** `actual = f(x);` and then `actual` is `f(x)`. */
function withResultInlined(steps: readonly Step[], subject: string): Sliced {
  const setup = sliced(steps, subject);
  const last = setup.at(-1) ?? '';
  const declaration = declarationOf(last);
  const [, name, value] = declaration
    ? ['', declaration.names[0], initialValueOf(declaration)]
    : (ASSIGNMENT.exec(last) ?? []);
  // A conversion to a class, or from one, would be lost.
  const isSame = !declaration || /^=/.test(declaration.rest) || /\bauto\b/.test(declaration.type);
  if (name !== subject || !value || !isSame || !hasCall(value)) return { setup, subject };
  const earlier = steps.slice(
    0,
    steps.findLastIndex(({ text }) => text === last),
  );
  return { setup: sliced(earlier, value), subject: value };
}

/** A variable that is set to a literal and only ever passed on makes way for the literal. */
function withLiteralsInlined({ setup, subject }: Sliced, language: 'c' | 'cpp'): Sliced {
  const values = new Map<string, string>();
  const all = masked([...setup, subject].join('\n'));
  const rest = setup.filter((text) => {
    const declaration = declarationOf(text);
    const value = declaration && initialValueOf(declaration);
    if (!declaration || !value || !isLiteral(value)) return true;
    const {
      names: [name = ''],
      type,
    } = declaration;
    const isNumber = /^-?\d+$/.test(value) && /^(const )?(int|size_t|u?int\d+_t|unsigned( int)?)$/.test(type);
    const isSafe =
      language === 'c' ? isNumber || /\bchar\b/.test(type) : /^const (int|char|(std::)?string)$/.test(type);
    const uses = wordsOf(all).filter((word) => word === name).length - 1;
    const passed = all.match(new RegExp(`(?<!sizeof|[A-Z])[(,]\\s*${name}\\s*(?=[,)])`, 'g'))?.length;
    if (!isSafe || uses !== passed || (uses > 1 && !isNumber)) return true;
    values.set(name, value);
    return false;
  });
  return { setup: rest.map((text) => substitute(text, values)), subject: substitute(subject, values) };
}

/** The length of an array of expected values is a number, so that the set-up need not hold the answer. */
function withLengths(text: string, variables: ReadonlyMap<string, Declaration>): string {
  return text.replace(LENGTH, (found, first, second) => {
    const array = variables.get(first ?? second);
    return String((array?.rest.startsWith('[]') && rowsOf(array)?.length) || found);
  });
}

export function slice(steps: readonly Step[], subject: string, language: 'c' | 'cpp'): Sliced {
  const variables = variablesOf(steps);
  const counted = steps.map((step) => ({ ...step, text: withLengths(step.text, variables) }));
  const cut = withResultInlined(counted, withLengths(subject, variables));
  return withLiteralsInlined({ ...cut, setup: withLateValues(cut.setup) }, language);
}
