/** The statements before an assertion, cut to those that matter and folded into its call where that reads better. */

import { ancestor, child, descendants, type Node } from '../../../program/index.js';
import type { Scope } from './scope.js';
import {
  bare,
  bodyOf,
  boundBy,
  contentOf,
  expressionOf,
  invocationOf,
  isData,
  isVariable,
  namesIn,
  operand,
  parse,
  partsOf,
  rewrite,
  textOf,
} from './syntax.js';

/** A longer literal keeps its name, and one of the file's stays among the helpers. */
const INLINED_CHARS = 400;
const SCALAR = /^(integer|float|true|false|none|string|unary_operator)$/;

export interface Step {
  text: string;
  node: Node;
  binds: string[];
  /** Each use. */
  reads: string[];
  /** Of `name = value`. */
  value: Node | null;
  /** It is there for an earlier assertion, and matters only for what it changes. */
  isSpent?: boolean;
}

export function stepOf(text: string): Step {
  const root = parse(text);
  const node = contentOf(root.children[0] ?? root);
  const right = node.type === 'assignment' ? child(node, 'right') : null;
  const value = child(node, 'left')?.type === 'identifier' && right?.type !== 'assignment' ? right : null;
  return { text, node, binds: boundBy(root), reads: namesIn(value ?? root), value };
}

/** But for a literal's own methods, such as `format` and `join`, which change nothing. */
const hasCall = ({ node }: Step): boolean =>
  descendants(node).some((each) => each.type === 'call' && child(child(each, 'function'), 'object')?.type !== 'string');
const isScalar = ({ value }: Step): boolean => value !== null && SCALAR.test(value.type) && isData(value);

