import { diffArrays } from 'diff';
import { contains, lineAt, type Node, type Program } from '../../program/index.js';

/** Tokens of the student's that give way to others. Either side may be empty. */
export interface Swap {
  gone: Node[];
  come: Node[];
  /** The indexes of the first old token and the first new one, or of those that follow an empty side. */
  at: { before: number; after: number };
}

/** A program, what it is to become, and the difference token by token. */
export interface Revision {
  before: Program;
  after: Program;
  swaps: Swap[];
  gone: Node[];
  come: Node[];
}

export const textsOf = (tokens: readonly Node[]): string[] => tokens.map(({ text }) => text);

export function revisionOf(before: Program, after: Program): Revision {
  const swaps: Swap[] = [];
  const at = { before: 0, after: 0 };
  let open: Swap | null = null;
  for (const { added, removed, count } of diffArrays(textsOf(before.tokens), textsOf(after.tokens))) {
    if (!added && !removed) open = null;
    else open ??= { gone: [], come: [], at: { ...at } };
    if (open && open !== swaps.at(-1)) swaps.push(open);
    if (removed) open?.gone.push(...before.tokens.slice(at.before, at.before + count));
    if (added) open?.come.push(...after.tokens.slice(at.after, at.after + count));
    if (!added) at.before += count;
    if (!removed) at.after += count;
  }
  return { before, after, swaps, gone: swaps.flatMap(({ gone }) => gone), come: swaps.flatMap(({ come }) => come) };
}

/** Whether a node of the new program holds a change. */
export function isChanged({ swaps }: Revision, node: Node): boolean {
  return swaps.some(({ come, at }) =>
    come.length > 0 ? come.some((token) => contains(node, token)) : node.first < at.after && at.after < node.last,
  );
}

/** Whether it is changed, and not new: a good part of it is the student's. */
export function isAltered(revision: Revision, node: Node): boolean {
  const fresh = revision.come.filter((token) => contains(node, token));
  return isChanged(revision, node) && 2 * fresh.length <= node.last - node.first;
}

/** The student's lines that lose or gain a token. */
export function linesChanged({ before, swaps }: Revision): number[] {
  const tokens = swaps.flatMap(({ gone, at }) => (gone.length > 0 ? gone : (before.tokens[at.before - 1] ?? [])));
  return [...new Set(tokens.map(({ start }) => lineAt(before.source, start)))];
}
