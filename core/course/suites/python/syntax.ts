/** Python as text to take apart and put together again. */

import type { Splice } from '../../../../sandboxes/sandbox.js';
import { applySplices } from '../../../../sandboxes/splice.js';
import { child, descendants, GRAMMARS, type Node, parseTree } from '../../../program/index.js';

const sources = new WeakMap<Node, string>();
const WORD = /(?<![\w.])[A-Za-z_]\w*/g;

export const unix = (text: string): string => text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');

export function parse(source: string): Node {
  const { root } = parseTree(GRAMMARS.python, source);
  sources.set(root, source);
  return root;
}

/** A node's children that are no punctuation. */
export const partsOf = (node: Node | null | undefined): Node[] =>
  node?.children.filter(({ type }) => !/^[,;()[\]{}@]$/.test(type)) ?? [];

export const bare = (node: Node): Node =>
  node.type === 'parenthesized_expression' ? bare(partsOf(node)[0] as Node) : node;

/** The expression or assignment that a statement is, or else the statement. */
export const contentOf = (node: Node): Node =>
  node.type === 'expression_statement' && node.children.length === 1 ? (node.children[0] as Node) : node;

export function expressionOf(text: string): Node {
  const root = parse(`(${text})`);
  return bare(contentOf(root.children[0] ?? root));
}

export const bodyOf = (node: Node | null): Node[] => partsOf(child(node, 'body'));
export const indent = (text: string): string => text.replace(/^(?=.)/gm, '    ');
export const block = (header: string, lines: readonly string[]): string =>
  `${header}:\n${indent(lines.join('\n') || 'pass')}`;

function sourceOf(node: Node): string {
  return node.parent ? sourceOf(node.parent) : (sources.get(node) ?? '');
}

/** With its later lines moved as far left as its first. */
export function textOf(node: Node | null | undefined): string {
  if (!node) return '';
  const source = sourceOf(node);
  const margin = /^[ \t]*/.exec(source.slice(source.lastIndexOf('\n', node.start) + 1, node.start))?.[0] ?? '';
  return source.slice(node.start, node.end).replaceAll(`\n${margin}`, '\n');
}

/** In brackets, unless it binds as tightly as a name does. */
export function operand(text: string): string {
  const isLoose = /_operator$|^(conditional_expression|lambda|named_expression|await)$/.test(expressionOf(text).type);
  return isLoose && !/^-[\d.]+$/.test(text) ? `(${text})` : text;
}

/** A node may be given twice, or with one that holds it. */
export function replaceAll(text: string, replacements: readonly (readonly [Node, string])[]): string {
  const bySpan = new Map(replacements.map(([node, by]) => [`${node.type} ${node.start} ${node.end}`, by]));
  return rewrite(text, ({ type, start, end }) => bySpan.get(`${type} ${start} ${end}`));
}

/** Replaces the outermost nodes for which `change` gives a text. */
export function rewrite(text: string, change: (node: Node) => string | undefined): string {
  const splices: Splice[] = [];
  const visit = (node: Node): void => {
    const changed = change(node);
    if (changed === undefined) node.children.forEach(visit);
    else splices.push({ start: node.start, end: node.end, text: changed });
  };
  parse(text).children.forEach(visit);
  return applySplices(text, splices);
}

export const isFormatted = ({ type, text }: Node): boolean => type === 'string' && /^r?f/i.test(text);

export function isVariable({ type, field, parent }: Node): boolean {
  return type === 'identifier' && field !== 'attribute' && !(field === 'name' && parent?.type === 'keyword_argument');
}

/** Each use, in order. */
export function namesIn(node: Node): string[] {
  return descendants(node).flatMap((each) => {
    if (isFormatted(each)) return each.text.match(/\{[^{}]*\}/g)?.flatMap((field) => field.match(WORD) ?? []) ?? [];
    return isVariable(each) ? [each.text] : [];
  });
}

export function rename(text: string, names: ReadonlyMap<string, string>): string {
  if (names.size === 0) return text;
  const inField = (field: string) => field.replace(WORD, (word) => names.get(word) ?? word);
  return rewrite(text, (node) => {
    if (isFormatted(node)) return node.text.replace(/\{[^{}]*\}/g, inField);
    return isVariable(node) ? names.get(node.text) : undefined;
  });
}

export const definitionOf = (node: Node): Node => child(node, 'definition') ?? node;
export const nameOf = (node: Node): string => textOf(child(definitionOf(node), 'name'));
export const isDefinition = (node: Node): boolean => node.type.endsWith('_definition');
export const isClass = (node: Node): boolean => definitionOf(node).type === 'class_definition';
export const decoratorsOf = (node: Node): Node[] =>
  node.children.filter(({ type }) => type === 'decorator').flatMap(partsOf);

function targetsOf(node: Node | null): string[] {
  if (!node || node.type === 'attribute' || node.type === 'subscript') return [];
  return node.type === 'identifier' ? [node.text] : node.children.flatMap(targetsOf);
}

/** The names that a statement gives a value, in its own scope. */
export function boundBy(node: Node): string[] {
  if (isDefinition(node)) return [nameOf(node)];
  if (/^import(_from)?_statement$/.test(node.type)) {
    const names = node.children.filter(({ field }) => field === 'name');
    return names.map((name) => textOf(child(name, 'alias') ?? name).replace(/\..*/, ''));
  }
  if (node.type === 'as_pattern_target') return targetsOf(node);
  const isBinding = /^(assignment|augmented_assignment|for_statement)$/.test(node.type);
  return [...(isBinding ? targetsOf(child(node, 'left')) : []), ...node.children.flatMap(boundBy)];
}

export interface Invocation {
  callee: string;
  args: string[];
  keywords: Record<string, string>;
}

/** Anything but a call counts as one with no arguments, as a decorator does. */
export function invocationOf(node: Node): Invocation {
  if (node.type !== 'call') return { callee: textOf(node), args: [], keywords: {} };
  const list = child(node, 'arguments');
  const all = list?.type === 'argument_list' ? partsOf(list) : [list as Node];
  const named = all.filter(({ type }) => type === 'keyword_argument');
  return {
    callee: textOf(child(node, 'function')),
    args: all.filter((each) => !named.includes(each)).map(textOf),
    keywords: Object.fromEntries(named.map((each) => [textOf(child(each, 'name')), textOf(child(each, 'value'))])),
  };
}

export function parametersOf(definition: Node): { name: string; fallback: string }[] {
  return partsOf(child(definitionOf(definition), 'parameters')).map((node) => ({
    name: /^\**\w*/.exec(textOf(node))?.[0] ?? '',
    fallback: textOf(child(node, 'value')),
  }));
}

const DATA =
  /^(integer|float|true|false|none|(concatenated_)?string|list|tuple|set|dictionary|pair|unary_operator|parenthesized_expression|\W)$/;

/** Made of literals alone. */
export const isData = (node: Node): boolean =>
  descendants(node).every((each) => DATA.test(each.type) && !isFormatted(each));
