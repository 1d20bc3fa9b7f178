/** What a step changes, as the smallest pieces of syntax that differ. */
import { diffArrays } from 'diff';
import { descendants, distance, type Node, type Program, wordsOf } from '../../program/index.js';

/** A piece that is replaced by another, or a statement or branch that only one of the programs has. */
export type Difference = { before: Node; after: Node | null } | { before: null; after: Node };

/** Statements with a larger share of their tokens changed are two statements, and not one that was edited. */
const EDITED_SHARE = 0.6;

const keys = new WeakMap<Node, string>();

/** A node's tokens with its blocks marked, since Python's have no tokens of their own. */
function keyOf(node: Node): string {
  const key = keys.get(node) ?? (node.text || node.children.map(keyOf).join(' ') + (node.type === 'block' ? '}' : ''));
  keys.set(node, key);
  return key;
}

const isSymbol = ({ type, text }: Node): boolean => type === text && !/^(true|false)$/.test(text);
const holds = (outer: Node, inner: Node): boolean => descendants(outer).some((each) => keyOf(each) === keyOf(inner));

function differencesBetween(before: Program, after: Program): Difference[] {
  const { grammar } = before;
  const isBlock = ({ type }: Node): boolean => type === grammar.block;
  const isList = (node: Node): boolean =>
    !node.parent || /^(if_statement|class_body)$/.test(node.type) || grammar.statementLists.includes(node.type);
  const inside = (node: Node): Node[] => (isBlock(node) ? node.children : [node]);

  function ofNodes(a: Node, b: Node): Difference[] {
    if (keyOf(a) === keyOf(b)) return [];
    const whole = [{ before: a, after: b }];
    if (isBlock(b) && !isBlock(a) && holds(a, b)) return whole;
    if (isBlock(a) || isBlock(b)) return ofLists(inside(a), inside(b));
    if (a.type !== b.type || a.children.length === 0) return whole;
    if (a.children.length !== b.children.length) return isList(a) ? ofLists(a.children, b.children) : whole;
    if (holds(a, b) || holds(b, a)) return whole;
    const pairs = a.children.map((each, i) => [each, b.children[i] as Node] as const);
    const unlike = pairs.filter(([x, y]) => keyOf(x) !== keyOf(y));
    // With another operator and other operands too, the parts have nothing to do with each other.
    if (unlike.length > 1 && unlike.some(([x]) => isSymbol(x))) return whole;
    return unlike.flatMap(([x, y]) => ofNodes(x, y));
  }

  function ofLists(a: Node[], b: Node[]): Difference[] {
    const parts = (nodes: Node[]): Node[] => nodes.filter((node) => !isSymbol(node));
    const runs = diffArrays(parts(a), parts(b), { comparator: (x, y) => keyOf(x) === keyOf(y) });
    return runs.flatMap((run, i) => {
      if (run.removed) return ofRun(run.value, runs[i + 1]?.added ? (runs[i + 1]?.value ?? []) : []);
      return run.added && !runs[i - 1]?.removed ? ofRun([], run.value) : [];
    });
  }

  function share(a: Node, b: Node): number {
    const [x, y] = [wordsOf(before, a), wordsOf(after, b)];
    return distance(x, y) / Math.max(x.length, y.length);
  }

  function ofRun(removed: Node[], added: Node[]): Difference[] {
    const left = new Set(added);
    const edits = removed.flatMap((a): Difference[] => {
      const alike = [...left].filter((b) => b.type === a.type && share(a, b) <= EDITED_SHARE);
      const [b] = removed.length + added.length === 2 ? added : alike.sort((x, y) => share(a, x) - share(a, y));
      if (!b) return [{ before: a, after: null }];
      left.delete(b);
      return ofNodes(a, b);
    });
    return [...edits, ...[...left].map((b) => ({ before: null, after: b }))];
  }

  return ofNodes(before.root, after.root);
}

/** A step as the two programs, with the line that the ladder points at. */
export interface Revised {
  before: Program;
  after: Program;
  line: number;
  differences: Difference[];
}

export function revised(before: Program, after: Program, line: number): Revised {
  return { before, after, line, differences: differencesBetween(before, after) };
}
