/** Puts all of a test's assertions into one list of statements: its set-up's, its own, and its helpers'. */

import { masked } from '../../../../sandboxes/c/suites/text.js';
import { type Item, outlineOf } from './outline.js';
import { hasCall, isLiteral } from './scope.js';
import {
  callOf,
  declarationOf,
  listOf,
  operand,
  rewritten,
  type Statement,
  statementsOf,
  substitute,
} from './syntax.js';

export const ASSERTION =
  /\b(TEST_ASSERT\w*|TEST_FAIL\w*|(?:CATCH_|DOCTEST_)?(?:REQUIRE|CHECK)(?:_[A-Z_]+)?|(?:EXPECT|ASSERT)_[A-Z_]+|FAIL)\s*\(/;
/** Statements that only add to a report. */
const REMARK =
  /^((UNSCOPED_)?INFO|CAPTURE|WARN|MESSAGE|SCOPED_TRACE|SUCCEED|TEST_MESSAGE|printf|puts)\s*\(|^(std::)?c(out|err)\b/;
/** Helpers that call helpers go two or three deep. One that calls itself stops here. */
const MAX_DEPTH = 5;
const MAX_INLINED = 200;

/** The functions and macros that assert, themselves or through others. */
function assertingIn(items: readonly Item[]): Item[] {
  const routines = items.filter(({ parameters }) => parameters);
  const found = new Set(routines.filter(({ text }) => ASSERTION.test(masked(text))));
  for (const { names } of found) {
    for (const each of routines) if (new RegExp(`\\b${names[0]}\\s*\\(`).test(each.body ?? '')) found.add(each);
  }
  return [...found];
}

/** With new names for those of the block's variables that are taken. */
export function withFreshNames(block: string, taken: Set<string>): string {
  const names = statementsOf(block).flatMap(({ head, body }) => (body ? [] : (declarationOf(head)?.names ?? [])));
  const renamed = new Map<string, string>();
  for (const name of names) {
    let fresh = name;
    for (let number = 2; taken.has(fresh); number++) fresh = `${name}${number}`;
    taken.add(fresh);
    renamed.set(name, fresh);
  }
  return substitute(block, renamed);
}

/** A parameter as a variable that starts from `mark`. An array stays one if its items are written out. */
function variableFor(type: string, name: string, rest: string, value: string, mark: string): string {
  const items = /^\([^()]*\[\]\)\s*(\{[\s\S]*)/.exec(value)?.[1];
  if (rest && items && !hasCall(items)) return `${type} ${name}${rest} = ${items};`;
  const inner = rest.replace(/^\[[^\]]*\]/, '');
  return `${type}${/[*&]$/.test(type) ? '' : ' '}${inner ? `(*${name})${inner}` : `${rest && '*'}${name}`} = ${mark};`;
}

/** The variables that hold the message of one of Unity's assertions. */
function messagesIn(items: readonly Item[]): string[] {
  const code = masked(items.map(({ text }) => text).join('\n'));
  return [...code.matchAll(/\bTEST_\w+_MESSAGE\s*\([^;]*,\s*([a-z]\w*)\s*\)\s*;/g)].flatMap(([, name]) => name ?? []);
}

/** A template of one type, for the type that the call names, or that one of its arguments does. */
function instantiated(helper: Item, call: string): Item {
  const parameter = /^template\s*<\s*(?:typename|class)\s+(\w+)\s*>/.exec(helper.text);
  const type = /\w<([\w:\s]+)>\s*[({]/.exec(call)?.[1];
  if (!parameter?.[1] || !type) return helper;
  const types = new Map([[parameter[1], type]]);
  const { text, body = '', parameters = [] } = helper;
  return {
    ...helper,
    text: text.slice(parameter[0].length),
    body: substitute(body, types),
    parameters: parameters.map((each) => substitute(each, types)),
  };
}

/** The helper's body with these arguments. One that cannot simply stand in for its parameter gets a variable. */
function bodyFor({ text, body = '', parameters = [] }: Item, args: readonly string[], taken: Set<string>): string {
  const isMacro = text.startsWith('#');
  const direct = new Map<string, string>();
  const variables: string[] = [];
  for (const [at, parameter] of parameters.entries()) {
    const [declared = '', fallback = ''] = parameter.split(/\s*=\s*/);
    const { names: [name = declared] = [], type = '', rest = '' } = declarationOf(`${declared};`) ?? {};
    const value = args[at] ?? fallback;
    const isChanged = new RegExp(`(\\+\\+|--|&)${name}\\b|\\b${name}\\s*(\\+\\+|--|[-+*/]?=[^=])`).test(body);
    const needsType = value.endsWith('}') || (isLiteral(value) && new RegExp(`\\b${name}\\s*[.+]`).test(body));
    // No name of the helper's may capture an argument's, so arguments go in last.
    const mark = `rung_argument_${at}`;
    if (isMacro || !(isChanged || needsType || hasCall(value))) direct.set(name, mark);
    else if (text.startsWith('template')) variables.push(`auto &&${name} = ${mark};`);
    else variables.push(variableFor(type, name, rest, value, mark));
  }
  const plain = isMacro ? `${body.replace(/^\s*do\s*\{|\}\s*while\s*\(\w+\)\s*$/g, '')};` : body;
  const block = withFreshNames(`${variables.join('\n')}\n${substitute(plain, direct)}`, taken);
  return block.replace(/(= )?rung_argument_(\d+)(->)?/g, (_, assigned = '', at, arrow = '') => {
    const value = args[at] ?? parameters[at]?.split('=')[1]?.trim() ?? '';
    if (arrow && /^&\w+$/.test(value)) return `${assigned}${value.slice(1)}.`;
    return `${assigned}${arrow && /^[&*]/.test(value) ? `(${value})` : operand(value)}${arrow}`;
  });
}

/** A fixture's members, its bases' first. Null if it is not plain enough to be taken apart. */
function membersOf(name: string | undefined, items: readonly Item[], depth = 0): Item[] | null {
  if (!name || name === 'Test') return [];
  const fixture = items.find(({ kind, names, body }) => kind === 'other' && names[0] === name && body !== undefined);
  const inherited = fixture && depth < MAX_DEPTH ? membersOf(fixture.fixture, items, depth + 1) : null;
  if (!inherited || new RegExp(`\\b${name}\\s*\\(\\s*\\)\\s*:`).test(fixture?.body ?? '')) return null;
  const members = outlineOf(fixture?.body ?? '');
  return [...inherited, ...members.map((each) => (each.names[0] === name ? { ...each, names: ['SetUp'] } : each))];
}

export interface Inlined {
  statements: Statement[];
  /** Names that mean nothing outside the test, such as those of its fixture's methods. */
  unavailable: string[];
}

export function inlined(test: Item, items: readonly Item[]): Inlined | null {
  const members = membersOf(test.fixture, items);
  if (!members) return null;
  const methods = members.filter(({ kind }) => kind === 'function');
  const helpers = [...methods, ...assertingIn(items)];
  const setUp = [...items, ...methods].filter(
    ({ kind, names }) => kind === 'function' && /^[sS]etUp$/.test(names[0] ?? ''),
  );
  const fields = members.flatMap(({ kind, text }) => (kind === 'variable' ? text : []));
  const taken = new Set(items.flatMap(({ kind, names }) => (kind === 'variable' ? names : [])));
  const messages = messagesIn([...items, test]);
  const isRemark = (text: string) => {
    const target = declarationOf(text)?.names[0] ?? /^(?:(?:sn?printf|free)\s*\(\s*)?(\w+)\s*[=,)]/.exec(text)?.[1];
    return REMARK.test(text) || messages.includes(target?.replace(/\d+$/, '') ?? '');
  };
  let budget = MAX_INLINED;

  const expand = (block: string, depth: number): Statement[] =>
    rewritten(statementsOf(block), (head) => {
      const call = callOf(head.replace(/^this->|(?<=^\w+)<[^()]*>(?=\()/, ''));
      const args = listOf(call?.inside ?? '');
      const helper = helpers.find(
        ({ names, parameters = [] }) => names[0] === call?.name && parameters.length >= args.length,
      );
      if (isRemark(head)) return [];
      if (!helper || call?.rest !== ';' || depth > MAX_DEPTH || budget-- <= 0) return [{ head }];
      return expand(bodyFor(instantiated(helper, head), args, taken), depth + 1);
    });

  // The test's own variables keep their names, unless they hide one of the set-up's.
  const preamble = [...fields, ...setUp.map(({ body }) => body)].join('\n');
  const own = new Set([...taken].filter((name) => new RegExp(`\\b${name}\\b`).test(preamble)));
  const blocks = [preamble, test.body ?? ''].map((block) => withFreshNames(block, own));
  for (const name of own) taken.add(name);
  const statements = blocks.flatMap((block) => expand(block, 0));
  return { statements, unavailable: helpers.flatMap(({ names }) => names) };
}
