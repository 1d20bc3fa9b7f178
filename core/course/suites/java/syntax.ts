/** Java test files as trees, and the few questions that are asked of them. */

import { tokenize } from '../../../../sandboxes/schema/shape.js';
import { child, GRAMMARS, type Node, parseTree } from '../../../program/index.js';

const sources = new WeakMap<Node, string>();
const PUNCTUATION = new Set(['(', ')', '{', '}', ',', ';']);

export function parseJava(source: string): Node {
  // A blank keeps the offsets that a byte order mark gives.
  const { root } = parseTree(GRAMMARS.java, source.replace(/^\uFEFF/, ' '));
  sources.set(root, source);
  return root;
}

export const rootOf = (node: Node): Node => (node.parent ? rootOf(node.parent) : node);

export function textOf(node: Node | null | undefined): string {
  return node ? (sources.get(rootOf(node)) ?? '').slice(node.start, node.end) : '';
}

/** On one line and without comments, as a call is shown. */
export function codeOf(node: Node | null | undefined): string {
  const text = textOf(node);
  const tokens = tokenize(text);
  return tokens.reduce((code, token, at) => {
    const before = tokens[at - 1];
    const gap = before ? text.slice(before.start + before.text.length, token.start) : '';
    const isTight = gap.includes('\n') && (before?.text === '(' || token.text === '.' || token.text === ')');
    return code + (gap && !isTight ? ' ' : '') + token.text;
  }, '');
}

/** The statements of a block, the members of a class, or the items of a list. */
export const partsOf = (node: Node | null | undefined): Node[] =>
  node?.children.filter(({ type }) => !PUNCTUATION.has(type)) ?? [];

export const nameOf = (node: Node | null | undefined): string => textOf(child(node, 'name'));
export const membersOf = (type: Node): Node[] => partsOf(child(type, 'body'));
export const isType = ({ type }: Node): boolean => /^(class|interface|enum|record)_declaration$/.test(type);

export function parseStatements(code: string): Node[] {
  const [type] = parseJava(`class A { void m() { ${code}\n} }`).children;
  return type ? partsOf(child(membersOf(type)[0], 'body')) : [];
}

/** The names that a member or a local variable's declaration declares. */
export function declaredBy(node: Node): string[] {
  const declarators = node.children.filter(({ type }) => type === 'variable_declarator');
  return (declarators.length > 0 ? declarators : [node]).map(nameOf).filter(Boolean);
}

export function annotationsOf(declaration: Node): Node[] {
  const modifiers = declaration.children.find(({ type }) => type === 'modifiers');
  return modifiers?.children.filter(({ type }) => type.endsWith('annotation')) ?? [];
}

export const simpleName = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

export function annotation(declaration: Node, name: RegExp): Node | undefined {
  return annotationsOf(declaration).find((each) => name.test(simpleName(nameOf(each))));
}

/** The value of an annotation's element. */
export function element(annotated: Node | undefined, key: string): Node | undefined {
  const given = partsOf(child(annotated, 'arguments'));
  const pair = given.find((each) => textOf(child(each, 'key')) === key);
  return child(pair, 'value') ?? given.find(({ type }) => key === 'value' && type !== 'element_value_pair');
}

export interface Link {
  name: string;
  args: Node[];
}

/** `a.b(1).c(2)` as its calls, b and then c. */
export function chainOf(node: Node | null | undefined): Link[] {
  if (node?.type !== 'method_invocation') return [];
  return [...chainOf(child(node, 'object')), { name: nameOf(node), args: partsOf(child(node, 'arguments')) }];
}

/** The names in some code that no dot comes before, with the tokens on either side. */
export function freeNames(code: string): { name: string; start: number; before: string; after: string }[] {
  const tokens = tokenize(code);
  return tokens.flatMap(({ text: name, start }, at) => {
    const [before = '', after = ''] = [tokens[at - 1]?.text, tokens[at + 1]?.text];
    const isFree = /^[A-Za-z_$]/.test(name) && (before !== '.' || /^(this|\.)$/.test(tokens[at - 2]?.text ?? ''));
    return isFree && (before !== '::' || tokens[at - 2]?.text === 'this') ? { name, start, before, after } : [];
  });
}

export const namesIn = (code: string): Set<string> => new Set(freeNames(code).map(({ name }) => name));

/** With each of these variables replaced by its value. */
export function substitute(code: string, values: ReadonlyMap<string, string>): string {
  return freeNames(code).reduceRight((text, { name, start, after }) => {
    const value = after === '(' ? undefined : values.get(name);
    return value === undefined ? text : text.slice(0, start) + value + text.slice(start + name.length);
  }, code);
}

/** The value of a string literal or a text block, if its escapes are ones that JSON has too. */
export function stringOf(literal: string): string | undefined {
  const block = /^"""[ \t]*\r?\n([\s\S]*)"""$/.exec(literal)?.[1];
  if (block !== undefined) return block.includes('\\') ? undefined : block;
  try {
    return literal.startsWith('"') ? (JSON.parse(literal.replaceAll("\\'", "'")) as string) : undefined;
  } catch {
    return undefined;
  }
}
