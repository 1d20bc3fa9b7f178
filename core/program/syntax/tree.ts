import { createRequire } from 'node:module';
import { Parser, type TreeCursor, Language as WasmLanguage, type Tree as WasmTree } from 'web-tree-sitter';
import type { Span } from '../../../sandboxes/sandbox.js';
import type { Grammar } from './grammar.js';

/** Deeper than any program written by hand, and shallow enough that no walk over a tree overflows the stack. */
const MAX_DEPTH = 400;
/** The longest program takes a few hundredths of this. Recovering from thousands of errors can take minutes. */
const MAX_PARSE_MS = 2000;

/** A run of tokens: `first` is the index of its first in the program, `last` the index after its last. */
export interface Range extends Span {
  first: number;
  last: number;
}

/** A syntax node as plain data, without comments or blanks. A node with no children is a token. */
export interface Node extends Range {
  type: string;
  field: string | null;
  /** A token's text; empty for other nodes. */
  text: string;
  parent: Node | null;
  children: Node[];
}

export interface Tree {
  root: Node;
  tokens: Node[];
  hasErrors: boolean;
}

/** The program nests too deeply, or is too tangled, to be parsed. */
export class TooDeepError extends Error {
  override name = 'TooDeepError';
}

const parsers = new Map<Grammar, Parser>();
let runtime: Promise<void> | undefined;

export async function loadParser(grammar: Grammar): Promise<void> {
  if (parsers.has(grammar)) return;
  runtime ??= Parser.init();
  await runtime;
  const language = await WasmLanguage.load(createRequire(import.meta.url).resolve(grammar.wasm));
  parsers.set(grammar, new Parser().setLanguage(language));
}

function parseInTime(grammar: Grammar, source: string): WasmTree | null {
  const parser = parsers.get(grammar);
  if (!parser) throw new Error(`The parser ${grammar.wasm} is not loaded.`);
  const deadline = performance.now() + MAX_PARSE_MS;
  const tree = parser.parse(source, null, { progressCallback: () => performance.now() > deadline });
  // A parser that was stopped would otherwise go on from there with the next text.
  if (!tree) parser.reset();
  return tree;
}

function withCursor<T>(grammar: Grammar, source: string, read: (cursor: TreeCursor, hasErrors: boolean) => T): T {
  const tree = parseInTime(grammar, source);
  if (!tree) throw new TooDeepError('The program is too tangled to parse.');
  const cursor = tree.walk();
  try {
    return read(cursor, tree.rootNode.hasError);
  } finally {
    cursor.delete();
    tree.delete();
  }
}

/** Much cheaper than building the tree. */
export function parsesCleanly(grammar: Grammar, source: string): boolean {
  const tree = parseInTime(grammar, source);
  const isClean = tree !== null && !tree.rootNode.hasError;
  tree?.delete();
  return isClean;
}

export function parseTree(grammar: Grammar, source: string): Tree {
  return withCursor(grammar, source, (cursor, hasErrors) => {
    const tokens: Node[] = [];

    function copy(parent: Node | null, depth: number): Node {
      if (depth > MAX_DEPTH) throw new TooDeepError(`The program nests more than ${MAX_DEPTH} levels deep.`);
      const [type, field, first] = [cursor.nodeType, cursor.currentFieldName, tokens.length];
      const node: Node = { type, field, text: '', parent, children: [], start: 0, end: 0, first, last: first };
      if (type.endsWith('comment') || type === 'line_continuation') return node;
      if (!grammar.atoms.includes(type) && cursor.gotoFirstChild()) {
        do {
          const child = copy(node, depth + 1);
          if (child.last > child.first) node.children.push(child);
        } while (cursor.gotoNextSibling());
        cursor.gotoParent();
      } else {
        node.start = cursor.startIndex;
        node.text = source.slice(node.start, cursor.endIndex).trimEnd();
        node.end = node.start + node.text.length;
        if (node.text) tokens.push(node);
      }
      node.last = tokens.length;
      node.start = node.children[0]?.start ?? node.start;
      node.end = node.children.at(-1)?.end ?? node.end;
      return node;
    }

    return { root: copy(null, 0), tokens, hasErrors };
  });
}

export function child(node: Node | null | undefined, field: string): Node | null {
  return node?.children.find((each) => each.field === field) ?? null;
}

/** The node and all below it, in the order of the text. */
export function descendants(node: Node, found: Node[] = []): Node[] {
  found.push(node);
  for (const each of node.children) descendants(each, found);
  return found;
}

/** The nearest node above this one that meets the test. */
export function ancestor(node: Node, test: (node: Node) => boolean): Node | null {
  let current = node.parent;
  while (current && !test(current)) current = current.parent;
  return current;
}

export function withoutBrackets(node: Node): Node {
  const wrapped = node.type === 'parenthesized_expression' || node.type === 'condition_clause';
  return wrapped && node.children.length === 3 ? withoutBrackets(node.children[1] as Node) : node;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** A node's tokens with one space between them, which is the same however the node was laid out. */
export function spelling(node: Node): string {
  return node.children.length === 0 ? node.text : node.children.map(spelling).join(' ');
}