/** From the last backwards, as for any slice of a program. */
function slice(steps: readonly Step[], text: string, scope: Scope): Step[] {
  const withHelpers = (names: string[]) => [...names, ...scope.neededBy(names).flatMap(({ reads }) => reads)];
  const needed = new Set(withHelpers(namesIn(parse(text))));
  const objects = new Set(steps.flatMap((step) => (isScalar(step) ? [] : step.binds)));
  const isObject = (name: string) => objects.has(name) || scope.valueOf(name) !== null;
  const kept: Step[] = [];

  /** For a state that the program keeps to itself. */
  function mayMatter(step: Step): boolean {
    const call = textOf(step.value ?? step.node);
    const made = step.value && /^[\w.]*?\b([A-Z]\w*)\(/.exec(call)?.[1];
    // An object that is never used counts only beside another of its class.
    if (made) return kept.some((later) => later.text.includes(`${made}(`)) || text.includes(`${made}.`);
    const isRepeat = call === text && !kept.some(({ binds }) => binds.some((name) => step.reads.includes(name)));
    return !step.isSpent || isRepeat || /^[\w.]+\(\)$/.test(call);
  }

  for (const step of steps.toReversed()) {
    const isBound = step.binds.some((name) => needed.has(name));
    const mayChange = withHelpers(step.reads).some((name) => needed.has(name) && isObject(name));
    const isIdle = step.value ? !hasCall(step) : /^print\(|^pass$/.test(step.text) || isData(step.node);
    if (!isBound && (isIdle || !(mayChange || mayMatter(step)))) continue;
    kept.unshift(step);
    if (step.value) needed.delete(step.binds[0] as string);
    for (const name of withHelpers(step.reads)) needed.add(name);
  }
  return kept;
}

const isRepeated = (use: Node): boolean =>
  ancestor(use, ({ type }) =>
    /^(lambda|generator_expression)$|_comprehension$|^(for|while)_statement$|_definition$/.test(type),
  ) !== null;

/** Nothing but a built-in's name is evaluated before it. */
const comesFirst = (text: string, name: string): boolean =>
  new RegExp(`^((bool|len|list|repr|sorted|str|type)\\()*${name}\\b`).test(text);

/** The later texts with a step's value in place of its name, or null if that could change their meaning. */
function inlined(step: Step, later: Step[], mayMoveCalls: boolean): string[] | null {
  const { value, binds } = step;
  const [name = ''] = binds;
  if (!value || textOf(value).length > INLINED_CHARS) return null;
  const rebound = later.findIndex((each) => each.binds.includes(name));
  const reach = rebound < 0 ? later : later.slice(0, rebound);
  if (later[rebound] && (!later[rebound].value || later[rebound].reads.includes(name))) return null;

  const uses = reach.flatMap(({ node }) => descendants(node).filter((each) => isVariable(each) && each.text === name));
  const count = reach.flatMap(({ reads }) => reads.filter((each) => each === name)).length;
  const isShadowed = uses.some(
    (use) => /parameter/.test(use.parent?.type ?? '') || use.parent?.type === 'for_in_clause',
  );
  if (uses.length === 0 || count !== uses.length || isShadowed) return null;
  const isSingle = uses.length === 1 && !uses.some(isRepeated);
  const isNext = mayMoveCalls && later.length === 1 && comesFirst(later[0]?.text ?? '', name);
  const isFixed = isData(value) || (!hasCall(step) && value.type === 'identifier' && later.length === 1);
  if (!isScalar(step) && !(isSingle && (isFixed || isNext))) return null;

  const text = value.type === 'expression_list' ? `(${textOf(value)})` : textOf(bare(value));
  const replace = (node: Node) => {
    if (!isVariable(node) || node.text !== name) return undefined;
    const parent = node.parent?.type ?? '';
    if (/^[-\d]/.test(text) && (parent === 'attribute' || (parent === 'binary_operator' && text[0] === '-')))
      return `(${text})`;
    return /^(argument_list|keyword_argument|list|tuple|expression_statement)$/.test(parent) ? text : operand(text);
  };
  return later.map((each) =>
    reach.includes(each) && each.reads.includes(name) ? rewrite(each.text, replace) : each.text,
  );
}

/** `mayMoveCalls` is false where it matters which statement raises or prints. */
export function fold(given: readonly Step[], text: string, scope: Scope, mayMoveCalls: boolean) {
  const sliced = slice(given, text, scope);
  const bound = new Set(sliced.flatMap(({ binds }) => binds));
  const read = new Set([...sliced, stepOf(text)].flatMap(({ reads }) => reads));
  const shared = new Set(
    scope.neededBy(read).flatMap(({ node, reads }) => (node.type.endsWith('_definition') ? reads : [])),
  );
  const constants = [...read].flatMap((name) => {
    const value = bound.has(name) || shared.has(name) ? undefined : scope.constant(name);
    return value && value.length <= INLINED_CHARS ? stepOf(`${name} = ${value}`) : [];
  });

  let steps = [stepOf(text)];
  for (const step of [...constants, ...sliced].reverse()) {
    const texts = shared.has(step.binds[0] ?? '') ? null : inlined(step, steps, mayMoveCalls);
    steps = texts
      ? steps.map((each, at) => (each.text === texts[at] ? each : stepOf(texts[at] as string)))
      : [step, ...steps];
  }
  return { text: (steps.pop() as Step).text, steps };
}

/** The one expression whose output `text` reads, if the last step captures just that. */
export function printerOf(steps: readonly Step[], text: string): { steps: Step[]; text: string } | null {
  const last = steps.at(-1)?.node;
  const [item, other] = partsOf(last?.children.find(({ type }) => type === 'with_clause'));
  const name = /^(\w+)\.getvalue\(\)$/.exec(text)?.[1];
  if (!last || !item || other || !name) return null;
  const { callee, args } = invocationOf(expressionOf(textOf(item).replace(/ as \w+$/, '')));
  const isCapture = /redirect_stdout$/.test(callee) || (/patch$/.test(callee) && /^.sys\.stdout.$/.test(args[0] ?? ''));
  const body = bodyOf(last).map((each) => stepOf(textOf(each)));
  const printer = body.pop();
  const isQuiet = body.every((step) => !hasCall(step) || step.text.startsWith('builtins.'));
  if (!isCapture || !namesIn(item).includes(name) || printer?.node.type !== 'call' || !isQuiet) return null;
  return { steps: [...steps.slice(0, -1).filter(({ binds }) => !binds.includes(name)), ...body], text: printer.text };
}
