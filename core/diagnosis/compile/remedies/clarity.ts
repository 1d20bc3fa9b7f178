import {
  afterComment,
  type Body,
  calledName,
  child,
  indentAt,
  LITERAL,
  type Node,
  type Program,
  type Statement,
  startsLine,
  textOf,
} from '../../../program/index.js';
import type { Mend, Remedy } from '../fault.js';
import { deletion, insertion, replacement } from '../lines.js';
import { nodesOn, startsOn } from './place.js';

const COMPARISONS = ['<', '<=', '>', '>=', '==', '!='];

function bracketed({ start, end }: Node): Mend {
  return [insertion(start, '('), insertion(end, ')')];
}

function operatorOf(node: Node | null): string {
  return (node?.type === 'binary_expression' && child(node, 'operator')?.text) || '';
}

/** Brackets the operands of `outer` that are themselves operations, or only those with `inner` if it is named. */
export const bracketOperands: Remedy = (site) => {
  const { inner, outer } = site.parts;
  const operands = nodesOn(site, ['binary_expression']).filter(
    (node) =>
      operatorOf(node.parent) === outer &&
      (inner ? operatorOf(node) === inner : operatorOf(node) !== outer || COMPARISONS.includes(outer)),
  );
  return [operands.flatMap(bracketed)];
};

/** `a < b < c`: first as the compiler reads it, then as it was meant. */
export const unchainComparison: Remedy = (site) => {
  const chained = nodesOn(site, ['binary_expression']).filter((node) =>
    [node, node.parent].every((each) => COMPARISONS.includes(operatorOf(each))),
  );
  const middleOf = (node: Node): string => textOf(site.program, child(node, 'right') ?? node);
  return [chained.flatMap(bracketed), chained.map((node) => insertion(node.end, ` && ${middleOf(node)}`))];
};

/** An assignment as a condition: first marked as meant, then made a comparison. */
export const settleAssignment: Remedy = (site) => {
  const { grammar, statements } = site.program;
  const tested = nodesOn(site, grammar.assignments).filter((node) =>
    statements.some(({ condition }) => condition === node),
  );
  return tested.flatMap((node) => {
    const [, operator, value] = node.children;
    if (!operator || !value) return [];
    // In `c = getchar() != EOF` the brackets were meant for the assignment alone.
    const left = COMPARISONS.includes(operatorOf(value)) ? child(value, 'left') : null;
    const regrouped = left ? [bracketed({ ...node, end: left.end })] : [];
    return [bracketed(node), ...regrouped, [replacement(operator, '==')]];
  });
};

function braced(program: Program, body: Body, end: number): Mend {
  const headerEnd = program.tokens[body.first - 1]?.end ?? body.start;
  if (end === body.end && !startsLine(program, body.start)) return [insertion(headerEnd, ' {'), insertion(end, ' }')];
  return [insertion(headerEnd, ' {'), insertion(afterComment(program, end), `\n${indentAt(program, headerEnd)}}`)];
}

/** The end of the statements after this one that are laid out as if they belonged to it. */
function apparentEnd(program: Program, statement: Statement): number {
  const following = statement.parent.statements.filter(({ start }) => start > statement.start);
  const depth = indentAt(program, statement.start).length;
  const outside = following.findIndex(
    ({ start }) => startsLine(program, start) && indentAt(program, start).length <= depth,
  );
  return (outside < 0 ? following : following.slice(0, outside)).at(-1)?.end ?? statement.end;
}

/** Braces for a body without them: first around what it holds, then around what it seems to hold. */
export const addBraces: Remedy = (site) => {
  const { program } = site;
  const bodies = program.statements.flatMap((statement) => statement.bodies).filter(({ form }) => form === 'bare');
  const headedHere = ({ owner, first }: Body): boolean =>
    [owner, program.tokens[first - 1], program.tokens[first]].some((part) => part && startsOn(site, part));
  return bodies.filter(headedHere).flatMap((body) => {
    if (textOf(program, body) === ';') return [[replacement(body, ' {}')], [deletion(program.source, body)]];
    const end = body.owner?.end === body.end ? apparentEnd(program, body.owner) : body.end;
    return [braced(program, body, body.end), braced(program, body, end)];
  });
};

export const castSizes: Remedy = (site) => {
  const isSize = (call: Node): boolean => ['strlen', 'size', 'length'].includes(calledName(call)?.text ?? '');
  const sizes = nodesOn(site, site.program.grammar.calls).filter(isSize);
  return [sizes.map(({ start }) => insertion(start, '(int) '))];
};

/** The compiler names only the first `//` comment of a file, so all are changed. */
export const useBlockComments: Remedy = ({ program: { source } }) => {
  const pieces = source.matchAll(new RegExp(String.raw`${LITERAL}|\/\*[\s\S]*?\*\/|\/\/(.*)`, 'g'));
  const comments = [...pieces].filter((piece) => piece[1] !== undefined);
  return [
    comments.map(({ 0: whole, 1: text = '', index }) => ({
      start: index,
      end: index + whole.length,
      text: `/*${text.replace(/\*(?=\/)|\/(?=\*)/g, '$& ').trimEnd()} */`,
    })),
  ];
};
