/** Operators that do not mean, for these types, what they seem to. */
import {
  ancestor,
  child,
  descendants,
  editOf,
  type Node,
  type Program,
  piece,
  plainType,
  replaceNode,
  routineAt,
  spelling,
  textOf,
  tight,
  together,
  typeOf,
  withoutBrackets,
} from '../../../program/index.js';
import type { Detector } from './fact.js';

export const stringIdentities: Detector = ({ program }) => {
  const tests = (program.language === 'java' ? descendants(program.root) : []).filter(
    ({ type, children: [left, operator, right] }) =>
      type === 'binary_expression' &&
      /^[=!]=$/.test(operator?.text ?? '') &&
      [left, right].every((side) => side && typeOf(program, side) === 'String'),
  );
  const mends = tests.map((test) => {
    const [left, operator, right] = test.children.map((each) => textOf(program, each)) as [string, string, string];
    return replaceNode(program, test, `${operator === '!=' ? '!' : ''}${tight(program, left)}.equals(${right})`);
  });
  const all = together(mends);
  return tests.map((test, i) => ({
    at: test,
    cause: 'string-identity',
    names: { code: textOf(program, test) },
    certain: true,
    mends: [i === 0 ? all : (mends[i] ?? null)],
  }));
};

const isReal = (type: string): boolean => /^(long)?(double|float)$/.test(type);
const isArithmetic = ({ type, children }: Node): boolean =>
  type === 'binary_expression' && /^[-+*/%]$/.test(children[1]?.text ?? '');

/** Stricter than `typeOf`, which guesses. */
function isWhole(program: Program, bracketed: Node): boolean {
  const node = withoutBrackets(bracketed);
  if (isArithmetic(node))
    return [child(node, 'left'), child(node, 'right')].every((side) => side && isWhole(program, side));
  const variable = program.variableAt.get(node);
  const text = variable?.type.startsWith('const')
    ? variable.binding?.value?.text
    : program.grammar.numbers.includes(node.type)
      ? node.text
      : undefined;
  if (text !== undefined) return /^\d+$/.test(text.trim());
  return /^(int|long|short|longlong)$/.test(typeOf(program, node)) && !/\b(abs|min|max)\b/.test(spelling(node));
}

/** Whether the value goes straight into a real variable, result or sum. */
function becomesReal(program: Program, node: Node): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (parent.type === 'parenthesized_expression') return becomesReal(program, parent);
  if (isArithmetic(parent))
    return isReal(typeOf(program, parent)) || (parent.children[1]?.text !== '%' && becomesReal(program, parent));
  if (parent.type === 'return_statement') return isReal(routineAt(program, node.start)?.returnType ?? '');
  if (parent.type === 'cast_expression') return isReal(plainType(spelling(child(parent, 'type') ?? parent)));
  return (
    /^(right|value)$/.test(node.field ?? '') &&
    /assignment|declarator/.test(parent.type) &&
    isReal(typeOf(program, parent.children[0] as Node))
  );
}

export const wholeDivisions: Detector = ({ program }) =>
  (program.grammar.typed ? descendants(program.root) : [])
    .filter(
      (node) =>
        isArithmetic(node) && node.children[1]?.text === '/' && isWhole(program, node) && becomesReal(program, node),
    )
    .map((node) => {
      const [left, , right] = node.children as [Node, Node, Node];
      const literal = [right, left].find(({ text }) => /^\d+$/.test(text));
      const mend = editOf(program, [
        literal ? piece(literal.end, literal.end, '.0') : piece(left.start, left.start, '(double) '),
      ]);
      // The whole part may be meant where it is added to, where the remainder is taken too, or for a constant divisor.
      const isTerm = /^[-+]$/.test(
        ancestor(node, ({ type }) => type !== 'parenthesized_expression')?.children[1]?.text ?? '',
      );
      const isScaled = literal === right && !/^\d+$/.test(left.text);
      const isMeant = isTerm || isScaled || program.tokens.some(({ text }) => text === '%');
      return {
        at: node,
        cause: 'integer-division',
        names: { code: textOf(program, node) },
        certain: !isMeant,
        mends: [mend],
      };
    });
