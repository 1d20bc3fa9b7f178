/** A slip is often copied with its line, and then no test turns until every copy is mended. */
import { groupBy } from '../../../sandboxes/collections.js';
import { contains, descendants, type Edit, type Node, type Program, textOf, together } from '../../program/index.js';

/** More copies than this are an idiom of the program. */
const MAX_COPIES = 6;
/** Tokens around an edit that must be the same for another place to count as a copy. */
const MIN_CONTEXT = 3;

/** Gives the edits that make one edit's change in its copies too: in all of them, and in those that follow it. */
export function copiesIn(program: Program): (edit: Edit) => Edit[] {
  const nodes = descendants(program.root);
  const isTelling = (node: Node): boolean =>
    node.last - node.first >= MIN_CONTEXT || program.grammar.strings.includes(node.type);
  const byText = groupBy(nodes.filter(isTelling), (node) => `${node.type} ${textOf(program, node)}`);

  function contextsOf(span: { start: number; end: number }): Node[] {
    const beside = program.statements.filter(({ start, end }) => end === span.start || start === span.end);
    if (span.start === span.end && beside.length > 0) return beside.map(({ node }) => node);
    return nodes.filter((node) => isTelling(node) && contains(node, span)).slice(-1);
  }

  return (edit) => {
    const [only, ...others] = edit.pieces;
    if (!only || others.length > 0 || edit.screened) return [];
    const movedBy = (shift: number): Edit => ({
      pieces: [{ ...only, start: only.start + shift, end: only.end + shift }],
      cost: edit.cost,
    });
    return contextsOf(only).flatMap((context) => {
      const copies = byText.get(`${context.type} ${textOf(program, context)}`) ?? [];
      const later = copies.filter(({ start }) => start >= context.start);
      return (later.length === copies.length ? [copies] : [copies, later])
        .filter(({ length }) => length > 1 && length <= MAX_COPIES)
        .flatMap((group) => together(group.map(({ start }) => movedBy(start - context.start))) ?? []);
    });
  };
}
