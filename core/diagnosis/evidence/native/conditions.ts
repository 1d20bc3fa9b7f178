/** Warnings about conditions, and about statements that do not do what they seem to. */
import type { Warning } from '../../../../sandboxes/inspection.js';
import {
  child,
  descendants,
  forParts,
  insertStatements,
  leaves,
  type Node,
  type Program,
  replaceNode,
  replaceRange,
  spelling,
  statementAt,
  textOf,
  together,
  typeOf,
  withoutBrackets,
} from '../../../program/index.js';
import { insertAt } from './edits.js';
import { isCallOf, nodesAt, ofType, operatorOf } from './nodes.js';
import type { ReadSlip } from './slips.js';

function withOperator(program: Program, warning: Warning, operators: RegExp) {
  const [node] = nodesAt(program, warning, (each) => each.children.length === 3 && operators.test(operatorOf(each)));
  const [left, operator, right] = node?.children ?? [];
  return node && left && operator && right ? { node, left, operator, right } : null;
}

const isOneCharacter = ({ text }: Node): boolean => /^(["'])(\\?.|\\\d+)\1$/.test(text);
const asCharacter = (program: Program, literal: Node) =>
  replaceRange(program, literal, `'${literal.text.slice(1, -1)}'`);

export const addressCompared: ReadSlip = (program, warning) => {
  const found = withOperator(program, warning, /^[=!]=$/);
  if (!found) return null;
  const { node, left, operator, right } = found;
  const [literal, other] = /_literal$/.test(left.type) ? [left, right] : [right, left];
  const { line } = warning;
  const isText = literal.type === 'string_literal' || literal.type === 'char_literal';
  const isString = typeOf(program, other) === 'char[]';
  if (literal.type === 'string_literal' && isOneCharacter(literal) && !isString)
    return { cause: 'string-for-character', line, mend: asCharacter(program, literal) };
  if (!isText && !(isString && typeOf(program, literal) === 'char[]')) return null;
  if (literal.type === 'char_literal' && isOneCharacter(literal))
    return { cause: 'character-for-string', line, mend: isString ? insertAt(program, other.end, '[0]') : null };
  const asString = (side: Node) =>
    side.type === 'char_literal' ? `"${side.text.slice(1, -1)}"` : textOf(program, side);
  const mend = replaceNode(program, node, `strcmp(${asString(left)}, ${asString(right)}) ${operator.text} 0`);
  return { cause: 'strings-compared', line, mend, header: 'string' };
};

export const stringAsCharacter: ReadSlip = (program, { line }) => {
  const literals = nodesAt(program, { line }, (node) => node.type === 'string_literal' && isOneCharacter(node));
  const stored = literals.filter(({ parent }) => parent?.type !== 'argument_list');
  const mend = together(stored.map((literal) => asCharacter(program, literal)));
  return mend && { cause: 'string-for-character', line, mend };
};

export const assignmentAsTest: ReadSlip = (program, warning) => {
  const found = withOperator(program, warning, /^=$/);
  if (!found) return null;
  // `while (p = p->next)` and `if (c = getchar())` may be meant.
  const isPlain = /literal|identifier|null|true|false/.test(found.right.type) || operatorOf(found.right) === '-';
  // A counting loop seldom wants `==` either, and its direction tells which comparison it does want.
  const loop = found.node.parent?.type === 'for_statement' ? found.node.parent : null;
  const falls = loop && forParts(loop).update.some((part) => spelling(part).includes('-'));
  const mend = replaceRange(program, found.operator, loop ? (falls ? '>=' : '<=') : '==');
  return {
    cause: 'assignment-as-test',
    line: warning.line,
    mend,
    doubtful: !isPlain,
    isGuess: loop !== null && !falls,
  };
};

export const chainedComparison: ReadSlip = (program, { line }) => {
  const isComparison = (node: Node | null): boolean => /^[<>]=?$/.test(operatorOf(node));
  const [chain] = nodesAt(program, { line }, (node) => isComparison(node) && isComparison(child(node, 'left')));
  const middle = child(child(chain, 'left'), 'right');
  const mend = middle && insertAt(program, middle.end, ` && ${textOf(program, middle)}`);
  return mend && { cause: 'chained-comparison', line, mend };
};

export const noEffect: ReadSlip = (program, warning) => {
  const inner = nodesAt(program, warning, ofType('expression_statement'))[0]?.children[0];
  const expression = inner && withoutBrackets(inner);
  const operator = expression?.type === 'binary_expression' ? child(expression, 'operator') : null;
  const { line } = warning;
  if (expression && program.routines.some(({ name }) => name === expression.text))
    return { cause: 'no-effect', line, mend: insertAt(program, expression.end, '()') };
  if (!operator || !/^(==|[-+*/%])$/.test(operator.text)) return null;
  const mend = replaceRange(program, operator, operator.text === '==' ? '=' : `${operator.text}=`);
  return { cause: 'no-effect', line, mend, isGuess: operator.text !== '==' };
};

/** Running on is a slip for sure where the next case does the same job again: sets the same thing, or prints. */
export const fallthrough: ReadSlip = (program, warning) => {
  const clause = nodesAt(program, warning, ofType('case_statement')).at(-1);
  const next = clause?.parent?.children[clause.parent.children.indexOf(clause) + 1];
  const last = clause?.children.at(-1);
  const body = last && statementAt(program, last)?.parent;
  if (!clause || !next || !body || leaves(body)) return null;
  const jobsOf = (node: Node): string[] =>
    descendants(node).flatMap((each) => {
      if (each.text === 'cout' || isCallOf(each, 'printf', 'puts', 'putchar')) return 'print';
      return operatorOf(each) === '=' ? spelling(child(each, 'left') as Node) : [];
    });
  const doubtful = !jobsOf(clause).some((job) => jobsOf(next).includes(job));
  const mend = insertStatements(program, body, body.statements.length, 'break;');
  return { cause: 'missing-break', line: warning.line, mend, doubtful };
};
