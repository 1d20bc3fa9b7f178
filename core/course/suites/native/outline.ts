/** The top level of a test file: its tests, and the directives, types, data and functions that they use. */

import { uncommented } from '../../../../sandboxes/c/lexer.js';
import { masked, pastBracket } from '../../../../sandboxes/c/suites/text.js';
import type { Span } from '../../../../sandboxes/sandbox.js';
import { callOf, declarationOf, listOf, topLevel } from './syntax.js';

export interface Item extends Span {
  /** Without comments. */
  text: string;
  /** What it declares. A test of a C++ framework has the name that the framework gives it. */
  names: string[];
  kind: 'test' | 'function' | 'variable' | 'other';
  /** The lines of `#if` and `#else` that it stands under, for each level. */
  conditions: string[];
  /** Of a test, a function or a class, without its braces. */
  body?: string;
  parameters?: string[];
  /** The class whose members a test uses, or from which a class inherits. */
  fixture?: string;
}

type Parts = Pick<Item, 'names' | 'kind' | 'body' | 'parameters' | 'fixture'>;

export const TEST_MACRO = /^(?:CATCH_|DOCTEST_)?(TEST|TEST_[FP]|TYPED_TEST|\w*TEST_CASE\w*|SCENARIO\w*)$/;
const GOOGLE_MACRO = /^(TEST|TEST_[FP]|TYPED_TEST)$/;
const ENCLOSURE = /^(?:namespace\s*([\w:]*)|TEST_SUITE\s*\([^{;]*\))\s*\{|^(?:public|protected|private)\s*:|^\}/;
const TYPE = /^(?:typedef\s+)?(?:struct|class|union|enum(?:\s+class)?)\b\s*(\w*)[^=({;]*\{/;
const TEMPLATE = /^template\s*<[^>]*>\s*/;

function stringIn(literals: string): string {
  const pieces = [...literals.matchAll(/"((?:\\.|[^"\\])*)"/g)].map(([, piece]) => piece);
  return pieces.join('').replace(/\\(.)/g, (_, each) => ({ n: '\n', t: '\t' })[each as 'n' | 't'] ?? each);
}

function testParts(macro: string, inside: string, body: string): Parts {
  const parts = listOf(inside);
  const [first = '', second = ''] = parts;
  if (GOOGLE_MACRO.test(macro)) {
    return { kind: 'test', names: [`${first}.${second}`], body, ...(macro !== 'TEST' && { fixture: first }) };
  }
  const title = stringIn(parts.find((part) => part.startsWith('"'))?.replace(/"\s*\*[\s\S]*/, '"') ?? '');
  const name = macro.includes('SCENARIO') ? `Scenario: ${title}` : title;
  return { kind: 'test', names: [name], body, ...(!first.startsWith('"') && { fixture: first }) };
}

function partsOf(whole: string): Parts {
  const text = whole.replace(TEMPLATE, '');
  const mask = topLevel(text);
  const open = mask.indexOf('{');
  const body = text.slice(open + 1, mask.lastIndexOf('}'));
  const call = callOf(text);
  if (call && open >= 0 && TEST_MACRO.test(call.name)) return testParts(call.name, call.inside, body);
  const type = TYPE.exec(mask);
  if (type) {
    const enumerators = /^(typedef\s+)?enum\b/.test(mask) ? listOf(body).map((each) => /\w+/.exec(each)?.[0]) : [];
    const names = [type[1], ...(mask.slice(mask.lastIndexOf('}')).match(/\w+/g) ?? []), ...enumerators];
    const base = /:\s*(?:public\s+)?(\w+)\s*\{/.exec(mask.replaceAll('::', '..'))?.[1];
    return { kind: 'other', names: names.flatMap((name) => name || []), body, ...(base && { fixture: base }) };
  }
  const alias = /^(?:using\s+(\w+)\s*=|typedef\b.*?(?:\(\s*\*\s*(\w+)|(\w+)\s*(?:\[.*)?;))/s.exec(text);
  if (alias) return { kind: 'other', names: [alias[1] ?? alias[2] ?? alias[3] ?? ''] };
  const head = /^[^=({]*?(~?\w+)\s*\(/.exec(mask);
  if (head && !/\boperator\b/.test(mask) && mask.endsWith('}')) {
    const inside = text.slice(head[0].length, mask.indexOf(')'));
    return { kind: 'function', names: [head[1] ?? ''], body, parameters: listOf(inside.replace(/^\s*void\s*$/, '')) };
  }
  const declaration = /\boperator\b/.test(mask) ? null : declarationOf(text);
  const isPrototype = declaration && /^\((\s*(void)?\s*\)|\s*[\w:<>]+[\s*&]+\w|.*\*\s*\))/s.test(declaration.rest);
  return { kind: declaration && !isPrototype ? 'variable' : 'other', names: declaration?.names ?? [] };
}

function directiveParts(text: string): Parts {
  const [, name, parameters, body = ''] = /^#\s*define\s+(\w+)(?:\(([^)]*)\))?([\s\S]*)/.exec(text) ?? [];
  const asFunction = parameters !== undefined && {
    parameters: listOf(parameters),
    body: body.replace(/\\\r?\n/g, '\n'),
  };
  return { kind: 'other', names: name ? [name] : [], ...asFunction };
}

/** An item ends with a semicolon, or with the body of a function, or with its line if it is a directive. */
function endOf(mask: string, start: number): number {
  const rest = mask.slice(start);
  if (rest.startsWith('#')) return start + (/^(?:\\\r?\n|.)*/.exec(rest)?.[0].length ?? 0);
  const isBareMacro = /^[A-Z][A-Z_]+\s*\(/.test(rest);
  let isFunction = /^extern\s*"/.test(rest);
  let isValue = false;
  for (let at = start; at < mask.length; ) {
    const each = mask.charAt(at);
    if (each === ';') return at + 1;
    isValue ||= each === '=' && !/\boperator\b|^template/.test(mask.slice(start, at));
    at = '([{'.includes(each) ? pastBracket(mask, at) : at + 1;
    isFunction ||= each === '(' && !isValue;
    const following = /\S/.exec(mask.slice(at, at + 200))?.[0] ?? '';
    if (each === '{' && isFunction && !/[,{]/.test(following || ' ')) return at;
    if (each === '(' && isBareMacro && !/[{;]/.test(following)) return at;
  }
  return mask.length;
}

/** Namespaces and the labels of a class are looked through. */
export function outlineOf(source: string): Item[] {
  const code = uncommented(source);
  const mask = masked(code);
  const items: Item[] = [];
  const levels: string[] = [];
  const next = /[^\s;\uFEFF]/g;
  for (let found = next.exec(mask); found; found = next.exec(mask)) {
    const start = found.index;
    const enclosure = ENCLOSURE.exec(mask.slice(start, start + 400));
    const end = enclosure ? start + enclosure[0].length : endOf(mask, start);
    const text = code.slice(start, end).trim();
    const conditions = levels.filter((level) => level !== '#if 1');
    next.lastIndex = end;
    if (enclosure?.[1]) {
      const opening = `namespace ${enclosure[1]} {}\nusing namespace ${enclosure[1]};`;
      items.push({ start, end, text: opening, conditions, kind: 'other', names: [] });
    } else if (/^#\s*if/.test(text)) levels.push(text);
    else if (/^#\s*el/.test(text)) levels.push(`${levels.pop()}\n${text}`);
    else if (/^#\s*endif/.test(text)) levels.pop();
    else if (!enclosure)
      items.push({ start, end, text, conditions, ...(text[0] === '#' ? directiveParts : partsOf)(text) });
  }
  return items;
}

/** The item of the test that a framework calls by this name. One with parameters or types has several names. */
export function testNamed(items: readonly Item[], name: string): Item | undefined {
  const plain = name.trim().replace(/^(?:\w+\/)?(\w+)(?:\/\w+)?(\.\w+)(?:\/\w+)?$/, '$1$2');
  const tests = items.filter(({ kind }) => kind === 'test' || kind === 'function');
  return (
    tests.find(({ names }) => names[0] === name.trim()) ??
    tests.find(({ names }) => names[0] === plain) ??
    tests.find(({ text, names }) => /^\w*TEMPLATE/.test(text) && name.startsWith(names[0] ?? ''))
  );
}

/** Those of the items that these words name, and those that they name in turn, in the file's order. */
export function reachedFrom(items: readonly Item[], words: Iterable<string>): Item[] {
  const needed = new Set(words);
  const reached = new Set<Item>();
  for (const word of needed) {
    for (const item of items.filter(({ kind, names }) => kind !== 'test' && names.includes(word))) {
      reached.add(item);
      for (const each of masked(item.text).match(/\w+/g) ?? []) needed.add(each);
    }
  }
  return items.filter((item) => reached.has(item));
}
